"""Inspiring Leadership: a whole army takes after its Lieutenant."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.profiles import Training
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import SPENT_FIRST, spend
from enfilade.games.infinity.sequence.lieutenant import TRAINING, commander
from enfilade.games.infinity.sequence.phases import BETWEEN_ORDERS_FOR, Deed
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.special.coordinated_orders import team_option, teams
from enfilade.games.infinity.special.courage import COURAGE
from enfilade.games.infinity.special.retreat import HOLDS_TOGETHER
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

INSPIRING_LEADERSHIP = RULES.skill(
    "Inspiring Leadership",
    "While it stands as Lieutenant, its army has its Training and Courage, and never retreats. "
    "Its Special Lieutenant Order pays for a Coordinated Order that includes it.",
)
LEADERSHIP = RULES.define(
    "Leadership", "Those who are hit take heart from an inspiring Lieutenant."
)


@INSPIRING_LEADERSHIP.on(TRAINING)
def _set_the_example(bearer: Trooper, _: None, training: Training) -> Training:
    return bearer.profile.training


@INSPIRING_LEADERSHIP.on(HOLDS_TOGETHER)
def _stand_fast(bearer: Trooper, _: None) -> Iterator[str]:
    yield INSPIRING_LEADERSHIP.name


@LEADERSHIP.on(ORDER_CONCLUDES)
def _take_heart(table: Table, conclusion: Conclusion) -> None:
    """Courage comes only as it is needed. As a state it would point out the Lieutenant."""
    for piece in dict.fromkeys(blow.hit.target.id for blow in conclusion.blows):
        if any(INSPIRING_LEADERSHIP.name in t.rules for t in commander(table, table[piece].seat)):
            conclusion.match.emit(Granted(piece, COURAGE.name))


@INSPIRING_LEADERSHIP.on(BETWEEN_ORDERS_FOR)
def _lead_from_the_front(bearer: Trooper, table: Table) -> Iterator[Option[Deed]]:
    order = OrderMarker("Lieutenant", bearer.id)
    if order not in table.armies[bearer.seat].orders:
        return
    for team in teams(table, bearer.seat).values():
        if bearer in team:
            led = [bearer, *(each for each in team if each.id != bearer.id)]
            label = "Coordinated Order, by the Lieutenant's Order"
            option = team_option(label, led, partial(_pay, order=order), bearer)
            yield option.changed(hint=f"It costs no Command Token. {SPENT_FIRST['Lieutenant']}")


def _pay(match: Match[Table], spearhead: Trooper, order: OrderMarker) -> None:
    spend(match, spearhead.id, order)
