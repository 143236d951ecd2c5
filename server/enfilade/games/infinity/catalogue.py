"""Weapons and forces as TOML has them, and the profiles that they become."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field, ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Force
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import Fury, Profile, Training, TroopType
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade_protocol.base import Model, Name, explain

_DATA = files("enfilade.games.infinity") / "data"
POINTS_PER_SWC = 50

Attribute = Annotated[int, Field(ge=0, le=30)]


class Entry(Model):
    """One trooper of a roster. `lieutenant` says that it may be named as such."""

    name: Name
    type: TroopType = "LI"
    training: Training = "Regular"
    fury: Fury = "Not Impetuous"
    mov: tuple[Attribute, Attribute] = (4, 4)
    cc: Attribute
    bs: Attribute
    ph: Attribute
    wip: Annotated[int, Field(ge=1, le=20)]
    arm: Attribute
    bts: Attribute = 0
    w: Annotated[int, Field(ge=1, le=9)] = 1
    s: Annotated[int, Field(ge=1, le=8)] = 2
    skills: Annotated[tuple[Name, ...], Field(max_length=16)] = ()
    weapons: Annotated[tuple[Name, ...], Field(max_length=8)] = ()
    lieutenant: bool = False
    cost: Annotated[int, Field(ge=0, le=300)] = 0
    swc: Annotated[float, Field(ge=0, le=6, multiple_of=0.5)] = 0

    def profile(self) -> Profile:
        """Raises `ValueError` for a weapon or a skill that is not known."""
        if unknown := [name for name in self.weapons if name not in armoury()]:
            raise ValueError(f"There is no weapon called {unknown[0]!r}.")
        if self.fury != "Not Impetuous":
            raise ValueError(f"The Fury characteristic {self.fury!r} is not implemented.")
        return Profile(
            **self.model_dump(exclude={"weapons", "lieutenant", "swc"}),
            rules=RULES.expand(self.skills),
            weapons=tuple(armoury()[name] for name in dict.fromkeys(self.weapons)),
            may_lead=self.lieutenant,
            half_swc=round(2 * self.swc),
        )


class Roster(Model):
    name: Name
    faction: Name
    summary: Annotated[str, Field(max_length=300)] = ""
    scenario: str = ""
    troopers: Annotated[tuple[Entry, ...], Field(min_length=1, max_length=26)]


@cache
def ready_made() -> dict[str, Roster]:
    names = sorted(each.name for each in (_DATA / "forces").iterdir())
    return {name.removesuffix(".toml"): Roster(**_read(f"forces/{name}")) for name in names}


def enlist(scenario: Scenario, force: Force) -> tuple[Roster, tuple[Profile, ...]]:
    """A force's roster and profiles. Raises `Refusal` if it may not play the scenario."""
    if isinstance(force, str):
        offered = {key: each for key, each in ready_made().items() if each.scenario == scenario.id}
        if force not in offered:
            raise Refusal(f"The force must be one of {', '.join(offered)}; not {force!r}.")
    try:
        roster = ready_made()[force] if isinstance(force, str) else Roster.model_validate(force)
        profiles = tuple(entry.profile() for entry in roster.troopers)
    except ValidationError as error:
        raise Refusal(f"The roster is faulty: {explain(error)}") from None
    except ValueError as error:
        raise Refusal(str(error)) from None
    if faults := _faults(scenario, profiles):
        raise Refusal(" ".join(faults))
    return roster, profiles


def _faults(scenario: Scenario, profiles: tuple[Profile, ...]) -> list[str]:
    faults = []
    if len(profiles) > scenario.most_troopers:
        faults.append(f"The force may have {scenario.most_troopers} troopers, not {len(profiles)}.")
    if scenario.points:
        cost, swc = sum(p.cost for p in profiles), sum(p.half_swc for p in profiles) / 2
        if cost > scenario.points:
            faults.append(f"The force may cost {scenario.points} points, not {cost}.")
        if swc > (most := scenario.points // POINTS_PER_SWC):
            faults.append(f"The force may have {most} SWC, not {swc:g}.")
    if scenario.full_rules and not any(profile.may_lead for profile in profiles):
        faults.append("The force needs a trooper that may be its Lieutenant.")
    if not scenario.full_rules and any(profile.skills for profile in profiles):
        faults.append(f"The {scenario.title} has no special skills.")
    return faults


def _read(path: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / path).read_text(encoding="utf-8"))
