"""Aiming along a Line of Fire, as BS Attacks and Discover do: Range, cover and the best moment."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Band, band_at
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.crossfire import PER_ALLY, crossfire_mods, fellow_fighters
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import gap, in_sight, touching
from enfilade.tabletop import in_inches
from enfilade_protocol.base import Modifier

COVER = Modifier(label="Partial Cover", value=-3)
_HOPELESS = -100

RANGES: Adjust[Trooper, Scene, tuple[Band, ...]] = Adjust()
"""The Ranges of a weapon or a Skill, in this trooper's hands."""


class Aim(Frozen, frozen=True):
    line: Line
    ranges: tuple[Band, ...]
    distance: int
    band: Band | None
    cover: bool = False
    allies: tuple[PieceId, ...] = ()
    """Those in close combat with the target."""

    @property
    def merit(self) -> int:
        """Cover counts twice, since it adds to ARM too."""
        crossfire = -PER_ALLY * len(self.allies)
        return self.band.mod + 2 * COVER.value * self.cover + crossfire if self.band else _HOPELESS

    def applied_to(self, attempt: Attempt) -> Attempt:
        along = partial(attempt.changed, line=self.line.ends, ranges=self.ranges, sight=self.line)
        if self.band is None:
            return along(void="the target is out of range")
        modifiers = (
            Modifier(label=f"Range {in_inches(self.distance)}", value=self.band.mod),
            *([COVER] if self.cover else []),
            *crossfire_mods(self.allies),
            *attempt.modifiers,
        )
        return along(modifiers=modifiers, cover=self.cover, bystanders=self.allies)


def best_aim(
    scene: Scene, attempt: Attempt, lines: Iterable[Line], ranges: tuple[Band, ...]
) -> Aim | None:
    """Cover is dear to work out and only makes a line worse, so the best Ranges are tried first."""
    shooter = scene.table[attempt.roller]
    ranges = RANGES([shooter], scene, ranges)
    gaps = [(line, gap(line.viewer, line.target)) for line in lines]
    aims = [Aim(line, ranges, distance, band_at(ranges, distance)) for line, distance in gaps]
    target = scene.table[attempt.target] if attempt.target and attempt.spot is None else None
    fighters = fellow_fighters(scene, shooter, target) if target and attempt.mode else ()
    best, to_beat = None, -math.inf
    for aim in sorted(aims, key=attrgetter("merit"), reverse=True):
        if aim.merit <= to_beat:
            break
        if target:
            allies = [each.id for each in fighters if touching(each.body, aim.line.target)]
            aim = aim.changed(cover=scene.has_cover(aim.line), allies=tuple(allies))
        if aim.merit > to_beat:
            best, to_beat = aim, aim.merit
    return best


def aimed(
    scene: Scene, attempt: Attempt, lines: Sequence[Line], ranges: tuple[Band, ...]
) -> Attempt:
    """The attempt as made along the best of the lines."""
    aim = best_aim(scene, attempt, lines, ranges)
    return aim.applied_to(attempt) if aim else attempt.changed(void="there is no Line of Fire")


def lines_to_ally(scene: Scene, user: Trooper, ally: Trooper) -> list[Line]:
    """The Lines of Fire from an activated trooper's route to one of its own side."""
    table = scene.table
    others = (each for each in table.standing if each.id not in (user.id, ally.id))
    blockers = [
        each.body for each in others if each.role == "trooper" and not scene.was_concealed(each)
    ]
    lines = (Line(body, ally.body, ally.id) for body in scene.course(user))
    return [
        line
        for line in lines
        if scene.faces(user, ally, line)
        and in_sight(table.terrain, line.viewer, line.target, blockers)
        and scene.clarity(user, ally, line) == "clear"
    ]
