"""What happens in a match of Infinity, and what each audience hears of it."""

from dataclasses import dataclass, replace

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.table import (
    Army,
    Failure,
    OrderMarker,
    Phase,
    Presence,
    Sketch,
    Table,
    Trooper,
)
from enfilade.geometry import Path, Point, Terrain
from enfilade_protocol.base import Tone
from enfilade_protocol.narration import Heading, Movement, Narration, Remark, Strike


def remark(trooper: Trooper, viewer: Viewer, deed: str, tone: Tone = "plain") -> Remark:
    handle = viewer.handle(trooper.id)
    return Remark(text=f"{trooper.name} {deed}.", seat=trooper.seat, piece=handle, tone=tone)


@dataclass(frozen=True, slots=True)
class Mustered(TableEvent[Table]):
    scenario: Scenario
    terrain: Terrain
    armies: tuple[Army, ...]
    troopers: tuple[Trooper, ...]

    def apply(self, table: Table) -> Table:
        troopers = {trooper.id: trooper for trooper in self.troopers}
        return Table(self.scenario, self.terrain, self.armies, troopers, "initiative")

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Heading(text=self.scenario.title)


@dataclass(frozen=True, slots=True)
class LieutenantNamed(TableEvent[Table]):
    seat: int
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, lieutenant=self.piece, lieutenant_known=False)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        if not viewer.knows(self.seat):
            return None
        text = f"{table[self.piece].true_name} is the Lieutenant."
        return Remark(text=text, seat=self.seat, tone="secret")


@dataclass(frozen=True, slots=True)
class LieutenantDisclosed(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_army(table[self.piece].seat, lieutenant_known=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "proves to be the Lieutenant", "warning")


@dataclass(frozen=True, slots=True)
class InitiativeSettled(TableEvent[Table]):
    """`edges` is by seat, and `to_deploy` has one entry for each step of the Deployment Phase."""

    first_player: int
    edges: tuple[int, ...]
    to_deploy: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        for seat, edge in enumerate(self.edges):
            table = table.with_army(seat, edge=edge)
        phase: Phase = "deployment" if self.to_deploy else "tactical"
        return replace(table, phase=phase, first_player=self.first_player, to_deploy=self.to_deploy)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        first = viewer.player(self.first_player)
        return Heading(text=f"Deployment: {first} will have the first turn")


@dataclass(frozen=True, slots=True)
class SetDown(TableEvent[Table]):
    """A trooper is deployed, or leaves Hidden Deployment."""

    piece: PieceId
    at: Point
    facing: int
    presence: Presence
    guise: str
    tag: str

    def apply(self, table: Table) -> Table:
        place = {"at": self.at, "facing": self.facing}
        return table.with_trooper(
            self.piece, presence=self.presence, guise=self.guise, tag=self.tag, **place
        )


@dataclass(frozen=True, slots=True)
class Deployed(TableEvent[Table]):
    """One step of the Deployment Phase is over."""

    seat: int

    def apply(self, table: Table) -> Table:
        rest = table.to_deploy[1:]
        table = replace(table, to_deploy=rest, phase="deployment" if rest else "tactical")
        return table.with_army(self.seat, deployed=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        deed = "deploys" if self.seat in table.to_deploy else "has finished deploying"
        return Remark(text=f"{viewer.player(self.seat)} {deed}.", seat=self.seat)


@dataclass(frozen=True, slots=True)
class TurnBegan(TableEvent[Table]):
    seat: int
    orders: tuple[OrderMarker, ...]
    loss_of_lieutenant: bool

    def apply(self, table: Table) -> Table:
        return replace(table, phase="orders").with_army(
            self.seat,
            counted=self.orders,
            orders=self.orders,
            loss_of_lieutenant=self.loss_of_lieutenant,
        )

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        plight = ", in Loss of Lieutenant" if self.loss_of_lieutenant else ""
        text = f"Round {table.round}: {viewer.player(self.seat)}'s turn{plight}"
        return Heading(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class TurnEnded(TableEvent[Table]):
    seat: int

    def apply(self, table: Table) -> Table:
        table = replace(table, phase="tactical", turns_played=table.turns_played + 1, failures=())
        return table.with_army(self.seat, counted=(), orders=(), loss_of_lieutenant=False)


@dataclass(frozen=True, slots=True)
class OrderSpent(TableEvent[Table]):
    piece: PieceId
    marker: OrderMarker

    def apply(self, table: Table) -> Table:
        seat = table[self.piece].seat
        orders = list(table.armies[seat].orders)
        orders.remove(self.marker)
        table = replace(table, acting=(*table.acting, self.piece))
        return table.with_army(seat, orders=tuple(orders))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        which = "a Regular" if self.marker.kind == "Regular" else f"its {self.marker.kind}"
        return remark(table[self.piece], viewer, f"spends {which} Order")


@dataclass(frozen=True, slots=True)
class OrderEnded(TableEvent[Table]):
    def apply(self, table: Table) -> Table:
        return replace(table, acting=(), sketches=(), unmasked=())


@dataclass(frozen=True, slots=True)
class Declared(TableEvent[Table]):
    piece: PieceId
    text: str
    aro: bool
    sketches: tuple[Sketch, ...]

    def apply(self, table: Table) -> Table:
        return replace(table, sketches=table.sketches + self.sketches)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        verb = "reacts with" if self.aro else "declares"
        return remark(table[self.piece], viewer, f"{verb} {self.text}")


@dataclass(frozen=True, slots=True)
class Moved(TableEvent[Table]):
    piece: PieceId
    path: Path
    facing: int

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, at=self.path[-1], facing=self.facing)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        if len(self.path) == 1:
            return None
        mover, handle = table[self.piece], viewer.handle(self.piece)
        return Movement(text=f"{mover.name} moves.", seat=mover.seat, piece=handle, path=self.path)


@dataclass(frozen=True, slots=True)
class Turned(TableEvent[Table]):
    piece: PieceId
    facing: int

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, facing=self.facing)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "turns to face the enemy")


