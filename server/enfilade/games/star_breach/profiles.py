"""A soldier as it is fielded. The log holds these, so a match needs no catalogue."""

from dataclasses import dataclass
from typing import Literal

from enfilade.engine.state import Frozen
from enfilade.geometry import inches
from enfilade_protocol.views import Figure

Role = Literal["alpha", "soldier", "specialist"]


class Stats(Frozen, frozen=True):
    """Movement in inches, initiative and armour; or a change to them."""

    move: int = 0
    initiative: int = 0
    armour: int = 0


class Weapon(Frozen, frozen=True):
    """A melee weapon has no `range`. `combat` modifies close combat rolls."""

    name: str
    range: int = 0
    rolls: int = 0
    damage: int = 0
    combat: int = 0
    area: bool = False
    grenade: bool = False
    rules: tuple[str, ...] = ()

    @property
    def reach(self) -> int:
        return inches(self.range)

    @property
    def shoots(self) -> bool:
        """Some ranged weapons make no attack, and have another use by a rule of their own."""
        return bool(self.rolls or self.area)


@dataclass(frozen=True, slots=True)
class Profile:
    """`kind` is its entry in the warband's list, and `bounty` what its death scores.

    `weapons` are the primary, the secondary, any third and each grenade. `traits` are the rules
    that come with its warband and its entry.
    """

    name: str
    kind: str
    role: Role
    mech: bool
    stats: Stats
    health: int
    cost: int
    bounty: int
    figure: Figure
    radius: int
    height: int
    weapons: tuple[Weapon, ...]
    traits: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    relics: tuple[str, ...] = ()
    order_dice: int = 1
    abilities: tuple[str, ...] = ()
