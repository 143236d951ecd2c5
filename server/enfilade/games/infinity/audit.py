"""What must hold between any two steps."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from enfilade.engine.state import owner_of
from enfilade.games.infinity.army import GROUP_SIZE
from enfilade.games.infinity.sequence.groups import places_taken
from enfilade.games.infinity.sequence.saves import wounds_to_kill
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import overlapping, standing_fault, touching


def audit(table: Table) -> Iterator[str]:
    if table.acting or table.sketches or table.unmasked:
        yield "An Order was left unfinished."
    yield from _misplaced(table)
    for piece in table.troopers.values():
        yield from (f"{piece.true_name} {fault}." for fault in _unsound(table, piece))
    for seat, army in enumerate(table.armies):
        yield from (f"{army.name} {fault}." for fault in _miscounted(table, seat))


def _misplaced(table: Table) -> Iterator[str]:
    for trooper in table.standing:
        on_a_wall = "Climbing" in trooper.states
        if not on_a_wall and (fault := standing_fault(table.terrain, trooper.body)):
            yield f"{trooper.name}: {fault.reason}"
    for one, other in combinations(table.standing, 2):
        if overlapping(one.body, other.body):
            yield f"{one.name} overlaps {other.name}."
        # One that has changed sides may be left touching an old comrade's marker.
        strangers = owner_of(one.id) != owner_of(other.id) and one.seat != other.seat
        if strangers and (one.concealed or other.concealed) and touching(one.body, other.body):
            yield f"{one.name} touches {other.name}."


def _unsound(table: Table, piece: Trooper) -> Iterator[str]:
    if piece.concealed and piece.null:
        yield "is a casualty, yet still concealed"
    if piece.presence != "dead" and (piece.wounds_lost < 0 or wounds_to_kill(table, piece) < 1):
        yield f"has lost {piece.wounds_lost} of {piece.profile.w} Wounds, and is not Dead"
    if piece.granted:
        yield "has kept a rule from an Order that is over"
    if any(until < table.turns_played for _, until in piece.expiries) and piece.on_table:
        yield "has a state that should have ended"
    if piece.role == "decoy" and piece.presence == "model":
        yield "is a decoy, yet stands revealed"


def _miscounted(table: Table, seat: int) -> Iterator[str]:
    army = table.armies[seat]
    fielded = [t for t in table.troopers.values() if owner_of(t.id) == seat and t.role == "trooper"]
    if not Counter(army.orders) <= Counter(army.counted):
        yield "has Orders that were never counted"
    if army.orders and seat != table.active_seat:
        yield "has Orders outside its turn"
    kinds = Counter(order.kind for order in army.counted)
    if kinds.total() - kinds["Impetuous"] > len(fielded) + (not army.loss_of_lieutenant):
        yield "has more Orders than its troopers give"
    if kinds["Lieutenant"] > (not army.loss_of_lieutenant):
        yield "has a Lieutenant's Order too many"
    if army.retreating and kinds["Impetuous"]:
        yield "has Impetuous Orders in Retreat!"
    if not 0 <= army.command_tokens <= army.tokens_issued:
        yield f"has {army.command_tokens} Command Tokens"
    members = [t for t in fielded if t.seat == seat and t.presence not in ("dead", "evacuated")]
    if any(
        places_taken(t for t in members if t.group == n) > GROUP_SIZE for n in range(army.groups)
    ):
        yield "has a Combat Group of more than ten"
