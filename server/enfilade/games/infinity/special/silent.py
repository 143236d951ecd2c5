"""The Silent Trait."""

from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.reactions import WEAPON_HEARD, Approach

SILENT = RULES.define(
    "Silent", "Those who cannot see the attack get no ARO or Warning! until its target survives it."
)


@SILENT.on(WEAPON_HEARD)
def _hush(mode: Mode, approach: Approach, heard: bool) -> bool:
    table, order = approach.scene.table, approach.scene.order
    targets = (table[piece] for each in order.by(approach.actor.id) for piece in each.targets)
    return heard and order.resolved and any(target.able for target in targets)
