"""Stealth."""

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.reactions import HEARD, Approach
from enfilade.games.infinity.trooper import Trooper

STEALTH = RULES.skill(
    "Stealth", "While it declares only Movement Skills, enemies that cannot see it get no ARO."
)


@STEALTH.on(HEARD)
def _move_unheard(bearer: Trooper, approach: Approach, heard: bool) -> bool:
    return heard and not all(each.skill.movement for each in approach.scene.order.by(bearer.id))
