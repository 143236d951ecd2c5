"""What troopers declare and do in an Order."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.table import Failure, Sketch, Table
from enfilade.games.infinity.trooper import Presence
from enfilade.geometry import Path, Point
from enfilade_protocol.narration import Movement, Narration


@dataclass(frozen=True, slots=True)
class SetDown(TableEvent[Table]):
    """A trooper is deployed, or leaves Hidden Deployment."""

    piece: PieceId
    at: Point
    facing: int
    presence: Presence
    guise: str
    tag: str
    prone: bool = False

    def apply(self, table: Table) -> Table:
        place = {"at": self.at, "facing": self.facing, "prone": self.prone}
        return table.with_trooper(
            self.piece, presence=self.presence, guise=self.guise, tag=self.tag, **place
        )


@dataclass(frozen=True, slots=True)
class OrderEnded(TableEvent[Table]):
    def apply(self, table: Table) -> Table:
        for trooper in table.troopers.values():
            if trooper.granted:
                table = table.with_trooper(trooper.id, granted=())
        return table.changed(acting=(), sketches=(), unmasked=())


@dataclass(frozen=True, slots=True)
class Declared(TableEvent[Table]):
    piece: PieceId
    text: str
    aro: bool
    sketches: tuple[Sketch, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(sketches=table.sketches + self.sketches)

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
class Posed(TableEvent[Table]):
    piece: PieceId
    prone: bool

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, prone=self.prone)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "goes Prone" if self.prone else "stands up")


@dataclass(frozen=True, slots=True)
class Revealed(TableEvent[Table]):
    piece: PieceId
    facing: int
    was: str

    def apply(self, table: Table) -> Table:
        table = table.changed(unmasked=(*table.unmasked, self.piece))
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
        return remark(table[self.piece], viewer, "takes its place")


@dataclass(frozen=True, slots=True)
class Failed(TableEvent[Table]):
    failure: Failure

    def apply(self, table: Table) -> Table:
        return table.changed(failures=(*table.failures, self.failure))
