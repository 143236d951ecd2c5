"""The Mend order and action."""

from statistics import fmean

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Act, barred
from enfilade.games.star_breach.sequence.rolls import Roll, make
from enfilade.games.star_breach.sequence.wounds import heal
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade_protocol.prompts import Odds, Preview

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
        return Act(soldier.id, Order.MEND, _Mending(soldier, chosen, amount))

    def preview(act: Act) -> Preview:
        assert isinstance(act.perform, _Mending)
        return Preview(odds=(_mended(table[act.perform.patient], amount),))

    hint = f"Restore {amount or 'D6'} health."
    order = Order.MEND
    return Option(order, order, "support", declare, asked, soldier.id, hint, preview=preview)


def _mended(patient: Soldier, amount: int | None) -> Odds:
    missing = patient.profile.health - patient.health
    mean = fmean(min(missing, each) for each in ([amount] if amount else range(1, 7)))
    label = f"{patient.name} is mended"
    return Odds(label=label, chance=1, wanted=True, piece=patient.id, stake="health", health=mean)


class _Mending(Frozen, frozen=True):
    medic: Soldier
    patient: PieceId
    amount: int | None

    def __call__(self, match: Battle) -> Step[None]:
        medic, amount = self.medic, self.amount
        whom = "" if self.patient == medic.id else f" {match.table[self.patient].name}"
        match.emit(Did(medic.id, f"mends{whom}."))
        if amount is None:
            amount = yield from make(Roll(match, medic, "mend", f"{medic.name}: Mend", dice=1))
        heal(match, self.patient, amount)
