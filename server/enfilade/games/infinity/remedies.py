"""Corrections by consent or by a referee. They set facts, and no rule answers them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.game import Remedy
from enfilade.engine.state import PieceId
from enfilade.games.infinity.army import GROUP_SIZE, OrderMarker, pool_order
from enfilade.games.infinity.events.order import Posed
from enfilade.games.infinity.events.states import StateGained, StateLost
from enfilade.games.infinity.events.turn import OrdersRemoved
from enfilade.games.infinity.sequence.movement import CLEARANCE
from enfilade.games.infinity.spelling import spelled
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Trooper
from enfilade.geometry import Blocker, Obstacles, Point, standing_fault
from enfilade.tabletop import in_inches
from enfilade_protocol.conduct import Correction

PRONE = "Prone"
PLAIN_STATES = (
    "Blinded",
    "Burnt",
    "Disabled",
    "Immobilized-1",
    "Immobilized-2",
    "Isolated",
    "Retreat!",
    "Targeted",
)
"""Those that need nothing but their name. Any state may be lost, but for a change of sides."""
BRIEF = ("Blinded", "Targeted")
LASTING = ("Possessed", "Sepsitorized")


@dataclass(frozen=True, slots=True)
class Amended(TableEvent[Table]):
    piece: PieceId
    at: Point
    wounds_lost: int
    presence: Presence

    def apply(self, table: Table) -> Table:
        place = {"at": self.at, "presence": self.presence}
        return table.with_trooper(self.piece, wounds_lost=self.wounds_lost, **place)


@dataclass(frozen=True, slots=True)
class OrdersAdded(TableEvent[Table]):
    """Those beyond the Orders that have been spent raise the count too."""

    seat: int
    marker: OrderMarker
    count: int

    def apply(self, table: Table) -> Table:
        army, marker = table.armies[self.seat], self.marker
        orders = army.orders + (marker,) * self.count
        extra = orders.count(marker) - army.counted.count(marker)
        return table.with_army(self.seat, orders=orders, counted=army.counted + (marker,) * extra)


class _Change(NamedTuple):
    text: str
    event: TableEvent[Table]


def remedy(table: Table, piece: PieceId, correction: Correction) -> Remedy:
    trooper = table.troopers.get(piece)
    if trooper is None or not (trooper.on_table or trooper.presence == "dead"):
        raise Refusal("That piece is not on the table.")
    if trooper.presence == "dead" and not (correction.at and correction.health is not None):
        raise Refusal(f"{trooper.name} is Dead. To bring it back, give a place and its Wounds.")
    if trooper.concealed and (correction.health is not None or correction.gain):
        raise Refusal("A marker can only be moved, or lose a state: what it hides is secret.")
    changes: list[_Change] = []
    for part in _health, _loss, _gain, _place, _orders:
        for change in part(table, table[piece], correction):
            changes.append(change)
            table = change.event.apply(table)
    if not changes:
        raise Refusal("That would change nothing.")
    if correction.at or table[piece].body.height > trooper.body.height:
        _check_room(table, table[piece])
    text = f"{trooper.name} {' and '.join(change.text for change in changes)}"
    return Remedy(text, [change.event for change in changes])


def _health(table: Table, trooper: Trooper, correction: Correction) -> Iterator[_Change]:
    """None left is Unconscious, where there is such a state."""
    health, most = correction.health, trooper.profile.w
    if health is None or (most - health == trooper.wounds_lost and trooper.on_table):
        return
    attribute = trooper.profile.w_label
    if health > most:
        raise Refusal(f"{trooper.name} has {attribute} {most} at most.")
    lingers = table.scenario.full_rules and trooper.role == "trooper"
    presence: Presence = "model" if health or lingers else "dead"
    if trooper.role == "decoy":
        raise Refusal("A decoy cannot be brought back.")
    amended = Amended(trooper.id, trooper.at, most - health, presence)
    yield _Change(f"has {attribute} {health}", amended)


def _loss(table: Table, trooper: Trooper, correction: Correction) -> Iterator[_Change]:
    if correction.lose is None:
        return
    held = [each for each in trooper.states if each not in LASTING] + [PRONE] * trooper.prone
    if (state := spelled(correction.lose, held)) is None:
        choices = ", ".join(held) or "nothing"
        raise Refusal(f"{trooper.name} can lose {choices}; not {correction.lose!r}.")
    event = Posed(trooper.id, prone=False) if state == PRONE else StateLost(trooper.id, state)
    yield _Change(f"loses {state}", event)


def _gain(table: Table, trooper: Trooper, correction: Correction) -> Iterator[_Change]:
    if correction.gain is None:
        return
    allowed = [*[PRONE] * trooper.can_lie, *PLAIN_STATES]
    if (state := spelled(correction.gain, allowed)) is None:
        raise Refusal(f"{trooper.name} can gain {', '.join(allowed)}; not {correction.gain!r}.")
    if state == PRONE and not trooper.prone:
        yield _Change(f"gains {state}", Posed(trooper.id, prone=True))
    elif state != PRONE and state not in trooper.states:
        until = table.turns_played if state in BRIEF else None
        yield _Change(f"gains {state}", StateGained(trooper.id, state, until))


def _place(table: Table, trooper: Trooper, correction: Correction) -> Iterator[_Change]:
    if (at := correction.at) and at != trooper.at:
        text = f"stands {in_inches(at[0])} east and {in_inches(at[1])} north"
        yield _Change(text, Amended(trooper.id, at, trooper.wounds_lost, trooper.presence))


def _check_room(table: Table, trooper: Trooper) -> None:
    """A hidden trooper blocks nothing. No marker may touch an enemy."""
    others = [each for each in table.standing if each.id != trooper.id]
    apart = [t for t in others if t.seat != trooper.seat and (t.concealed or trooper.concealed)]
    around = Obstacles(
        tuple(Blocker(each.body, CLEARANCE) for each in apart), tuple(each.body for each in others)
    )
    if fault := standing_fault(table.terrain, trooper.body, around):
        raise Refusal(f"{trooper.name}: {fault.reason}")


def _orders(table: Table, trooper: Trooper, correction: Correction) -> Iterator[_Change]:
    """The Regular Orders of its Combat Group."""
    if not (more := correction.orders):
        return
    if table.phase != "orders" or trooper.seat != table.active_seat:
        raise Refusal("Only the Active Player's Orders can be corrected, once they are counted.")
    marker = pool_order(trooper.group)
    left = table.armies[trooper.seat].orders.count(marker)
    if not 0 <= left + more <= 2 * GROUP_SIZE:
        raise Refusal(f"Its Order Pool has {left}, and may have from 0 to {2 * GROUP_SIZE}.")
    orders = f"{abs(more)} Regular Order{'s' * (abs(more) != 1)}"
    if more > 0:
        yield _Change(f"gives its Order Pool {orders}", OrdersAdded(trooper.seat, marker, more))
    else:
        yield _Change(
            f"costs its Order Pool {orders}", OrdersRemoved(trooper.seat, (marker,) * -more)
        )
