"""Army Lists: the format that players write, and every rule that one must keep."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Force
from enfilade.games.infinity.army import GROUP_SIZE
from enfilade.games.infinity.catalogue import (
    Entry,
    Loadout,
    Unit,
    factions,
    read_data,
)
from enfilade.games.infinity.installation import IMPORTED
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.survivors import breaking_point
from enfilade.games.infinity.spelling import Typed, folded, hint, spelled
from enfilade_protocol.base import Name
from enfilade_protocol.rosters import RosterReview, Total

POINTS_PER_SWC = 50
MOST_TROOPERS = 40
MOST_MALFORMED = 30
SMALLEST_PACK = 3
LEARNERS = 3


class Line(Typed):
    """Troopers of one unit and load-out. `option` may be left out if the unit has only one."""

    unit: Name
    option: Name | None = None
    count: Annotated[int, Field(ge=1, le=MOST_TROOPERS)] = 1
    group: Annotated[int, Field(ge=1, le=MOST_TROOPERS)] = 1


class Roster(Typed):
    """`units` are the player's own. With `points = 0` it is a list for the Introductory Game."""

    version: Literal[1] = 1
    name: Name = "Unnamed list"
    faction: Name
    summary: Annotated[str, Field(max_length=300)] = ""
    points: Annotated[int, Field(ge=0, le=1000)] = 300
    troopers: Annotated[tuple[Line, ...], Field(max_length=MOST_TROOPERS)] = ()
    units: Annotated[tuple[Unit, ...], Field(max_length=MOST_TROOPERS)] = ()


