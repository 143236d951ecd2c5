"""What must hold between any two steps."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from enfilade.engine.state import owner_of
from enfilade.games.star_breach.table import Phase, Soldier, Table
from enfilade.geometry import overlapping, standing_fault


def audit(table: Table) -> Iterator[str]:
    for soldier in table.soldiers:
        yield from (f"{soldier.name} {fault}" for fault in _faults(table, soldier))
    for one, other in combinations(table.standing, 2):
        if overlapping(one.body, other.body):
            yield f"{one.name} and {other.name} overlap."
    yield from _dice_faults(table)
    for token in table.tokens:
        if token.carrier and not table[token.carrier].alive:
            yield f"{token.label} is carried by a casualty."
    if table.acting or table.marks:
        yield "An order is left unresolved."


def _dice_faults(table: Table) -> Iterator[str]:
    if (table.hand or table.aside) and table.phase in (Phase.SPECIAL, Phase.END):
        yield "A die is unplayed after the order phase."
    drawn = Counter(chain(table.hand, *(pile.dice for pile in table.aside)))
    for seat, count in drawn.items():
        if count > table.unspent(seat):
            yield f"{table.warbands[seat].name} has more dice out than unspent orders."
    if table.bags and sorted(chain(*table.bags)) != [each.seat for each in table.warbands]:
        yield "Each warband’s dice must be in exactly one bag."


def _faults(table: Table, soldier: Soldier) -> Iterator[str]:
    if not 0 <= soldier.health <= soldier.profile.health:
        yield f"has {soldier.health} health."
    if soldier.seat != owner_of(soldier.id):
        yield "was never handed back."
    if soldier.place and not soldier.alive:
        yield "is dead but on the table."
    if len(soldier.orders) > soldier.profile.order_dice:
        yield "has taken too many orders."
    newcomer = soldier.spawned or soldier.revivals
    if table.phase is Phase.SPECIAL and soldier.unspent and not newcomer:
        yield "was never given an order."
    if soldier.ambush and not soldier.down:
        yield "is in Ambush but not Down."
    if soldier.place and (fault := standing_fault(table.terrain, soldier.body)):
        yield f"cannot stand where it is: {fault.reason}"
