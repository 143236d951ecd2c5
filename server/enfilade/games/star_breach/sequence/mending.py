"""The Mend order and action."""

from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Act, barred
from enfilade.games.star_breach.sequence.rolls import Roll, make
from enfilade.games.star_breach.sequence.wounds import heal
from enfilade.games.star_breach.table import Order, Soldier, Table

MEND_AMOUNT: Adjust[Soldier, Table, int | None] = Adjust()
"""The health that the bearer's Mend restores; None for a D6."""

PATIENTS: Gather[Soldier, Table, Soldier] = Gather()
"""The others whom the bearer may mend in its own place."""


def mend_option(table: Table, soldier: Soldier) -> Option[Act]:
    bearer = in_force(table, soldier)
    hurt = [each for each in (soldier, *PATIENTS(bearer, table)) if each.hurt]
    if not hurt:
        return barred(soldier, Order.MEND, f"{soldier.name} has nobody to mend.")
    worst = min(hurt, key=lambda each: each.health)
    patient = Pieces("patient", "Patient", [each.id for each in hurt], default=[worst.id])
    asked = [] if hurt == [soldier] else [patient]
    amount = MEND_AMOUNT(bearer, table, None)

    def declare(values: Values) -> Act:
        (chosen,) = values[patient] if asked else (soldier.id,)
        return Act(soldier.id, Order.MEND, partial(_mend, soldier, chosen, amount))

    hint = f"Restore {amount or 'D6'} health."
    return Option(Order.MEND, Order.MEND, "support", declare, asked, soldier.id, hint)


def _mend(soldier: Soldier, patient: PieceId, amount: int | None, match: Battle) -> Step[None]:
    whom = "" if patient == soldier.id else f" {match.table[patient].name}"
    match.emit(Did(soldier.id, f"mends{whom}."))
    if amount is None:
        amount = yield from make(Roll(match, soldier, "mend", f"{soldier.name}: Mend", dice=1))
    heal(match, patient, amount)
