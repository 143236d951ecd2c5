"""A survivor of an attack from behind turns round."""

from enfilade.games.infinity.events.order import Turned
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.table import Table
from enfilade.geometry import bearing, in_front_arc

TURN_TO_FACE = RULES.define(
    "Turn to Face", "A trooper that did nothing, and survives an attack from behind, turns round."
)


@TURN_TO_FACE.on(ORDER_CONCLUDES)
def _turn_round(table: Table, conclusion: Conclusion) -> None:
    match = conclusion.match
    for attempt in (outcome.attempt for outcome in conclusion.outcomes):
        if attempt.mode and attempt.target and not attempt.void:
            victim, attacker = match.table[attempt.target], table[attempt.roller]
            idle = victim.able and not conclusion.order.by(victim.id)
            if idle and not in_front_arc(victim.body, victim.facing, attacker.body):
                match.emit(Turned(victim.id, bearing(victim.at, attacker.at)))
