"""Smoke and Nimbus: ammunition that leaves a zone until the end of the Player Turn."""

from enfilade.engine.hooks import Rule
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.contests import SCREENS, Pairing
from enfilade.games.infinity.sequence.resolution import LANDS, Landing
from enfilade.games.infinity.sequence.templates import CIRCULAR
from enfilade.games.infinity.special.visibility import (
    LOW_VISIBILITY,
    POOR_VISIBILITY,
    REFLECTIVE,
    SATURATION,
    ZERO_VISIBILITY,
    line_of,
    sees_through,
)
from enfilade.games.infinity.zones import Zone, column
from enfilade.geometry import Area, Point, lies_between

SPECIAL_DODGE = RULES.define(
    "Special Dodge",
    "The throw is a Face to Face Roll against every shot that its smoke would block.",
)


def _cloud(name: str, *effects: Rule) -> Rule:
    kinds = " and ".join(each.name for each in effects if each is not REFLECTIVE)
    rule = RULES.define(name, f"Leaves a round {kinds}, with no top, until the turn ends.")

    @rule.on(LANDS)
    def _billow(mode: Mode, landing: Landing) -> None:
        rules, turn = tuple(each.name for each in effects), landing.match.table.turns_played
        landing.match.emit(ZonePlaced(Zone(name, _cloud_at(landing.at), rules, until=turn)))

    return rule


SMOKE = _cloud("Smoke", ZERO_VISIBILITY)
NIMBUS = _cloud("Nimbus", LOW_VISIBILITY, SATURATION, REFLECTIVE)
NIMBUS_PLUS = _cloud("Nimbus Plus", POOR_VISIBILITY, SATURATION, REFLECTIVE)


@SPECIAL_DODGE.on(SCREENS)
def _screen(mode: Mode, pairing: Pairing, screens: bool) -> bool:
    scene, spot, attack = pairing.scene, pairing.attempt.spot, pairing.other
    line = line_of(attack)
    if spot is None or line is None or sees_through(scene.table[attack.roller]):
        return screens
    return screens or lies_between(_cloud_at(spot), line.viewer, line.target)


def _cloud_at(centre: Point) -> Area:
    return column(centre, CIRCULAR.length, "smoke")
