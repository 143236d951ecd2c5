"""The Hunters."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.mustering import MANY_ALPHAS, OUTFITTED
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.relics import define_censer, define_salve
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, TOO_BUSY, Proposal
from enfilade.games.star_breach.sequence.wounds import ON_DYING, Damage, Hit, inflict
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.table import Order, Phase, Soldier

HUNTING_PARTY = RULES.define(
    "Hunting Party", "Every Hunter is an Alpha, is paid for, and is worth an Alpha’s points."
)
HUNTING_PARTY.on(MANY_ALPHAS)(lambda bearer, lineup, many: True)

PRIZE_FIGHTERS = RULES.define(
    "Prize Fighters",
    "Takes three different orders a turn, and a special action whatever they were.",
)
PRIZE_FIGHTERS.on(OUTFITTED)(lambda bearer, enlisting, profile: replace(profile, order_dice=3))
PRIZE_FIGHTERS.on(TOO_BUSY)(lambda bearer, table, busy: False)


@PRIZE_FIGHTERS.on(ORDER_BARS)
def _never_twice(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    table, order = proposal
    if table.phase is Phase.ORDERS and _face(order) in map(_face, bearer.orders):
        yield f"{bearer.name} has had a {_face(order)} order this turn."


def _face(order: Order) -> Order:
    """Run and Assault are one face of the order die."""
    return Order.RUN if order is Order.ASSAULT else order


define_salve("Life Energy Capsules", 4)
define_censer("Noxious Gas Dispenser")

GAUNTLET = RULES.define(
    "Self-Destructing Gauntlet", 'When it dies, everyone within 6" loses 3 health.'
)


@GAUNTLET.on(ON_DYING)
def _explode(bearer: Soldier, hit: Hit) -> Step[None]:
    match = hit.match
    match.emit(Did(bearer.id, "sets off its gauntlet.", "warning"))
    for soldier in near(bearer, match.table.standing, 6):
        yield from inflict(Hit(match, soldier, "relic", bearer), Damage(3))
