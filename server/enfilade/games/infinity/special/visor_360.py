"""The 360º Visor."""

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.scene import ALL_ROUND, Sighting
from enfilade.games.infinity.trooper import Trooper

VISOR_360 = RULES.equipment("360º Visor", "Has Line of Fire all round, whichever way it faces.")


@VISOR_360.on(ALL_ROUND)
def _see_behind(bearer: Trooper, sighting: Sighting, sees: bool) -> bool:
    return True
