"""Alert: a trooper that sees the enemy lets its allies Change Facing, wherever they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.offers import aimed_at_one, may_declare
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.change_facing import CHANGE_FACING, ChangeFacing
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import in_front_arc


@dataclass(frozen=True)
class Alert(Declaration):
    enemy: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.enemy,)


def _turn_allies(match: Match[Table], order: Order) -> Step[list[Declaration]]:
    alert = [each for each in order.declarations if isinstance(each, Alert)][-1]
    scene, caller = Scene(match.table, order), match.table[alert.piece]
    allies = [ally.id for ally in _unaware(scene, caller, match.table[alert.enemy])]
    if not allies:
        return []
    chosen = Pieces("allies", "Allies", allies, least=0, most=len(allies), default=allies)

    def declare(values: Values) -> list[Declaration]:
        turning = match.in_public_order(values[chosen])
        return [ChangeFacing(CHANGE_FACING, ally, alert.enemy) for ally in turning]

    name = CHANGE_FACING.name
    option = Option(name, name, "defend", declare, [chosen], hint=CHANGE_FACING.summary)
    return (yield from match.choose(caller.seat, "Alert: who changes facing?", [option]))


ALERT = Skill(
    "Alert",
    "aro only",
    "Let allies with their backs to this enemy spend their AROs on Change Facing.",
    needs_sight=True,
    full_rules=True,
    prompts=_turn_allies,
)


@ALERT.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    enemies = [
        enemy
        for enemy in scene.opponents(trooper)
        if not enemy.concealed
        and scene.sees(trooper, enemy)
        and any(_unaware(scene, trooper, enemy))
    ]
    return aimed_at_one(ALERT, "support", enemies, lambda enemy: Alert(ALERT, trooper.id, enemy))


def _unaware(scene: Scene, caller: Trooper, enemy: Trooper) -> Iterator[Trooper]:
    """The models that still have their ARO, and have their backs to the enemy."""
    return (
        ally
        for ally in scene.table.force(caller.seat)
        if ally.able
        and ally.presence == "model"
        and ally.id not in (caller.id, *scene.order.spent)
        and not scene.order.by(ally.id)
        and not in_front_arc(ally.body, ally.facing, enemy.body)
        and may_declare(scene, ally, CHANGE_FACING)
    )
