"""Command Tokens: the Strategic Use, and the Tactical Uses that belong to no other rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Choice, Pieces
from enfilade.engine.state import PieceId
from enfilade.games.infinity.army import (
    GROUP_SIZE,
    Army,
    OrderMarker,
    group_name,
    pool_order,
)
from enfilade.games.infinity.events.turn import OrdersRemoved, OrderTransformed, TokenSpent
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.groups import BOUND_TO_GROUP, places_taken
from enfilade.games.infinity.sequence.phases import (
    BETWEEN_ORDERS,
    COUNTING_ORDERS,
    ORDERS_COUNTED,
    Deed,
    Turn,
)
from enfilade.games.infinity.special.guts import GUTS_FAILED, Nerve
from enfilade.games.infinity.table import Table, opponent

NULLIFIED = 2

TOKENS = RULES.define("Command Tokens", "Four a game, each to bend one rule in your own turn.")


@dataclass(frozen=True, slots=True)
class TokensFrozen(TableEvent[Table]):
    seat: int
    count: int

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, tokens_frozen=self.count)


@dataclass(frozen=True, slots=True)
class Regrouped(TableEvent[Table]):
    piece: PieceId
    group: int

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, group=self.group)


def buys(match: Match[Table], seat: int, title: str, purpose: str) -> Step[bool]:
    """Offers the Active Player to spend a token, if there is one to spend."""
    if seat != match.table.active_seat or not match.table.armies[seat].may_command:
        return False
    spend = plain_option("Spend a Command Token", "support", True, hint=f"To {purpose}.")
    bought = yield from match.choose(seat, title, [spend, plain_option("Accept", "pass", False)])
    if bought:
        match.emit(TokenSpent(seat, purpose))
    return bought


@TOKENS.on(GUTS_FAILED)
def _steady(table: Table, nerve: Nerve) -> Step[None]:
    trooper = table[nerve.piece]
    title = f"{trooper.name} has failed its Guts Roll"
    if (yield from buys(nerve.match, trooper.seat, title, "pass the Guts Roll")):
        nerve.holds = True


@TOKENS.on(COUNTING_ORDERS)
def _reorganise(table: Table, turn: Turn) -> Step[None]:
    """Asked whether or not a group has room, since a hidden trooper may be what fills it."""
    match, seat = turn.match, turn.seat
    while (army := match.table.armies[seat]).groups > 1 and army.may_command:
        options: list[Option[Regrouped | None]] = [
            plain_option("Count Orders", "pass", None, hint="Keep the Combat Groups as they are."),
            *_transfers(match.table, seat),
        ]
        transfer = yield from match.choose(seat, "Tactical Phase", options)
        if transfer is None:
            return
        trooper = match.table[transfer.piece]
        name = trooper.name if trooper.on_table else "a trooper that is not on the table"
        match.emit(TokenSpent(seat, f"move {name} to {group_name(transfer.group)}"), transfer)


def _transfers(table: Table, seat: int) -> Iterator[Option[Regrouped]]:
    """The Unconscious still count towards a group's ten."""
    members = [each for each in table.force(seat) if each.presence not in ("dead", "evacuated")]
    free = [each for each in members if not BOUND_TO_GROUP([each.profile], None)]
    for group in range(table.armies[seat].groups):
        outsiders = [each.id for each in free if each.group != group]
        if outsiders and places_taken(t for t in members if t.group == group) < GROUP_SIZE:
            yield _transfer(group, Pieces("trooper", "Trooper", outsiders))


def _transfer(group: int, who: Pieces) -> Option[Regrouped]:
    name = f"Move to {group_name(group)}"
    return Option(
        name,
        f"Command Token: {name}",
        "support",
        lambda values: Regrouped(values[who][0], group),
        [who],
        hint="One trooper changes Combat Group for good, and gives its Order there.",
    )


@TOKENS.on(ORDERS_COUNTED)
def _strategic_use(table: Table, turn: Turn) -> Step[None]:
    seat = opponent(turn.seat)
    if table.turns_played or not table.armies[seat].may_command:
        return
    hint = "The enemy may spend only one Command Token in this turn."
    options: list[Option[Deed | None]] = [
        *_nullifications(table.armies[turn.seat]),
        plain_option("Limit Command Tokens", "support", _limit_tokens, hint=hint),
        plain_option("Keep the Command Token", "pass", None),
    ]
    if deed := (yield from turn.match.choose(seat, "Strategic Use of a Command Token", options)):
        deed(turn.match)


def _nullifications(army: Army) -> Iterator[Option[Deed]]:
    pool = [order.group for order in army.orders_of("Regular")]
    alternatives = [
        Alternative(groups, " and ".join(map(group_name, dict.fromkeys(groups))))
        for groups in combinations_with_replacement(sorted({*pool}), min(NULLIFIED, len(pool)))
        if groups and all(groups.count(group) <= pool.count(group) for group in groups)
    ]
    if not alternatives:
        return
    source, choosing = Choice("groups", "Take them from", alternatives), len(alternatives) > 1
    yield Option(
        "Nullify two Orders",
        "Nullify two Orders",
        "support",
        lambda values: partial(
            _nullify, groups=values[source] if choosing else alternatives[0].value
        ),
        [source] if choosing else [],
        hint="The enemy has two Regular Orders fewer in this turn.",
    )


def _nullify(match: Match[Table], groups: tuple[int, ...]) -> None:
    victim = match.table.active_seat
    match.emit(TokenSpent(opponent(victim), "nullify two of the enemy's Regular Orders"))
    match.emit(OrdersRemoved(victim, tuple(map(pool_order, groups))))


def _limit_tokens(match: Match[Table]) -> None:
    victim = match.table.active_seat
    match.emit(TokenSpent(opponent(victim), "limit the enemy to one in this turn"))
    match.emit(TokensFrozen(victim, match.table.armies[victim].tokens_issued - 1))


@TOKENS.on(BETWEEN_ORDERS)
def _offer_transformation(table: Table, seat: int) -> Iterator[Option[Deed]]:
    army = table.armies[seat]
    held = {order.holder for order in army.orders_of("Irregular")}
    holders = [trooper.id for trooper in table.force(seat) if trooper.id in held]
    if holders and army.may_command:
        whose = Pieces("trooper", "Whose Order", holders)
        yield Option(
            "Make an Order Regular",
            "Command Token: Make an Order Regular",
            "support",
            lambda values: partial(_transform, piece=values[whose][0]),
            [whose],
            hint="An Irregular Order goes into its Combat Group's Order Pool, for this turn.",
        )


def _transform(match: Match[Table], piece: PieceId) -> None:
    trooper = match.table[piece]
    old, new = OrderMarker("Irregular", piece), pool_order(trooper.group)
    match.emit(TokenSpent(trooper.seat, "make an Irregular Order Regular"))
    match.emit(OrderTransformed(trooper.seat, old, new))
