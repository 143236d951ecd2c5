"""Units and their load-outs as TOML has them, and the profiles that they become."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from enfilade.games.infinity.installation import IMPORTED
from enfilade.games.infinity.outfitting import Outfit
from enfilade.games.infinity.profiles import Fury, Profile, Training, TroopType
from enfilade.games.infinity.spelling import Typed, any_case, folded
from enfilade_protocol.base import Name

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

    def adding(self, more: "Kit") -> dict[str, Any]:
        return {field: getattr(more, field) + getattr(self, field) for field in Kit.model_fields}


class Loadout(Kit):
    """One of a unit's options: what it adds to the unit's own kit, and its price."""

    name: Name
    cost: Annotated[int, Field(ge=1, le=300)]
    swc: Swc = 0
    extra_swc: Swc = 0
    lieutenant: bool = False
    needs: Names = ()
    """What it would take to play it, if it was imported and cannot be."""


class Statline(Kit):
    name: Name
    type: Annotated[TroopType, any_case(TroopType)] = "LI"
    training: Annotated[Training, any_case(Training)] = "Regular"
    fury: Annotated[Fury, any_case(Fury)] = "Not Impetuous"
    cube: bool = False
    hackable: bool = False
    structure: bool = False
    mov: tuple[Attribute, Attribute] = (4, 4)
    cc: Attribute
    bs: Attribute
    ph: Attribute
    wip: Annotated[int, Field(ge=1, le=20)]
    arm: Attribute
    bts: Attribute = 0
    w: Annotated[int, Field(ge=1, le=9)] = 1
    s: Annotated[int, Field(ge=1, le=8)] = 2

    def outfitted(self, **more: Any) -> tuple[Profile, list[str]]:
        """Its profile, and why that cannot be played. `more` has the fields that it lacks."""
        figures = self.model_dump(include=Statline.model_fields.keys() - Kit.model_fields)
        fury = () if self.fury == "Not Impetuous" else (self.fury,)
        outfit, bare = Outfit(), Profile(**figures, rules=fury, **more)
        return outfit.fit(bare, self.weapons, self.skills, self.equipment), outfit.faults


class Forms(Statline):
    """`alternate` is a Transmutation's other form, an Escape System's Operator, or a Pilot."""

    alternate: Statline | None = None


class Entry(Forms):
    """One trooper: a unit with one of its load-outs."""

    lieutenant: bool = False
    cost: int = 0
    swc: float = 0
    needs: Names = ()

    @property
    def faults(self) -> list[str]:
        """Why it cannot be played."""
        return self._read()[1]

    def profile(self) -> Profile:
        """Raises `ValueError` if it has any fault."""
        profile, faults = self._read()
        if faults:
            raise ValueError(" ".join(faults))
        return profile

    def _read(self) -> tuple[Profile, list[str]]:
        other, others = self.alternate.outfitted() if self.alternate else (None, [])
        price = {"may_lead": self.lieutenant, "cost": self.cost, "half_swc": round(2 * self.swc)}
        profile, faults = self.outfitted(alternate=other, **price)
        if self.needs:
            return profile, [f"This option needs what is not played yet: {', '.join(self.needs)}."]
        return profile, faults + others


class Companion(Statline):
    """A further trooper that comes with a unit. Its Cost is a part of the option's."""

    cost: Annotated[int, Field(ge=1, le=300)]

    @property
    def entry(self) -> Entry:
        return Entry.model_construct(**dict(self))


class Unit(Forms):
    ava: Annotated[Annotated[int, Field(ge=1, le=99)] | Total, any_case(Total)] = "total"
    shared_ava: Name | None = None
    """Units that give the same name count together."""
    keeps_option: bool = False
    """Whether the `alternate` has the option's kit too, as a second form does but no Pilot."""
    companions: Annotated[tuple[Companion, ...], Field(max_length=4)] = ()
    options: Annotated[tuple[Loadout, ...], Field(min_length=1, max_length=24)]

    @model_validator(mode="after")
    def _distinct_options(self) -> Self:
        if len({folded(option.name) for option in self.options}) < len(self.options):
            raise ValueError("two of its options have the same name")
        return self

    @model_validator(mode="after")
    def _paid_for(self) -> Self:
        if any(option.cost <= self._companions_cost for option in self.options):
            raise ValueError("an option must cost more than its companions, whom it pays for")
        return self

    @property
    def _companions_cost(self) -> int:
        return sum(each.cost for each in self.companions)

    def allows(self, count: int) -> bool:
        return self.ava == "total" or count <= self.ava

    def entry(self, option: Loadout) -> Entry:
        price = option.model_dump(include={"swc", "lieutenant", "needs"})
        price["cost"] = option.cost - self._companions_cost
        figures = {field: getattr(self, field) for field in Forms.model_fields}
        if self.alternate and self.keeps_option:
            figures["alternate"] = self.alternate.model_copy(update=self.alternate.adding(option))
        return Entry.model_construct(**figures | self.adding(option) | price)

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
    alien: bool = False
    units: tuple[Unit, ...]


@cache
def own_factions() -> dict[str, Faction]:
    """Our own unofficial catalogue, by name."""
    return {each.name: each for each in map(Faction.model_validate, read_data("factions").values())}


def factions() -> dict[str, Faction]:
    """Ours, and then those that were imported."""
    return own_factions() | IMPORTED.factions


def read_data(folder: str) -> dict[str, dict[str, Any]]:
    """The files of one of the game's data folders, by their stems."""
    paths = sorted((files(__package__) / "data" / folder).iterdir(), key=lambda path: path.name)
    return {p.name.removesuffix(".toml"): tomllib.loads(p.read_text("utf-8")) for p in paths}
