"""Random legal Army Lists."""

from dataclasses import replace
from random import Random
from typing import Any

from enfilade.engine.state import Setup
from enfilade.games.infinity.army import GROUP_SIZE
from enfilade.games.infinity.catalogue import Faction, factions
from enfilade.games.infinity.rosters import (
    SMALLEST_PACK,
    ArmyList,
    Line,
    Recruit,
    Roster,
    has_rule,
    ready_for,
)
from enfilade.games.infinity.scenarios import SCENARIOS

CANDIDATES = 60


def draft(setup: Setup, chance: Random) -> dict[str, Any]:
    scenario = SCENARIOS[setup.scenario]
    if not scenario.full_rules:
        return chance.choice(list(ready_for(scenario).values())).model_dump(mode="json")
    shuffled = chance.sample(list(factions().values()), len(factions()))
    rosters = (draft_from(faction, scenario.points, chance) for faction in shuffled)
    return next(filter(None, rosters)).model_dump(mode="json")


def draft_from(faction: Faction, points: int, chance: Random) -> Roster | None:
    """A Lieutenant, and then each of a run of random recruits that keeps the list legal.

    An imported faction may have no Lieutenant that can be played, and so no list.
    """
    roster = Roster(name="Drafted list", faction=faction.name, points=points)
    leaders = [Recruit(u, each) for u in faction.units for each in u.options if each.lieutenant]
    chance.shuffle(leaders)
    first_group = chance.randint(GROUP_SIZE - 3, GROUP_SIZE)
    recruits: tuple[Recruit, ...] = ()
    units = chance.choices(faction.units, k=CANDIDATES)
    for candidate in (*leaders, *(Recruit(unit, chance.choice(unit.options)) for unit in units)):
        group = 1 + (len(recruits) >= first_group)
        more = (*recruits, *(replace(each, group=group) for each in _with_pack(faction, candidate)))
        if not (candidate.option.needs or any(ArmyList(roster, more).excesses(points))):
            recruits = more
    if not any(each.option.lieutenant for each in recruits):
        return None
    lines = tuple(Line(unit=r.unit.name, option=r.option.name, group=r.group) for r in recruits)
    return roster.model_copy(update={"troopers": lines})


def _with_pack(faction: Faction, recruit: Recruit) -> list[Recruit]:
    """An Antipode comes with its Pack and a controller."""
    if not has_rule(recruit.entry, "Antipode"):
        return [recruit]
    everyone = (Recruit(u, each) for u in faction.units for each in u.options if not each.needs)
    controllers = [each for each in everyone if has_rule(each.entry, "Antipode Control Device")]
    return [recruit] * SMALLEST_PACK + controllers[:1]
