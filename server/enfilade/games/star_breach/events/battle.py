"""Events of the battle as a whole: setting up, phases and order dice."""

from dataclasses import dataclass
from typing import TypeVar

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.star_breach.table import (
    Holder,
    Luck,
    Objective,
    Phase,
    Pile,
    Soldier,
    Table,
    Time,
    Token,
    Warband,
    Zone,
)
from enfilade.geometry import Point, Terrain
from enfilade_protocol.narration import Heading, Narration, Remark
from enfilade_protocol.views import Mark, ScoreLine

H = TypeVar("H", bound=Holder)


@dataclass(frozen=True, slots=True)
class Mustered(TableEvent[Table]):
    scenario: str
    terrain: Terrain
    warbands: tuple[Warband, ...]
    soldiers: tuple[Soldier, ...]
    last_turn: int
    opening_turn: int
    scenario_rules: tuple[str, ...] = ()

    def apply(self, table: Table) -> Table:
        return Table().changed(
            scenario=self.scenario,
            terrain=self.terrain,
            warbands=self.warbands,
            soldiers=self.soldiers,
            scenario_rules=self.scenario_rules,
            last_turn=self.last_turn,
            opening_turn=self.opening_turn,
        )


@dataclass(frozen=True, slots=True)
class PrecedenceRolled(TableEvent[Table]):
    seats: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(precedence=self.seats)


@dataclass(frozen=True, slots=True)
class ZoneChosen(TableEvent[Table]):
    seat: int
    zone: Zone

    def apply(self, table: Table) -> Table:
        return table.with_warband(self.seat, zone=self.zone)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} takes the {self.zone.name.lower()}."
        return Remark(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class Deployed(TableEvent[Table]):
    seat: int
    places: tuple[tuple[PieceId, Point], ...]

    def apply(self, table: Table) -> Table:
        for piece, place in self.places:
            table = table.with_soldier(piece, place=place)
        return table.with_warband(self.seat, deployed=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        text = f"{viewer.player(self.seat)} deploys {table.warbands[self.seat].name}."
        return Remark(text=text, seat=self.seat) if self.places else None


@dataclass(frozen=True, slots=True)
class ObjectiveSet(TableEvent[Table]):
    """Nobody is told: the secret roll that it follows tells its owner."""

    seat: int
    objective: Objective

    def apply(self, table: Table) -> Table:
        return table.with_warband(self.seat, objective=self.objective)


@dataclass(frozen=True, slots=True)
class TokenSet(TableEvent[Table]):
    """A token is placed, or takes the place of the one with its id."""

    token: Token

    def apply(self, table: Table) -> Table:
        others = (token for token in table.tokens if token.id != self.token.id)
        return table.changed(tokens=(*others, self.token))


@dataclass(frozen=True, slots=True)
class Awarded(TableEvent[Table]):
    """The scenario pays a warband, for good."""

    seat: int
    label: str
    points: int

    def apply(self, table: Table) -> Table:
        awards = *table.warbands[self.seat].awards, ScoreLine(label=self.label, points=self.points)
        return table.with_warband(self.seat, awards=awards)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{self.label}: {self.points} points to {viewer.player(self.seat)}."
        return Remark(text=text, seat=self.seat, tone="good")


@dataclass(frozen=True, slots=True)
class LuckTallied(TableEvent[Table]):
    seat: int
    luck: Luck

    def apply(self, table: Table) -> Table:
        return table.with_warband(self.seat, luck=self.luck)


@dataclass(frozen=True, slots=True)
class Decided(TableEvent[Table]):
    """The battle ends as soon as the order in hand is over."""

    reason: str

    def apply(self, table: Table) -> Table:
        return table.changed(decided=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=self.reason, tone="warning")


@dataclass(frozen=True, slots=True)
class BagsFilled(TableEvent[Table]):
    bags: tuple[tuple[int, ...], ...]

    def apply(self, table: Table) -> Table:
        return table.changed(bags=self.bags)


@dataclass(frozen=True, slots=True)
class TurnBegan(TableEvent[Table]):
    """The dice go back into the bags. Only those still `waiting` in Ambush stay Down."""

    turn: int
    waiting: tuple[PieceId, ...] = ()

    def apply(self, table: Table) -> Table:
        for each in table.soldiers:
            if each.orders or each.acted:
                table = table.with_soldier(each.id, orders=(), acted=False)
            if (each.down or each.ambush is not None) and each.id not in self.waiting:
                table = table.with_soldier(each.id, down=False, ambush=None)
        table = table.changed(next_bag=0, streak=(), first_draws=())
        return _at_time(table, Time(self.turn, Phase.START))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Heading(text=f"Turn {self.turn}")


@dataclass(frozen=True, slots=True)
class PhaseBegan(TableEvent[Table]):
    phase: Phase

    def apply(self, table: Table) -> Table:
        return _at_time(table, Time(table.turn, self.phase))

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        special = self.phase is Phase.SPECIAL
        return Heading(text=f"Turn {table.turn}: special actions") if special else None


@dataclass(frozen=True, slots=True)
class DieDrawn(TableEvent[Table]):
    """A die leaves its bag for the hand. The streak and the next bag are as it leaves them."""

    seat: int
    streak: tuple[int, ...]
    next_bag: int

    def apply(self, table: Table) -> Table:
        return table.changed(
            hand=(*table.hand, self.seat),
            streak=self.streak,
            next_bag=self.next_bag,
            first_draws=tuple(dict.fromkeys((*table.first_draws, self.seat))),
        )


@dataclass(frozen=True, slots=True)
class HandSet(TableEvent[Table]):
    """Dice leave the hand, or are rearranged in it."""

    hand: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(hand=self.hand)


@dataclass(frozen=True, slots=True)
class AsideSet(TableEvent[Table]):
    aside: tuple[Pile, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(aside=self.aside)


@dataclass(frozen=True, slots=True)
class QueueSet(TableEvent[Table]):
    queue: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(queue=self.queue)


@dataclass(frozen=True, slots=True)
class Spotlit(TableEvent[Table]):
    """Who is acting, and what has been declared but not yet resolved."""

    acting: PieceId | None = None
    marks: tuple[Mark, ...] = ()

    def apply(self, table: Table) -> Table:
        return table.changed(acting=self.acting, marks=self.marks)


def _at_time(table: Table, time: Time) -> Table:
    soldiers = tuple([_unlapsed(soldier, time) for soldier in table.soldiers])
    warbands = tuple([_unlapsed(warband, time) for warband in table.warbands])
    if (soldiers, warbands) != (table.soldiers, table.warbands):
        table = table.changed(soldiers=soldiers, warbands=warbands)
    clouds = tuple(cloud for cloud in table.clouds if cloud.until >= time)
    return table.changed(turn=time.turn, phase=time.phase, clouds=clouds)


def _unlapsed(holder: H, time: Time) -> H:
    effects = tuple([each for each in holder.effects if each.until is None or each.until >= time])
    return holder if effects == holder.effects else holder.changed(effects=effects)
