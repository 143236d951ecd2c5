"""The Legion of Mankind."""

from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.psychic.casting import CAST_TERMS
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution, Payment, carry_out
from enfilade.games.star_breach.sequence.manoeuvres import fire_options
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import waiving
from enfilade.games.star_breach.sequence.shots import ADVANCED, ATTACK_TERMS
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.table import Order, Phase, Soldier

FIRE_AND_MOVEMENT = RULES.define("Fire and Movement", "No penalty to shoot or cast for advancing.")
waiving(FIRE_AND_MOVEMENT, ATTACK_TERMS, ADVANCED)
waiving(FIRE_AND_MOVEMENT, CAST_TERMS, ADVANCED)

OVERWATCH = RULES.define(
    "Overwatch",
    'Once a turn, after a Fire order, an unordered soldier within 6" may take a die and Fire.',
)
offering(OVERWATCH)


@OVERWATCH.on(AFTER_ORDER)
def _overwatch(bearer: Soldier, execution: Execution) -> Step[None]:
    match, act, table, seat = execution.match, execution.act, execution.match.table, bearer.seat
    spent = table.warbands[seat].times_used(OVERWATCH.name, table.turn_start)
    in_time = table.phase is Phase.ORDERS and not table.arriving
    assailant = table[act.against] if act.against else None
    if act.order is not Order.FIRE or spent or not in_time or (assailant and not assailant.place):
        return
    options = [
        option
        for friend in near(bearer, table.friends(bearer), 6)
        if friend.seat == seat and friend.unspent and table.dice_in_bag(seat)
        for option in fire_options(table, friend, assailant)
    ]
    offers = [Offer(seat, f"A soldier near {bearer.name} may Fire as well", options)]
    reaction = execution.payment is not Payment.HAND
    for second in (yield from offer(match, OVERWATCH.name, offers, reaction=reaction)):
        match.emit(Used(seat, OVERWATCH.name))
        yield from carry_out(match, second, Payment.EXTRA)
