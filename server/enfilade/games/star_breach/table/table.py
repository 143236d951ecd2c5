"""The whole of a battle, at one moment."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.table.markers import Cloud, Token
from enfilade.games.star_breach.table.orders import Declaration, Pile
from enfilade.games.star_breach.table.roll_call import Numbers, RollCall
from enfilade.games.star_breach.table.scene import Scene
from enfilade.games.star_breach.table.soldiers import Soldier
from enfilade.games.star_breach.table.timing import Phase, Time
from enfilade.games.star_breach.table.warbands import Warband
from enfilade.geometry import Terrain
from enfilade_protocol.views import Mark

_OF_THE_SCENE = frozenset({"terrain", "clouds", "turn", "phase"})


@dataclass(frozen=True, slots=True)
class Precedent:
    """The latest order or action, between the tables that it found and left."""

    declaration: Declaration
    before: "Table"
    after: "Table | None" = None
    earlier: "Precedent | None" = None
    """While it is being played, the one before it."""


class Table(Frozen, frozen=True):
    scenario: str = ""
    terrain: Terrain = Terrain(0, 0)
    warbands: tuple[Warband, ...] = ()
    soldiers: tuple[Soldier, ...] = ()
    scenario_rules: tuple[str, ...] = ()
    """What the scenario gives to every warband and every soldier."""
    tokens: tuple[Token, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    marks: tuple[Mark, ...] = ()
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    last_turn: int = 0
    opening_turn: int = 1
    """The first turn that begins with every warband on the table."""
    decided: bool = False
    """Whether the scenario has ended the battle before its time."""
    precedence: tuple[int, ...] = ()
    """The seats by their deployment roll, highest first."""
    bags: tuple[tuple[int, ...], ...] = ()
    """The seats whose dice each bag holds. Each turn starts with the first bag."""
    next_bag: int = 0
    hand: tuple[int, ...] = ()
    """The owners of the dice that are out of the bags, in the order in which they are played."""
    aside: tuple[Pile, ...] = ()
    streak: tuple[int, ...] = ()
    """The latest draws of this turn, as far back as they are all one seat's."""
    first_draws: tuple[int, ...] = ()
    queue: tuple[int, ...] = ()
    """The seats that may still take special actions, the next one first."""
    acting: PieceId | None = None
    precedent: Precedent | None = None
    roll_call: RollCall = RollCall()
    scene: Scene = Scene()
    """These two follow the rest, so change a table only through its methods."""

    @property
    def time(self) -> Time:
        return Time(self.turn, self.phase)

    @property
    def turn_start(self) -> Time:
        return Time(self.turn, Phase.START)

    @property
    def turn_end(self) -> Time:
        return Time(self.turn, Phase.END)

    @property
    def next_turn_end(self) -> Time:
        return Time(self.turn + 1, Phase.END)

    @property
    def arriving(self) -> bool:
        """Whether warbands still arrive with their dice, which no rule may then meddle with."""
        return self.turn < self.opening_turn and len(self.warbands) > 4

    @property
    def standing(self) -> list[Soldier]:
        """The soldiers that are on the table."""
        return self.called(self.roll_call.standing)

    @property
    def contenders(self) -> list[Soldier]:
        """Those on the table who can hold an objective."""
        return [soldier for soldier in self.standing if soldier.counts]

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. With no teams, each seat is alone."""
        sides = dict.fromkeys(warband.side for warband in self.warbands)
        return tuple(tuple(w.seat for w in self.warbands if w.side == side) for side in sides)

    def __getitem__(self, piece: PieceId) -> Soldier:
        return self.soldiers[self.roll_call.numbers[piece]]

    def roster(self, seat: int) -> list[Soldier]:
        return self.called(self.roll_call.rosters[seat])

    def called(self, numbers: Numbers) -> list[Soldier]:
        soldiers = self.soldiers
        return [soldiers[number] for number in numbers]

    def survives(self, seat: int) -> bool:
        """Whether the warband has anybody in play."""
        return any(soldier.in_play for soldier in self.roster(seat))

    def opposed(self, seat: int, other: int) -> bool:
        return self.warbands[seat].side != self.warbands[other].side

    def enemies(self, seat: int) -> list[Soldier]:
        warbands, side = self.warbands, self.warbands[seat].side
        return [other for other in self.standing if warbands[other.seat].side != side]

    def friends(self, soldier: Soldier) -> list[Soldier]:
        """The others of its side that are on the table."""
        warbands, side = self.warbands, self.warbands[soldier.seat].side
        return [s for s in self.standing if warbands[s.seat].side == side and s.id != soldier.id]

    def unspent(self, seat: int) -> int:
        """How many orders the seat has yet to give this turn."""
        return sum([self.soldiers[number].unspent for number in self.roll_call.rosters[seat]])

    def dice_in_bag(self, seat: int) -> int:
        """A bag is not stored: it holds a die for each unspent order that has not been drawn."""
        drawn = self.hand.count(seat)
        for pile in self.aside:
            drawn += pile.dice.count(seat)
        return max(0, self.unspent(seat) - drawn)

    def bag(self, index: int) -> tuple[int, ...]:
        dice: tuple[int, ...] = ()
        for seat in self.bags[index]:
            dice += (seat,) * self.dice_in_bag(seat)
        return dice

    def changed(self, **changes: Any) -> "Table":
        table = replace(self, **changes)
        if "soldiers" in changes or "warbands" in changes:
            return replace(table, roll_call=RollCall(table.soldiers, table.warbands), scene=Scene())
        return table if _OF_THE_SCENE.isdisjoint(changes) else replace(table, scene=Scene())

    def with_soldier(self, piece: PieceId, **changes: Any) -> "Table":
        soldiers, number = list(self.soldiers), self.roll_call.numbers[piece]
        new = soldiers[number] = replace(soldiers[number], **changes)
        if RollCall.holds_for(self.soldiers[number], new):
            scene = Scene() if "place" in changes else self.scene
            return replace(self, soldiers=tuple(soldiers), scene=scene)
        return self.changed(soldiers=tuple(soldiers))

    def with_warband(self, seat: int, **changes: Any) -> "Table":
        warbands = list(self.warbands)
        warbands[seat] = replace(warbands[seat], **changes)
        if "effects" in changes:
            return self.changed(warbands=tuple(warbands))
        return replace(self, warbands=tuple(warbands))
