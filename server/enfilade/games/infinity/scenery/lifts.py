"""Lifts: Elevators and Hoists, which carry what is inside them as the Order ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.events.scenery import ItemsPlaced
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.compartments import put_out, takes
from enfilade.games.infinity.scenery.floor_plans import floor_of, middle, roofs
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.activate import ACTIVATE, WORKS
from enfilade.games.infinity.structures import ITEMS, Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import MM, nearest_standing_place

LIFTS = RULES.define("Lifts", "Each building has a lift between its floor and its roof.")
_KINDS = (("Elevator", 20 * MM), ("Hoist", 40 * MM))


@dataclass(frozen=True)
class Ride(Declaration):
    number: int
    level: int

    def describe(self, table: Table) -> str:
        return f"{ACTIVATE.name}: {table.scenery[self.number].name} to level {self.level + 1}"


@LIFTS.on(TABLE_SET)
def _install(table: Table, match: Match[Table]) -> None:
    lifts = []
    for count, (building, roof) in enumerate(roofs(table.terrain).items()):
        kind, radius = _KINDS[count // 2 % len(_KINDS)]
        stops = tuple(middle([roof], z) for z in (floor_of(table.terrain, building), roof.top))
        lifts.append(Item(ITEMS[kind], stops, radius=radius, label=f"{kind} {count + 1}"))
    match.emit(ItemsPlaced(tuple(lifts)))


@LIFTS.on(WORKS)
def _offer(table: Table, user: tuple[Scene, Trooper]) -> Iterator[Option[Declaration]]:
    trooper = user[1]
    for number, lift in enumerate(table.scenery):
        if lift.places[1:] and lift.works and lift.is_touched_by(trooper.body):
            for level in range(len(lift.places)):
                ride = Ride(ACTIVATE, trooper.id, number, level)
                hint = "All that is inside it arrives there as the Order ends."
                yield plain_option(ride.describe(table), "support", ride, hint=hint)


@LIFTS.on(ORDER_CONCLUDES)
def _run(_: Table, conclusion: Conclusion) -> None:
    match = conclusion.match
    rides = [each for each in conclusion.order.declarations if isinstance(each, Ride)]
    for number in dict.fromkeys(ride.number for ride in rides):
        lift = match.table.scenery[number]
        level, *others = dict.fromkeys(ride.level for ride in rides if ride.number == number)
        goal = lift.places[level]
        inside = [each for each in match.table.standing if lift.encloses(each.body)]
        riders = [each for each in inside if each.at[2] != goal[2]]
        if others or not lift.works:
            match.emit(Noted(f"{lift.name} is blocked, and does not move."))
        elif not takes(lift, riders):
            match.emit(Noted(f"{lift.name} is overloaded, and does not move."))
        else:
            for piece in (each for each in inside if each not in riders):
                put_out(match, piece, lift)
            for piece in riders:
                _carry(match, piece, goal[2])


def _carry(match: Match[Table], piece: Trooper, level: int) -> None:
    """To the nearest free place on that level."""
    table, body = match.table, piece.body.moved_to((*piece.at[:2], level))
    around = obstacles_for(table, piece)
    if at := nearest_standing_place(table.terrain, body, around, accept=lambda at: at[2] == level):
        match.emit(Moved(piece.id, (piece.at, at), piece.facing))
