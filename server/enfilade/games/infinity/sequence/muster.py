"""The first step: the table is set up, and each Army List becomes troopers."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import piece_id
from enfilade.games.infinity.army import COMMAND_TOKENS, Army
from enfilade.games.infinity.events.turn import Mustered
from enfilade.games.infinity.rosters import ArmyList, enlist
from enfilade.games.infinity.scenarios import SCENARIOS
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import generate_table

ENLISTED: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper has joined its army."""


def muster(match: Match[Table]) -> Step[None]:
    scenario = SCENARIOS[match.setup.scenario].agreed(match.setup.settings)
    terrain = generate_table(
        scenario.width, scenario.depth, match.setup.table_seed, scenario.clearings
    )
    tokens = COMMAND_TOKENS if scenario.full_rules else 0
    armies, troopers = [], list[Trooper]()
    for seat in match.seats:
        listed = enlist(scenario, match.force(seat))
        armies.append(Army(listed.roster.name, listed.faction, len(listed.groups), tokens))
        troopers += _troopers(seat, listed, published=isinstance(match.force(seat), str))
    match.emit(Mustered(scenario, terrain, tuple(armies), tuple(troopers)))
    yield from ENLISTED(match.table.in_public_order, match)
    yield from TABLE_SET([match.table], match)


def _troopers(seat: int, listed: ArmyList, *, published: bool) -> Iterator[Trooper]:
    """Anyone can read a ready-made list, so its Lieutenant may change places with any equal."""
    for number, recruit in enumerate(listed.recruits):
        profile = recruit.entry.profile()
        if published and recruit.unit.could_lead_as(recruit.option):
            profile = replace(profile, may_lead=True)
        group = listed.groups.index(recruit.group)
        yield Trooper(piece_id(seat, number), seat, number + 1, profile, group=group)