@dataclass(frozen=True, slots=True)
class Revealed(TableEvent[Table]):
    piece: PieceId
    facing: int
    was: str

    def apply(self, table: Table) -> Table:
        table = replace(table, unmasked=(*table.unmasked, self.piece))
        return table.with_trooper(self.piece, presence="model", guise="", facing=self.facing)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, f"is revealed in place of {self.was}", "warning")


@dataclass(frozen=True, slots=True)
class Concealed(TableEvent[Table]):
    piece: PieceId
    guise: str

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="marker", guise=self.guise)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "takes the model's place")


@dataclass(frozen=True, slots=True)
class Failed(TableEvent[Table]):
    failure: Failure

    def apply(self, table: Table) -> Table:
        return replace(table, failures=(*table.failures, self.failure))


@dataclass(frozen=True, slots=True)
class Attacked(TableEvent[Table]):
    piece: PieceId
    target: PieceId
    origin: Point
    aim: Point

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        attacker = table[self.piece]
        text = f"{attacker.name} attacks {table[self.target].name}."
        return Strike(text=text, seat=attacker.seat, origin=self.origin, target=self.aim)


@dataclass(frozen=True, slots=True)
class Wounded(TableEvent[Table]):
    piece: PieceId
    wounds_lost: int
    prone: bool

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, wounds_lost=self.wounds_lost, prone=self.prone)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        trooper = table[self.piece]
        left = trooper.profile.w - self.wounds_lost
        deed = f"is wounded, and has W {left} left" if left else "falls Unconscious"
        return remark(trooper, viewer, deed, "bad")


@dataclass(frozen=True, slots=True)
class Killed(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="dead", guise="", states=())

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "is Dead, and is removed from play", "bad")