@dataclass(frozen=True, slots=True)
class Recruit:
    unit: Unit
    option: Loadout
    group: int = 1

    @property
    def entry(self) -> Entry:
        return self.unit.entry(self.option)

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Its own, and those of its companions."""
        return self.entry, *(each.entry for each in self.unit.companions)

    @property
    def faults(self) -> list[str]:
        return [fault for entry in self.entries for fault in entry.faults]


@dataclass(frozen=True, slots=True)
class ArmyList:
    """A roster with its names looked up. `unread` says which lines gave no recruit, and why."""

    roster: Roster
    recruits: tuple[Recruit, ...]
    unread: tuple[str, ...] = ()

    @property
    def faction(self) -> str:
        return spelled(self.roster.faction, factions()) or self.roster.faction

    @property
    def groups(self) -> list[int]:
        return sorted({recruit.group for recruit in self.recruits})

    def totals(self, points: int) -> tuple[Total, ...]:
        options = [recruit.option for recruit in self.recruits]
        allowance = points / POINTS_PER_SWC + sum(each.extra_swc for each in options)
        swc = sum(each.swc for each in options if not each.extra_swc)
        return (
            Total(label="Points", spent=sum(each.cost for each in options), limit=points),
            Total(label="SWC", spent=swc, limit=allowance // 0.5 / 2),
        )

    def excesses(self, points: int) -> Iterator[str]:
        """The limits that it passes."""
        for name, units in _by_availability(self.recruits).items():
            if strict := [unit for unit in units if not unit.allows(len(units))]:
                yield f"The list has {len(units)} of {name}, whose AVA is {strict[0].ava}."
        troopers = [(each.group, entry) for each in self.recruits for entry in each.entries]
        for group in self.groups:
            yield from _group_excesses(group, [entry for at, entry in troopers if at == group])
        if len(troopers) > MOST_TROOPERS:
            yield f"The list has {len(troopers)} troopers, and may have {MOST_TROOPERS}."
        if (leaders := sum(each.option.lieutenant for each in self.recruits)) > 1:
            yield f"The list has {leaders} Lieutenants, and may have only one."
        for total in self.totals(points) if points else ():
            if total.spent > total.limit:
                yield f"The list spends {total.spent:g} {total.label}, and has {total.limit:g}."
        entries = [entry for _, entry in troopers]
        remotes = (each for each in entries if each.type == "REM")
        if not all(any(_controls(each, remote) for each in entries) for remote in remotes):
            yield "The list has a Remote, so it needs a TAG or a Hacker."

    def faults(self, points: int) -> list[str]:
        faults = [*self.unread]
        for recruit in self.recruits:
            faults += (f"{recruit.unit.name}: {fault}" for fault in recruit.faults)
        faults += self.excesses(points)
        if not self.unread and not self.recruits:
            faults.append("The list has no troopers.")
        elif points and not self.unread and not any(r.option.lieutenant for r in self.recruits):
            faults.append(
                "The list needs a Lieutenant: choose a Lieutenant option for one trooper."
            )
        return list(dict.fromkeys(faults))

    def warnings(self, points: int) -> Iterator[str]:
        least = breaking_point(points)
        if points and self.recruits and sum(each.option.cost for each in self.recruits) <= least:
            yield (
                f"A list of {least} Points or less is broken before it fights: it may start in "
                "Retreat!, or lose by Sudden Death."
            )


def review(data: dict[str, Any]) -> RosterReview:
    listed = read_list(data)
    points = listed.roster.points
    totals = listed.totals(points) if points else ()
    faults, warnings = tuple(listed.faults(points)), tuple(listed.warnings(points))
    return RosterReview(name=listed.roster.name, totals=totals, faults=faults, warnings=warnings)


def ready_made() -> dict[str, Roster]:
    return _own_forces() | IMPORTED.forces


@cache
def _own_forces() -> dict[str, Roster]:
    return {key: Roster.model_validate(data) for key, data in read_data("forces").items()}


def ready_for(scenario: Scenario) -> dict[str, Roster]:
    return {key: each for key, each in ready_made().items() if each.points == scenario.points}


def enlist(scenario: Scenario, force: Force) -> ArmyList:
    """Raises `Refusal`, with every fault, if the force may not play the scenario."""
    if not isinstance(force, str):
        listed = read_list(force)
    elif force in (offered := ready_for(scenario)):
        listed = _look_up(offered[force])
    else:
        raise Refusal(f"The force must be one of {', '.join(offered)}; not {force!r}.")
    faults = listed.faults(scenario.points)
    if not scenario.full_rules:
        faults += _too_advanced(scenario, [entry for r in listed.recruits for entry in r.entries])
    if faults:
        raise Refusal(" ".join(faults))
    return listed


def read_list(data: dict[str, Any]) -> ArmyList:
    """Whatever is malformed is reported and left out, so that the rest can still be judged."""
    try:
        return _look_up(Roster.model_validate(data))
    except ValidationError as error:
        problems = error.errors(include_url=False, include_input=False)
    malformed = [f"{_place(each['loc'])}: {each['msg'][:200]}." for each in problems]
    spoilt = {each["loc"][:2] for each in problems}
    sound = {
        key: [each for at, each in enumerate(value) if (key, at) not in spoilt]
        if isinstance(value, list)
        else value
        for key, value in ((folded(key), value) for key, value in data.items())
        if (key,) not in spoilt
    }
    try:
        rest = _look_up(Roster.model_validate(sound))
    except ValidationError:
        rest = ArmyList(Roster(faction="Unknown"), ())
    return ArmyList(rest.roster, rest.recruits, (*malformed[:MOST_MALFORMED], *rest.unread))


def _look_up(roster: Roster) -> ArmyList:
    """A player's own unit takes the place of the catalogue's unit of that name."""
    faction = spelled(roster.faction, factions())
    if faction is None and not roster.units:
        unknown = f"There is no faction called {roster.faction!r}."
        return ArmyList(roster, (), (unknown + hint(roster.faction, factions()),))
    catalogued = factions()[faction].units if faction else ()
    units = {folded(unit.name): unit for unit in (*catalogued, *roster.units)}
    recruits: list[Recruit] = []
    unread = [
        f"The list defines {units[name].name} {count} times."
        for name, count in Counter(folded(unit.name) for unit in roster.units).items()
        if count > 1
    ]
    for line in roster.troopers:
        try:
            recruits += [_recruit(line, faction or roster.faction, units)] * line.count
        except Refusal as refusal:
            unread.append(refusal.reason)
    return ArmyList(roster, tuple(recruits), tuple(unread))


def _recruit(line: Line, faction: str, units: dict[str, Unit]) -> Recruit:
    unit = units.get(folded(line.unit))
    if unit is None:
        names = [each.name for each in units.values()]
        raise Refusal(f"{faction} has no unit called {line.unit!r}.{hint(line.unit, names)}")
    options = {option.name: option for option in unit.options}
    if line.option is None:
        if len(options) > 1:
            raise Refusal(f"{unit.name} needs an option: {', '.join(options)}.")
        return Recruit(unit, unit.options[0], line.group)
    if (name := spelled(line.option, options)) is None:
        raise Refusal(f"{unit.name} has no option {line.option!r}.{hint(line.option, options)}")
    return Recruit(unit, options[name], line.group)


def _place(location: Sequence[int | str]) -> str:
    """Where a field is, counting from 1 as a player would: "troopers 2, count"."""
    parts = (f" {p + 1}" if isinstance(p, int) else f", {p[:40]}" for p in location[:5])
    return "".join(parts).removeprefix(", ") or "The roster"


def _group_excesses(group: int, members: Sequence[Entry]) -> Iterator[str]:
    """A Pack of Antipodes takes one place."""
    pack = sum(has_rule(each, "Antipode") for each in members)
    size = len(members) - max(0, pack - 1)
    if 0 < pack < SMALLEST_PACK:
        yield f"Combat Group {group} has {pack} of the {SMALLEST_PACK} Antipodes of a Pack."
    if pack and not any(has_rule(each, "Antipode Control Device") for each in members):
        yield f"Combat Group {group} has Antipodes, so it needs an Antipode Control Device."
    if size > GROUP_SIZE:
        yield f"Combat Group {group} has {size} troopers, and may have {GROUP_SIZE}."


def _by_availability(recruits: Sequence[Recruit]) -> dict[str, list[Unit]]:
    """Each recruit's unit, under the name of the AVA that it counts towards."""
    counted: dict[str, list[Unit]] = {}
    for unit in (recruit.unit for recruit in recruits):
        counted.setdefault(unit.shared_ava or unit.name, []).append(unit)
    return counted


def has_rule(entry: Entry, rule: str) -> bool:
    """Whether it lists the rule, or another that grants it."""
    listed = (name.partition("(")[0] for name in (*entry.skills, *entry.equipment))
    known = filter(None, (spelled(name, RULES.listable) for name in listed))
    return rule in RULES.expand(known)


def _controls(entry: Entry, remote: Entry) -> bool:
    tended = has_rule(remote, "Ghost: Autotool") and has_rule(entry, "Ghost: Mnemonica")
    return entry.type == "TAG" or tended or has_rule(entry, "Hacker")


def _too_advanced(scenario: Scenario, entries: Sequence[Entry]) -> Iterator[str]:
    if len(entries) > LEARNERS:
        yield f"The {scenario.title} is for {LEARNERS} troopers, not {len(entries)}."
    if any(each.skills or each.equipment or each.fury != "Not Impetuous" for each in entries):
        yield f"The {scenario.title} has no special skills."
