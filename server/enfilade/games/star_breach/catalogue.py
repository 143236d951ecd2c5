"""The warbands' lists and ready-made rosters, read from TOML."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import Field

from enfilade.games.star_breach.modules import rule_modules
from enfilade.games.star_breach.profiles import Role, Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade_protocol.base import Model, Name
from enfilade_protocol.views import Figure

Item = Annotated[str, Field(max_length=64)]
Items = Annotated[tuple[Item, ...], Field(max_length=8)]

_DATA = files(__package__) / "data"


class Recruit(Model):
    """One line of a roster. Gear that comes with the soldier need not be named."""

    soldier: Item
    name: Name | None = None
    primary: Item | None = None
    secondary: Item | None = None
    grenades: Items = ()
    relics: Items = ()
    skills: Items = ()


class Roster(Model):
    version: Literal[1] = 1
    name: Name
    warband: Item
    soldiers: Annotated[tuple[Recruit, ...], Field(min_length=1, max_length=30)]


class ReadyRoster(Model):
    name: Name
    credits: int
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


class SoldierEntry(Model):
    name: str
    role: Role = "soldier"
    m: int
    i: int
    h: int
    a: int
    cost: int
    unique: bool = False
    mech: bool = False
    figure: Figure | None = None
    rules: tuple[str, ...] = ()
    primary: Allowance = Allowance()
    secondary: Allowance = Allowance()
    grenades: Allowance = Allowance()
    relics: Allowance = Allowance()
    skills: Allowance = Allowance()


class WeaponEntry(Model):
    name: str
    cost: int = 0
    range: int = 0
    rolls: int = 0
    damage: int = 0
    combat: int = 0
    area: bool = False
    grenade: bool = False
    fits: Literal["soldier", "mech", "either"] = "soldier"
    rules: tuple[str, ...] = ()

    def weapon(self) -> Weapon:
        """A grenade is always an unwieldy area weapon."""
        rules = RULES.expand((*self.rules, *(["Unwieldy"] if self.grenade else [])))
        stats = self.range, self.rolls, self.damage, self.combat
        return Weapon(self.name, *stats, self.area or self.grenade, self.grenade, rules)


class RelicEntry(Model):
    """Its rule has its name. With `only`, just those soldiers may take it."""

    name: str
    cost: int
    only: tuple[str, ...] = ()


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

    def named_rules(self) -> list[str]:
        lists = [self.rules, *(entry.rules for entry in self.weapons)]
        lists += [(*entry.rules, *entry.skills.issued) for entry in self.soldiers]
        return [*(rule for rules in lists for rule in rules), *(r.name for r in self.relics)]


@cache
def warband_lists() -> dict[str, WarbandList]:
    """By id, which is the file's name. Raises `ValueError` for a rule that does nothing."""
    rule_modules()
    lists = {
        path.name.removesuffix(".toml"): WarbandList(**tomllib.loads(path.read_text("utf-8")))
        for path in sorted((_DATA / "warbands").iterdir(), key=lambda path: path.name)
    }
    for each in lists.values():
        RULES.expand(each.named_rules())
    return lists


@cache
def alpha_skills() -> tuple[SkillEntry, ...]:
    rule_modules()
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
            Roster(name=ready.name, warband=key, soldiers=ready.soldiers),
        )
        for key, warband in warband_lists().items()
        for ready in warband.rosters
    }
