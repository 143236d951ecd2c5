"""What must hold between any two steps."""

from collections.abc import Iterator
from itertools import combinations

from enfilade.engine.state import owner_of
from enfilade.games.star_breach.table import Phase, Soldier, Table
from enfilade.geometry import overlapping, standing_fault


def audit(table: Table) -> Iterator[str]:
    for soldier in table.soldiers:
        yield from (f"{soldier.name} {fault}" for fault in _faults(table, soldier))
    for one, other in combinations(table.standing, 2):
        if overlapping(one.body, other.body):
            yield f"{one.name} and {other.name} overlap."
    if table.hand and table.phase is not Phase.ORDERS:
        yield "A die is in hand outside the order phase."
    if table.acting or table.marks:
        yield "An order is left unresolved."


def _faults(table: Table, soldier: Soldier) -> Iterator[str]:
    if not 0 <= soldier.health <= soldier.profile.health:
        yield f"has {soldier.health} health."
    if soldier.seat != owner_of(soldier.id):
        yield "was never handed back."
    if soldier.place and not soldier.alive:
        yield "is dead but on the table."
    if len(soldier.orders) > soldier.profile.order_dice:
        yield "has taken too many orders."
    if table.phase is Phase.SPECIAL and soldier.unspent:
        yield "was never given an order."
    if soldier.ambush and not soldier.down:
        yield "is in Ambush but not Down."
    if soldier.place and (fault := standing_fault(table.terrain, soldier.body)):
        yield f"cannot stand where it is: {fault.reason}"
