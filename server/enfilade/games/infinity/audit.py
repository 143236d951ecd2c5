"""What must hold between any two steps."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from enfilade.games.infinity.table import Table
from enfilade.geometry import overlapping, standing_fault, touching


def audit(table: Table) -> Iterator[str]:
    if table.acting or table.sketches or table.unmasked:
        yield "An Order was left unfinished."
    yield from _misplaced(table)
    yield from _miscounted(table)


def _misplaced(table: Table) -> Iterator[str]:
    for trooper in table.standing:
        if fault := standing_fault(table.terrain, trooper.body):
            yield f"{trooper.name}: {fault.reason}"
        if trooper.concealed and trooper.null:
            yield f"{trooper.name} is a casualty, yet still a marker."
    for one, other in combinations(table.standing, 2):
        if overlapping(one.body, other.body):
            yield f"{one.name} overlaps {other.name}."
        off_limits = one.seat != other.seat and (one.concealed or other.concealed)
        if off_limits and touching(one.body, other.body):
            yield f"{one.name} touches {other.name}."


def _miscounted(table: Table) -> Iterator[str]:
    for seat, army in enumerate(table.armies):
        if not Counter(army.orders) <= Counter(army.counted):
            yield f"{army.name} has Orders that were never counted."
        if army.orders and seat != table.active_seat:
            yield f"{army.name} has Orders outside its turn."
        if len(army.counted) > len(table.force(seat)) + 1:
            yield f"{army.name} has more Orders than its troopers give."
