"""A soldier, as it stands in a battle."""

from dataclasses import dataclass

from enfilade.engine.derived import derived
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.profiles import Profile, Weapon
from enfilade.games.star_breach.table.holders import Holder
from enfilade.games.star_breach.table.orders import Order
from enfilade.geometry import Cylinder, Point


@dataclass(frozen=True, slots=True)
class Harm:
    """Wounds that one warband has done to a soldier. Mending does not erase them."""

    seat: int
    wounds: int
    weapon: str = ""


class Soldier(Holder, frozen=True):
    """`orders` and `acted` are this turn's. `ambush` is the last turn in which it lies in wait.

    A living soldier with no `place` has yet to come onto the table, unless it has `departed`.
    """

    id: PieceId
    seat: int
    profile: Profile
    health: int
    weapons: tuple[Weapon, ...]
    place: Point | None = None
    orders: tuple[Order, ...] = ()
    acted: bool = False
    down: bool = False
    ambush: int | None = None
    harm: tuple[Harm, ...] = ()
    spawned: bool = False
    departed: bool = False
    revivals: int = 0

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def alive(self) -> bool:
        return self.health > 0

    @derived
    def in_play(self) -> bool:
        return self.health > 0 and not self.departed

    @property
    def counts(self) -> bool:
        """A model that takes no orders neither holds objectives nor keeps its side alive."""
        return self.in_play and self.profile.order_dice > 0

    @property
    def has_fallen(self) -> bool:
        """Whether it has died, even if it has been recalled since."""
        return self.health <= 0 or self.revivals > 0

    @property
    def hurt(self) -> bool:
        return self.health < self.profile.health

    @derived
    def unspent(self) -> int:
        """How many orders it has yet to take this turn."""
        return self.profile.order_dice - len(self.orders) if self.in_play else 0

    @property
    def at(self) -> Point:
        assert self.place is not None, f"{self.name} is not on the table"
        return self.place

    @derived
    def body(self) -> Cylinder:
        return self.body_at(self.at)

    @property
    def own_rules(self) -> tuple[str, ...]:
        profile = self.profile
        return profile.traits + profile.skills + profile.relics + profile.abilities

    def body_at(self, at: Point) -> Cylinder:
        return Cylinder(at, self.profile.radius, self.profile.height)
