"""X Visor."""

from enfilade.games.infinity.profiles import Band
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.aiming import RANGES
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Trooper

X_VISOR = RULES.equipment("X Visor", "Its Range MODs of −3 become 0, and those of −6 become −3.")


@X_VISOR.on(RANGES)
def _ease_ranges(bearer: Trooper, scene: Scene, ranges: tuple[Band, ...]) -> tuple[Band, ...]:
    return tuple(Band(band.limit, band.mod + 3) if band.mod < 0 else band for band in ranges)
