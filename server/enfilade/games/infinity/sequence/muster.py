"""The first step: the table is set up, and each Army List becomes troopers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import piece_id
from enfilade.games.infinity.army import COMMAND_TOKENS, Army
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.events.turn import Mustered
from enfilade.games.infinity.rosters import ArmyList, enlist
from enfilade.games.infinity.scenarios import SCENARIOS
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Polygon, generate_table
from enfilade.geometry.generator import apart
from enfilade.tabletop.maps import terrain_of
from enfilade.tabletop.maps.building import footprint
from enfilade_protocol.maps import TableMap

ENLISTED: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper has joined its army."""


def muster(match: Match[Table]) -> Step[None]:
    scenario = SCENARIOS[match.setup.scenario].agreed(match.setup.settings)
    if plan := match.setup.map:
        zone_depth = (not scenario.mission and plan.deployment) or scenario.zone_depth
        scenario = replace(scenario, width=plan.width, depth=plan.depth, zone_depth=zone_depth)
        terrain = terrain_of(_cleared(plan, scenario.clearings))
    else:
        size = scenario.width, scenario.depth
        terrain = generate_table(*size, match.setup.table_seed, scenario.clearings)
    tokens = COMMAND_TOKENS if scenario.full_rules else 0
    armies, troopers = [], list[Trooper]()
    for seat in match.seats:
        listed = enlist(scenario, match.force(seat))
        alien = listed.faction in factions() and factions()[listed.faction].alien
        armies.append(Army(listed.roster.name, listed.faction, len(listed.groups), tokens, alien))
        troopers += _troopers(seat, listed, published=isinstance(match.force(seat), str))
    match.emit(Mustered(scenario, terrain, tuple(armies), tuple(troopers)))
    yield from ENLISTED(match.table.in_public_order, match)
    yield from TABLE_SET([match.table], match)


def _cleared(plan: TableMap, clearings: Sequence[Polygon]) -> TableMap:
    """A player's table, without whatever stands where a mission needs room."""
    kept = [f for f in plan.features if all(apart(footprint(f), each, 1) for each in clearings)]
    return plan.model_copy(update={"features": tuple(kept)})


def _troopers(seat: int, listed: ArmyList, *, published: bool) -> Iterator[Trooper]:
    """Anyone can read a ready-made list, so its Lieutenant may change places with any equal."""
    entries = ((r, place, entry) for r in listed.recruits for place, entry in enumerate(r.entries))
    for number, (recruit, place, entry) in enumerate(entries):
        profile = entry.profile()
        if published and place == 0 and recruit.unit.could_lead_as(recruit.option):
            profile = profile.changed(may_lead=True)
        group = listed.groups.index(recruit.group)
        yield Trooper(piece_id(seat, number), seat, number + 1, profile, group=group)
