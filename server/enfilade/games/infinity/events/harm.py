"""Attacks, and what they do to their victims."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.table import Table
from enfilade.geometry import Point
from enfilade_protocol.narration import Narration, Strike


@dataclass(frozen=True, slots=True)
class Attacked(TableEvent[Table]):
    piece: PieceId
    target: PieceId
    origin: Point
    aim: Point

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        attacker, target = table[self.piece], table[self.target]
        whose = f"{viewer.player(target.seat)}’s " if target.name == attacker.name else ""
        text = f"{attacker.name} attacks {whose}{target.name}."
        return Strike(text=text, seat=attacker.seat, origin=self.origin, target=self.aim)


@dataclass(frozen=True, slots=True)
class ShotAtSpot(TableEvent[Table]):
    piece: PieceId
    weapon: str
    origin: Point
    aim: Point

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        shooter = table[self.piece]
        text = f"{shooter.name} uses {self.weapon}."
        return Strike(text=text, seat=shooter.seat, origin=self.origin, target=self.aim)


@dataclass(frozen=True, slots=True)
class Wounded(TableEvent[Table]):
    """With `fights_on`, it does not fall even if it has nothing left."""

    piece: PieceId
    wounds_lost: int
    prone: bool
    fights_on: bool = False

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, wounds_lost=self.wounds_lost, prone=self.prone)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        trooper = table[self.piece]
        left = trooper.profile.w - self.wounds_lost
        if left > 0 or self.fights_on:
            deed = f"is wounded, and has {trooper.profile.w_label} {max(0, left)} left"
        else:
            deed = "falls Unconscious" if left == 0 else "is Unconscious, and close to death"
        return remark(trooper, viewer, deed, "bad")


@dataclass(frozen=True, slots=True)
class Killed(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="dead", guise="", states=())

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "is Dead, and is removed from play", "bad")


@dataclass(frozen=True, slots=True)
class Refitted(TableEvent[Table]):
    """A trooper's profile changes. While it is concealed, only its player hears the `deed`."""

    piece: PieceId
    profile: Profile
    wounds_lost: int
    deed: str = ""

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, profile=self.profile, wounds_lost=self.wounds_lost)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        trooper = table[self.piece]
        if not self.deed or (trooper.concealed and not viewer.knows(trooper.seat)):
            return None
        return remark(trooper, viewer, self.deed, "secret" if trooper.concealed else "plain")
