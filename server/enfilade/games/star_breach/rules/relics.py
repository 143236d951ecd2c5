"""Relics that several warbands list, and the kinds of relic that recur under other names."""

from dataclasses import replace

from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import consumable, healing
from enfilade.games.star_breach.rules.leadership import SKILL_RADIUS
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.movement import FALL_WOUNDS, PACE, Moving, Pace
from enfilade.games.star_breach.sequence.rolls import Terms, without
from enfilade.games.star_breach.sequence.shots import DODGE_ALLOWED, DOWN, PARTIAL_COVER, Shot
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Order, Soldier


def define_flight(name: str) -> None:
    relic = changing(RULES.define(name, "+1 movement, and terrain never hinders it."), move=1)
    relic.on(FALL_WOUNDS)(lambda bearer, table, wounds: 0)

    @relic.on(PACE)
    def _fly(bearer: Soldier, moving: Moving, pace: Pace) -> Pace:
        return Pace(replace(pace.mobility, flying=True), assaults_high_ground=True)


def define_salve(name: str, amount: int) -> None:
    relic = RULES.define(name, f"Once, on going Down by choice: regains {amount} health.")
    consumable(relic, WHILE_DOWN, healing(amount))


define_salve("Opiate Pack", 4)


@RULES.define("Com-link", 'Its skills reach 4" further.').on(SKILL_RADIUS)
def _com_link(bearer: Soldier, skill: str, inches: int) -> int:
    return inches + 4


ACCURACY_LOCK = RULES.define(
    "Accuracy Lock", "On a Fire or Advance order, targets gain nothing from cover or Down."
)


@ACCURACY_LOCK.on(DODGE_ALLOWED)
def _lock_on(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    locked = shot.order in (Order.FIRE, Order.ADVANCE)
    return without(terms, PARTIAL_COVER, DOWN) if locked else terms
