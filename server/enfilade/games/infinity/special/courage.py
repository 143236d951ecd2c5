"""Valor L1: Courage."""

from collections.abc import Sequence

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.special.guts import TEMPER, Temper
from enfilade.games.infinity.trooper import Trooper

COURAGE = RULES.skill("Courage", "Chooses how its Guts Rolls come out, and ignores Retreat!")


@COURAGE.on(TEMPER)
def _choose(bearer: Trooper, blows: Sequence[Blow], temper: Temper) -> Temper:
    return "chooses"
