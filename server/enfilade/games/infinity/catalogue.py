"""Units and their load-outs as TOML has them, and the profiles that they become."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from enfilade.games.infinity.armoury import arm, armoury
from enfilade.games.infinity.profiles import Fury, Profile, Training, TroopType
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.spelling import Typed, any_case, folded, hint, spelled
from enfilade_protocol.base import Name

TWIN = "(2)"

Attribute = Annotated[int, Field(ge=0, le=30)]
Names = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=48)], ...], Field(max_length=16)
]
Swc = Annotated[float, Field(ge=0, le=6, multiple_of=0.5)]
Total = Literal["total"]


class Kit(Typed):
    weapons: Names = ()
    skills: Names = ()
    equipment: Names = ()


class Loadout(Kit):
    """One of a unit's options: what it adds to the unit's own kit, and its price."""

    name: Name
    cost: Annotated[int, Field(ge=1, le=300)]
    swc: Swc = 0
    extra_swc: Swc = 0
    lieutenant: bool = False


class Statline(Kit):
    name: Name
    type: Annotated[TroopType, any_case(TroopType)] = "LI"
    training: Annotated[Training, any_case(Training)] = "Regular"
    fury: Annotated[Fury, any_case(Fury)] = "Not Impetuous"
    cube: bool = False
    hackable: bool = False
    mov: tuple[Attribute, Attribute] = (4, 4)
    cc: Attribute
    bs: Attribute
    ph: Attribute
    wip: Annotated[int, Field(ge=1, le=20)]
    arm: Attribute
    bts: Attribute = 0
    w: Annotated[int, Field(ge=1, le=9)] = 1
    s: Annotated[int, Field(ge=1, le=8)] = 2


class Entry(Statline):
    """One trooper: a unit with one of its load-outs."""

    lieutenant: bool = False
    cost: int = 0
    swc: float = 0

    def faults(self, allowed: Sequence[str]) -> Iterator[str]:
        """Why it cannot be played, given the skills and equipment that it may list."""
        for weapon in self.weapons:
            if _weapon(weapon) is None:
                yield f"There is no weapon called {weapon!r}.{hint(weapon, armoury())}"
        for name in (*self.skills, *self.equipment):
            if spelled(name, allowed) is None:
                yield f"{name!r} is not implemented as a skill or equipment.{hint(name, allowed)}"

    def profile(self) -> Profile:
        """Raises `ValueError` if it has any fault."""
        if faults := list(self.faults(_playable_rules())):
            raise ValueError(" ".join(faults))
        skills, equipment = (
            tuple(dict.fromkeys(spelled(name, _playable_rules()) or name for name in names))
            for names in (self.skills, self.equipment)
        )
        fury = () if self.fury == "Not Impetuous" else (self.fury,)
        return Profile(
            **self.model_dump(exclude={*Kit.model_fields, "lieutenant", "swc"}),
            skills=skills,
            equipment=equipment,
            rules=RULES.expand((*skills, *equipment, *fury)),
            weapons=arm([_weapon(name) or name for name in self.weapons]),
            may_lead=self.lieutenant,
            half_swc=round(2 * self.swc),
        )


class Unit(Statline):
    ava: Annotated[Annotated[int, Field(ge=1, le=99)] | Total, any_case(Total)] = "total"
    options: Annotated[tuple[Loadout, ...], Field(min_length=1, max_length=24)]

    @model_validator(mode="after")
    def _distinct_options(self) -> Self:
        if len({folded(option.name) for option in self.options}) < len(self.options):
            raise ValueError("two of its options have the same name")
        return self

    def allows(self, count: int) -> bool:
        return self.ava == "total" or count <= self.ava

    def entry(self, option: Loadout) -> Entry:
        kit = {field: getattr(option, field) + getattr(self, field) for field in Kit.model_fields}
        price = option.model_dump(include={"cost", "swc", "lieutenant"})
        return Entry.model_construct(**self.model_dump(exclude={"ava", "options"}) | kit | price)

    def could_lead_as(self, option: Loadout) -> bool:
        """Whether a Lieutenant's option differs from this one in nothing else."""
        plain = {"name", "lieutenant"}
        return any(
            each.lieutenant and each.model_dump(exclude=plain) == option.model_dump(exclude=plain)
            for each in self.options
        )


class Faction(Typed):
    version: Literal[1]
    name: Name
    summary: str
    units: tuple[Unit, ...]


@cache
def factions() -> dict[str, Faction]:
    """Our own unofficial catalogue, by name."""
    return {each.name: each for each in map(Faction.model_validate, read_data("factions").values())}


@cache
def special_skills() -> tuple[str, ...]:
    """The rules that a unit may list, as opposed to states and the like: those that ours have."""
    kits = [kit for each in factions().values() for u in each.units for kit in (u, *u.options)]
    listed = {name for kit in kits for name in (*kit.skills, *kit.equipment)}
    return RULES.expand(name for name in _playable_rules() if name in listed)


def read_data(folder: str) -> dict[str, dict[str, Any]]:
    """The files of one of the game's data folders, by their stems."""
    paths = sorted((files(__package__) / "data" / folder).iterdir(), key=lambda path: path.name)
    return {p.name.removesuffix(".toml"): tomllib.loads(p.read_text("utf-8")) for p in paths}


def _weapon(name: str) -> str | None:
    single = spelled(folded(name).removesuffix(TWIN), armoury())
    return single and (f"{single} {TWIN}" if folded(name).endswith(TWIN) else single)


def _playable_rules() -> list[str]:
    return [rule.name for rule in RULES if rule.hooks or rule.grants]
