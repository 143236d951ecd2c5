"""Total Reaction."""

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import BURST, Wielding
from enfilade.games.infinity.skills.bs_attack import can_shoot
from enfilade.games.infinity.trooper import Trooper

TOTAL_REACTION = RULES.skill("Total Reaction", "Shoots its full Burst in ARO, at one target.")


@TOTAL_REACTION.on(BURST)
def _full_burst(bearer: Trooper, wielding: Wielding, dice: int) -> int:
    mode = wielding.mode
    if wielding.scene.is_active(bearer):
        return dice
    return max(dice, mode.burst + (can_shoot(mode) and bearer.profile.copies_of(mode) > 1))
