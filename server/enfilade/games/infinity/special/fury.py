"""The Fury Characteristic: Extremely Impetuous, Impetuous and Frenzy."""

from enfilade.engine.hooks import Rule
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import DREW_BLOOD, Aftermath
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.phases import ORDERS_GIVEN, TURN_BEGINS_FOR, Turn
from enfilade.games.infinity.sequence.scene import COVER
from enfilade.games.infinity.sequence.states import inflict, use_up
from enfilade.games.infinity.special.camouflage import spoils_camouflage
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


def _impetuous(name: str, duty: str, *, compulsory: bool) -> Rule:
    rule = RULES.define(name, f"Has an extra Order each turn, {duty}. Gains nothing from cover.")
    spoils_camouflage(rule)

    @rule.on(ORDERS_GIVEN)
    def _extra_order(
        bearer: Trooper, table: Table, orders: tuple[OrderMarker, ...]
    ) -> tuple[OrderMarker, ...]:
        if not orders or bearer.presence == "hidden" or table.armies[bearer.seat].retreating:
            return orders
        return *orders, OrderMarker("Impetuous", bearer.id, compulsory=compulsory)

    @rule.on(COVER)
    def _scorn_cover(bearer: Trooper, line: Line, covered: bool) -> bool:
        return False

    return rule


IMPETUOUS = _impetuous("Impetuous", "to rush at the enemy or to decline", compulsory=False)
EXTREMELY_IMPETUOUS = _impetuous(
    "Extremely Impetuous", "to rush at the enemy or to cancel for a Regular Order", compulsory=True
)
FRENZY = RULES.define("Frenzy", "Once it wounds an enemy, it is Impetuous from its next turn on.")


@FRENZY.on(DREW_BLOOD)
def _taste_blood(bearer: Trooper, aftermath: Aftermath) -> None:
    if aftermath.blow.hit.target.seat != bearer.seat and FRENZY.name not in bearer.uses:
        use_up(aftermath.match, bearer.id, FRENZY.name)


@FRENZY.on(TURN_BEGINS_FOR)
def _lose_control(bearer: Trooper, turn: Turn) -> None:
    if turn.seat == bearer.seat and FRENZY.name in bearer.uses:
        inflict(turn.match, bearer.id, IMPETUOUS.name)
