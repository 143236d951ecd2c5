"""Events that befall one soldier."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.star_breach.profiles import Profile, Weapon
from enfilade.games.star_breach.table import Effect, Harm, Holder, Order, Table, Use
from enfilade.geometry import Path, Point
from enfilade_protocol.base import Tone
from enfilade_protocol.narration import Movement, Narration, Remark, Strike


@dataclass(frozen=True, slots=True)
class SoldierEvent(TableEvent[Table]):
    soldier: PieceId

    def remark(self, table: Table, viewer: Viewer, text: str, tone: Tone = "plain") -> Remark:
        """A line that starts with the soldier's name."""
        soldier = table[self.soldier]
        piece = viewer.handle(soldier.id)
        return Remark(text=f"{soldier.name} {text}", seat=soldier.seat, piece=piece, tone=tone)


@dataclass(frozen=True, slots=True)
class Did(SoldierEvent):
    """Changes nothing, but tells what a soldier does: `text` follows its name."""

    text: str
    tone: Tone = "plain"

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return self.remark(table, viewer, self.text, self.tone)


@dataclass(frozen=True, slots=True)
class OrderGiven(SoldierEvent):
    """The soldier takes an order die."""

    order: Order

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, orders=(*table[self.soldier].orders, self.order))


@dataclass(frozen=True, slots=True)
class OrdersSet(SoldierEvent):
    """What the soldier counts as having done this turn."""

    orders: tuple[Order, ...]
    acted: bool

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, orders=self.orders, acted=self.acted)


@dataclass(frozen=True, slots=True)
class ActionTaken(SoldierEvent):
    order: Order

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, acted=True)


@dataclass(frozen=True, slots=True)
class PostureChanged(SoldierEvent):
    down: bool
    ambush: int | None = None

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, down=self.down, ambush=self.ambush)


@dataclass(frozen=True, slots=True)
class Moved(SoldierEvent):
    path: Path
    text: str

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, place=self.path[-1])

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        soldier = table[self.soldier]
        text, piece = f"{soldier.name} {self.text}", viewer.handle(soldier.id)
        return Movement(text=text, seat=soldier.seat, piece=piece, path=self.path)


@dataclass(frozen=True, slots=True)
class Placed(SoldierEvent):
    """The soldier is set down without crossing the table, or is taken off it alive."""

    at: Point | None
    text: str

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, place=self.at)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return self.remark(table, viewer, self.text)


@dataclass(frozen=True, slots=True)
class Struck(SoldierEvent):
    """The soldier shoots or strikes at a point."""

    target: Point
    text: str

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        soldier = table[self.soldier]
        text = f"{soldier.name} {self.text}"
        return Strike(text=text, seat=soldier.seat, origin=soldier.at, target=self.target)


@dataclass(frozen=True, slots=True)
class WeaponsChanged(SoldierEvent):
    weapons: tuple[Weapon, ...]

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, weapons=self.weapons)


@dataclass(frozen=True, slots=True)
class ProfileChanged(SoldierEvent):
    profile: Profile
    health: int

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, profile=self.profile, health=self.health)


@dataclass(frozen=True, slots=True)
class Wounded(SoldierEvent):
    """`by` is the seat that did it, if any did, and `cause` explains the sum."""

    wounds: int
    health: int
    by: int | None
    cause: str
    weapon: str = ""

    def apply(self, table: Table) -> Table:
        fresh = () if self.by is None else (Harm(self.by, self.wounds, self.weapon),)
        harm = *table[self.soldier].harm, *fresh
        return table.with_soldier(self.soldier, health=self.health, harm=harm)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"loses {self.wounds} health ({self.cause}) and has {self.health} left."
        return self.remark(table, viewer, text, "bad")


@dataclass(frozen=True, slots=True)
class Mended(SoldierEvent):
    regained: int
    health: int

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, health=self.health)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"regains {self.regained} health and has {self.health}."
        return self.remark(table, viewer, text, "good")


@dataclass(frozen=True, slots=True)
class Killed(SoldierEvent):
    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, place=None, down=False, ambush=None, effects=())

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"is eliminated: {table[self.soldier].profile.bounty} points to its opponents."
        return self.remark(table, viewer, text, "bad")


@dataclass(frozen=True, slots=True)
class Affected(TableEvent[Table]):
    """An effect falls on a soldier or, given a seat, on a warband."""

    holder: PieceId | int
    effect: Effect

    def apply(self, table: Table) -> Table:
        if isinstance(self.holder, int):
            effects = table.warbands[self.holder].effects
            return table.with_warband(self.holder, effects=(*effects, self.effect))
        return table.with_soldier(self.holder, effects=(*table[self.holder].effects, self.effect))


@dataclass(frozen=True, slots=True)
class Lifted(TableEvent[Table]):
    """Every effect of this name leaves a soldier or, given a seat, a warband."""

    holder: PieceId | int
    rule: str

    def apply(self, table: Table) -> Table:
        if isinstance(self.holder, int):
            return table.with_warband(self.holder, effects=self._rest(table.warbands[self.holder]))
        return table.with_soldier(self.holder, effects=self._rest(table[self.holder]))

    def _rest(self, holder: Holder) -> tuple[Effect, ...]:
        return tuple(effect for effect in holder.effects if effect.rule != self.rule)


@dataclass(frozen=True, slots=True)
class Used(TableEvent[Table]):
    """A soldier or, given a seat, a warband uses a limited rule once."""

    holder: PieceId | int
    rule: str

    def apply(self, table: Table) -> Table:
        use = Use(self.rule, table.time)
        if isinstance(self.holder, int):
            return table.with_warband(self.holder, uses=(*table.warbands[self.holder].uses, use))
        return table.with_soldier(self.holder, uses=(*table[self.holder].uses, use))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        if isinstance(self.holder, int):
            return Remark(text=f"{viewer.player(self.holder)} uses {self.rule}.", seat=self.holder)
        return Did(self.holder, f"uses {self.rule}.").narrate(table, viewer)
