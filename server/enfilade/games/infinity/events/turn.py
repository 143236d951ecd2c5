"""Mustering, deployment and the turns: what happens between Orders."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import Army, OrderMarker, Phase, Secrets, without
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.profiles import shared
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Terrain
from enfilade_protocol.narration import Heading, Narration, Remark


@dataclass(frozen=True, slots=True)
class Mustered(TableEvent[Table]):
    scenario: Scenario
    terrain: Terrain
    armies: tuple[Army, ...]
    troopers: tuple[Trooper, ...]

    def apply(self, table: Table) -> Table:
        table = Table(self.scenario, self.terrain, self.armies, phase="initiative")
        return table.with_pieces(*(t.changed(profile=shared(t.profile)) for t in self.troopers))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Heading(text=self.scenario.title)


@dataclass(frozen=True, slots=True)
class LieutenantNamed(TableEvent[Table]):
    """If it is `unnoticed`, the enemy goes on believing in the last one."""

    seat: int
    piece: PieceId
    unnoticed: bool = False

    def apply(self, table: Table) -> Table:
        disclosed = table.armies[self.seat].disclosed if self.unnoticed else None
        return table.with_army(self.seat, lieutenant=self.piece, disclosed=disclosed)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        if not viewer.knows(self.seat):
            return None
        text = f"{table[self.piece].true_name} is the Lieutenant."
        return Remark(text=text, seat=self.seat, tone="secret")


@dataclass(frozen=True, slots=True)
class LieutenantDisclosed(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_army(table[self.piece].seat, disclosed=self.piece)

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
        return table.changed(phase=phase, first_player=self.first_player, to_deploy=self.to_deploy)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        first = viewer.player(self.first_player)
        return Heading(text=f"Deployment: {first} will have the first turn")


@dataclass(frozen=True, slots=True)
class Deployed(TableEvent[Table]):
    """One step of the Deployment Phase is over."""

    seat: int

    def apply(self, table: Table) -> Table:
        rest = table.to_deploy[1:]
        table = table.changed(to_deploy=rest, phase="deployment" if rest else "tactical")
        return table.with_army(self.seat, deployed=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        deed = "deploys" if self.seat in table.to_deploy else "has finished deploying"
        return Remark(text=f"{viewer.player(self.seat)} {deed}.", seat=self.seat)


@dataclass(frozen=True, slots=True)
class TurnBegan(TableEvent[Table]):
    seat: int

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"Round {table.round}: {viewer.player(self.seat)}'s turn"
        return Heading(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class CommandLost(TableEvent[Table]):
    seat: int

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, loss_of_lieutenant=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} is in Loss of Lieutenant."
        return Remark(text=text, seat=self.seat, tone="bad")


@dataclass(frozen=True, slots=True)
class OrdersCounted(TableEvent[Table]):
    seat: int
    orders: tuple[OrderMarker, ...]

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, counted=self.orders, orders=self.orders)


@dataclass(frozen=True, slots=True)
class TacticalPhaseEnded(TableEvent[Table]):
    """A marker that was revealed in it begins the first Order as a model."""

    def apply(self, table: Table) -> Table:
        return table.changed(phase="orders", unmasked=())


@dataclass(frozen=True, slots=True)
class OrdersRemoved(TableEvent[Table]):
    """Orders leave the table without activating anyone."""

    seat: int
    markers: tuple[OrderMarker, ...]

    def apply(self, table: Table) -> Table:
        orders = without(table.armies[self.seat].orders, *self.markers)
        return table.with_army(self.seat, orders=orders)


@dataclass(frozen=True, slots=True)
class OrderSpent(TableEvent[Table]):
    piece: PieceId
    marker: OrderMarker

    def apply(self, table: Table) -> Table:
        seat = table[self.piece].seat
        table = table.changed(acting=(*table.acting, self.piece))
        return table.with_army(seat, orders=without(table.armies[seat].orders, self.marker))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        which = "a Regular" if self.marker.kind == "Regular" else f"its {self.marker.kind}"
        return remark(table[self.piece], viewer, f"spends {which} Order")


@dataclass(frozen=True, slots=True)
class TokenSpent(TableEvent[Table]):
    """`purpose` completes "spends a Command Token to ...", and everyone hears it."""

    seat: int
    purpose: str

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, command_tokens=table.armies[self.seat].command_tokens - 1)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} spends a Command Token to {self.purpose}."
        return Remark(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class TurnEnded(TableEvent[Table]):
    seat: int

    def apply(self, table: Table) -> Table:
        table = table.changed(phase="tactical", turns_played=table.turns_played + 1, failures=())
        return table.with_army(
            self.seat, counted=(), orders=(), loss_of_lieutenant=False, tokens_frozen=0
        )


@dataclass(frozen=True, slots=True)
class OrderTransformed(TableEvent[Table]):
    seat: int
    old: OrderMarker
    new: OrderMarker

    def apply(self, table: Table) -> Table:
        army = table.armies[self.seat]
        counted, orders = (
            (*without(each, self.old), self.new) for each in (army.counted, army.orders)
        )
        return table.with_army(self.seat, counted=counted, orders=orders)


@dataclass(frozen=True, slots=True)
class WrittenDown(TableEvent[Table]):
    """An army's secrets, as they now stand. Only its player hears the `note`."""

    seat: int
    secrets: Secrets
    note: str = ""

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, secrets=self.secrets)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        heard = self.note and viewer.knows(self.seat)
        return Remark(text=self.note, seat=self.seat, tone="secret") if heard else None


@dataclass(frozen=True, slots=True)
class Defeated(TableEvent[Table]):
    """The game ends with this turn, on account of this army."""

    seat: int
    reason: str

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, defeated=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=self.reason, seat=self.seat, tone="bad")
