"""Kinematika: a longer Dodge or Engage."""

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.ground import EVASIVE_BONUS
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import inches


def _define(level: int) -> None:
    rule = RULES.skill(f"Kinematika L{level}", f"In ARO it Dodges and Engages {level}″ further.")

    @rule.on(EVASIVE_BONUS)
    def _spring(bearer: Trooper, _: None, bonus: int) -> int:
        return max(bonus, inches(level))


_define(1)
_define(2)
