"""The warbands' lists and ready-made rosters, read from TOML."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.profiles import Role, Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade_protocol.base import Model, Name
from enfilade_protocol.views import Figure

V = TypeVar("V")

Item = Annotated[str, Field(max_length=64)]
Items = Annotated[tuple[Item, ...], Field(max_length=8)]
Credits = Annotated[
    Literal[120, 90, 60, 40],
    BeforeValidator(lambda given: int(given) if str(given).strip().isdecimal() else given),
]

_DATA = files(__package__) / "data"


class Recruit(Model):
    """One line of a roster. Gear that comes with the soldier need not be named.

    `m` and `i` are the base values of a soldier that may raise them.
    """

    soldier: Item
    name: Name | None = None
    primary: Item | None = None
    secondary: Item | None = None
    grenades: Items = ()
    relics: Items = ()
    skills: Items = ()
    school: Item | None = None
    abilities: Items = ()
    variant: Item | None = None
    m: int | None = None
    i: int | None = None


class Roster(Model):
    version: Literal[1] = 1
    name: Name
    warband: Item
    credits: Credits = 120
    soldiers: Annotated[tuple[Recruit, ...], Field(max_length=30)] = ()


class ReadyRoster(Model):
    name: Name
    credits: Credits
    summary: str
    soldiers: tuple[Recruit, ...]


class Allowance(Model):
    """What a soldier gets of one kind of gear.

    It is `issued` some, and picks so many `free` and so many `paid`: from `among`, or else from
    the whole list. A paid pick costs `price`, or else what the list says.
    """

    issued: tuple[str, ...] = ()
    free: int = 0
    paid: int = 0
    among: tuple[str, ...] = ()
    price: int | None = None

    @property
    def picks(self) -> int:
        return self.free + self.paid


class Schooling(Allowance):
    """Psychic abilities, from one of the `schools`: all of that one, if it has no picks."""

    schools: tuple[str, ...] = ()


class SoldierEntry(Model):
    """A stat is None where the list has no number, and a rule stands in for it.

    A roster picks one of the `variants`, which are rules, and may raise M and I to `most_m` and
    `most_i`. `bounty` replaces the base cost in what its death scores.
    """

    name: str
    role: Role = "soldier"
    m: int | None = None
    i: int | None = None
    h: int
    a: int | None = None
    cost: int
    most_m: int | None = None
    most_i: int | None = None
    bounty: int | None = None
    unique: bool = False
    mech: bool = False
    tag: str | None = None
    figure: Figure | None = None
    rules: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    primary: Allowance = Allowance()
    secondary: Allowance = Allowance()
    melee: str | None = None
    grenades: Allowance = Allowance()
    relics: Allowance = Allowance()
    skills: Allowance = Allowance()
    abilities: Schooling = Schooling()

    @property
    def psychic(self) -> bool:
        return self.abilities != Schooling()


class GearEntry(Model):
    """With `only`, just the soldiers of those names or roles may pick it."""

    name: str
    cost: int = 0
    only: tuple[str, ...] = ()

    def suits(self, entry: SoldierEntry) -> bool:
        return not self.only or entry.name in self.only or entry.role in self.only


class WeaponEntry(GearEntry):
    range: int | None = None
    rolls: int | None = None
    damage: int | None = None
    combat: int = 0
    area: bool = False
    grenade: bool = False
    fits: Literal["soldier", "mech", "either"] = "soldier"
    rules: tuple[str, ...] = ()

    def suits(self, entry: SoldierEntry) -> bool:
        return self.fits in ("mech" if entry.mech else "soldier", "either") and super().suits(entry)

    def weapon(self) -> Weapon:
        """A grenade is always an unwieldy area weapon."""
        rules = RULES.expand((*self.rules, *(["Unwieldy"] if self.grenade else [])))
        stats = self.range or 0, self.rolls or 0, self.damage or 0, self.combat
        return Weapon(self.name, *stats, self.area or self.grenade, self.grenade, rules)


class RelicEntry(GearEntry):
    """`rule` is for a relic that works unlike its namesakes in other lists."""

    unique: bool = False
    rule: str | None = None

    @property
    def effect(self) -> str:
        return self.rule or self.name


class SkillEntry(Model):
    name: str
    requires: str | None = None


class WarbandList(Model):
    name: str
    rules: tuple[str, ...]
    soldiers: tuple[SoldierEntry, ...]
    weapons: tuple[WeaponEntry, ...]
    relics: tuple[RelicEntry, ...]
    rosters: tuple[ReadyRoster, ...]

    def entry(self, soldier: str) -> SoldierEntry:
        """Raises `Refusal` if it has no soldier of that name."""
        entries = {entry.name: entry for entry in self.soldiers}
        return look_up(entries, soldier, f"the soldiers of the {self.name}")

    def named_rules(self) -> list[str]:
        lists = [self.rules, *(entry.rules for entry in self.weapons)]
        lists += [(*each.rules, *each.variants, *each.skills.issued) for each in self.soldiers]
        return [*(rule for rules in lists for rule in rules), *(r.effect for r in self.relics)]


def look_up(entries: Mapping[str, V], name: str, where: str) -> V:
    """Letter case and spacing do not matter."""
    for key, entry in entries.items():
        if key.casefold().split() == name.casefold().split():
            return entry
    raise Refusal(f"{name[:64]!r} is not among {where} ({', '.join(entries) or 'none'}).")


def warband_id(name: str) -> str:
    """By its id or by its name. Raises `Refusal` if there is none."""
    lists = warband_lists()
    ids = {key: key for key in lists} | {each.name: key for key, each in lists.items()}
    return look_up(ids, name, "the warbands")


@cache
def warband_lists() -> dict[str, WarbandList]:
    """By id, which is the file's name. Raises `ValueError` for a rule that does nothing."""
    lists = {
        path.name.removesuffix(".toml"): WarbandList(**tomllib.loads(path.read_text("utf-8")))
        for path in sorted((_DATA / "warbands").iterdir(), key=lambda path: path.name)
    }
    for each in lists.values():
        RULES.expand(each.named_rules())
    return lists


@cache
def alpha_skills() -> tuple[SkillEntry, ...]:
    rows = tomllib.loads((_DATA / "skills.toml").read_text("utf-8"))["skills"]
    skills = tuple(SkillEntry(**row) for row in rows)
    RULES.expand(skill.name for skill in skills)
    return skills


@cache
def ready_rosters() -> dict[str, tuple[ReadyRoster, Roster]]:
    """By force id, such as "legion-120"."""
    return {
        f"{key}-{ready.credits}": (
            ready,
            Roster(name=ready.name, warband=key, credits=ready.credits, soldiers=ready.soldiers),
        )
        for key, warband in warband_lists().items()
        for ready in warband.rosters
    }
