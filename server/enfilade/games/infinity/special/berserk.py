"""Berserk."""

from collections.abc import Iterator

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.cc_attack import CHARTS, Chart, Style
from enfilade.games.infinity.special.assault import ASSAULT
from enfilade.games.infinity.special.courage import COURAGE
from enfilade.games.infinity.trooper import Trooper

BERSERK = RULES.skill(
    "Berserk",
    "May strike at +6, with Normal Rolls on both sides. Or it may Assault.",
    grants=(ASSAULT, COURAGE),
)
_STYLES = (Style("Berserk Attack", attack=6, unopposed=True), Style("Restraint"))


@BERSERK.on(CHARTS)
def _offer_fury(bearer: Trooper, scene: Scene) -> Iterator[Chart]:
    yield Chart(BERSERK.name, _STYLES, on_the_charge=False)
