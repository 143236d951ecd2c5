"""Idle: half an Order spent on nothing."""

from collections.abc import Iterator

from enfilade.engine.asking import Option, plain_option
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.prompts import Intent

IDLE = Skill(
    "Idle",
    "short movement",
    "Do nothing. Enemies may still react.",
    movement=True,
    discreet=True,
    while_engaged=True,
)


@IDLE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """As a first Skill it draws the enemy's AROs, so only as a second is it a pass."""
    intent: Intent = "pass" if scene.order.by(trooper.id) else "defend"
    yield plain_option(IDLE.name, intent, Declaration(IDLE, trooper.id))
