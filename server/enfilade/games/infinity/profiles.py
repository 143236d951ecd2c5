"""Troop profiles and weapons, as a match's log carries them."""

from functools import lru_cache
from typing import Literal

from enfilade.engine.derived import derived
from enfilade.engine.state import Frozen
from enfilade.geometry import INCH, MM, TOLERANCE

TroopType = Literal["LI", "MI", "HI", "SK", "WB", "REM", "TAG"]
Training = Literal["Regular", "Irregular"]
Fury = Literal["Not Impetuous", "Frenzy", "Impetuous", "Extremely Impetuous"]
TemplateName = Literal["Circular", "Small Teardrop", "Large Teardrop"]
BracketKind = Literal[
    "MOD", "Burst", "Special Die", "ReRoll", "Ammunition", "Attribute", "PS", "ECM", "Level"
]

SILHOUETTES = {
    0: (25, 3),
    1: (25, 25),
    2: (25, 40),
    3: (40, 32),
    4: (55, 32),
    5: (40, 45),
    6: (40, 55),
    7: (55, 67),
    8: (70, 70),
}
"""The width of the base and the height, in millimetres."""


class Band(Frozen, frozen=True):
    """A Range: its upper limit in inches, and its MOD."""

    limit: int
    mod: int


def band_at(bands: tuple[Band, ...], distance: int) -> Band | None:
    for band in bands:
        if distance <= band.limit * INCH + TOLERANCE:
            return band
    return None


class Mode(Frozen, frozen=True):
    """One way to use a weapon. With `adds_ph` or `adds_wip`, that Attribute is added to `damage`.

    With no `ammunition` it fires Normal. A Disposable weapon has `uses`, which all the modes of
    that `weapon` share.
    """

    name: str
    damage: int = 0
    burst: int = 1
    ranges: tuple[Band, ...] = ()
    adds_ph: bool = False
    adds_wip: bool = False
    ammunition: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    direct_template: TemplateName | None = None
    impact_template: TemplateName | None = None
    uses: int = 0
    weapon: str = ""

    @property
    def rules(self) -> tuple[str, ...]:
        return self.ammunition + self.traits

    def loaded_with(self, *ammunition: str) -> "Mode":
        """With more ammunition, on top of its own."""
        return self.changed(ammunition=(*dict.fromkeys((self.ammunition or ("N",)) + ammunition),))


class Weapon(Frozen, frozen=True):
    name: str
    modes: tuple[Mode, ...]
    copies: int = 1


class Bracket(Frozen, frozen=True):
    """One note in brackets after a skill, a weapon or a piece of equipment, which is its `subject`.

    `word` is the ammunition, the Attribute, or what an ECM works against.
    """

    subject: str
    kind: BracketKind
    value: int = 0
    word: str = ""


class Profile(Frozen, frozen=True, dict=True, cache_hash=True):
    """`skills` and `equipment` are as printed, and `rules` has both with all that they grant.

    `alternate` is its other form, its Operator or its Pilot. `loot` names what it has scavenged.
    The rest is blank by default, which is how a marker looks to its enemies.
    """

    name: str
    type: TroopType = "LI"
    training: Training = "Regular"
    fury: Fury = "Not Impetuous"
    mov: tuple[int, int] = (0, 0)
    cc: int = 0
    bs: int = 0
    ph: int = 0
    wip: int = 0
    arm: int = 0
    bts: int = 0
    w: int = 1
    s: int = 2
    skills: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    cube: bool = False
    hackable: bool = False
    structure: bool = False
    weapons: tuple[Weapon, ...] = ()
    may_lead: bool = False
    cost: int = 0
    half_swc: int = 0
    brackets: tuple[Bracket, ...] = ()
    alternate: "Profile | None" = None
    loot: str = ""

    @derived
    def radius(self) -> int:
        return SILHOUETTES[self.s][0] * MM // 2

    @derived
    def height(self) -> int:
        return SILHOUETTES[self.s][1] * MM

    @property
    def is_machine(self) -> bool:
        """Whether `w` is Structure rather than Wounds. Machines never fall Prone."""
        return self.structure or self.type in ("REM", "TAG")

    @property
    def w_label(self) -> str:
        return "STR" if self.is_machine else "W"

    @derived
    def unpriced(self) -> "Profile":
        return self.changed(cost=0, half_swc=0, may_lead=False)

    @derived
    def modes(self) -> tuple[Mode, ...]:
        return tuple(mode for weapon in self.weapons for mode in weapon.modes)

    def damage_with(self, mode: Mode) -> int:
        return mode.damage + self.ph * mode.adds_ph + self.wip * mode.adds_wip

    def copies_of(self, mode: Mode) -> int:
        return next((weapon.copies for weapon in self.weapons if weapon.name == mode.weapon), 1)

    def penalty(self, rule: str, usual: int) -> int:
        """The MOD that an Automatic rule puts on enemies, as in "Mimetism (-6)"."""
        return next((b.value for b in self.brackets if (b.subject, b.kind) == (rule, "MOD")), usual)

    def is_limited_to(self, level: str) -> bool:
        """Whether a Level was listed in brackets, and so brings none of those below it."""
        return Bracket(level, "Level") in self.brackets


@lru_cache(maxsize=2048)
def shared(profile: Profile) -> Profile:
    """One object for all the matches that field this profile, with all that is derived from it."""
    return profile
