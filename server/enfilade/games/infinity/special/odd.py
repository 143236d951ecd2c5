"""The Optical Disruption Device."""

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.special.ammunition import FIRE_SENSITIVE
from enfilade.games.infinity.special.negative_feedback import veil

ODD = veil(RULES.equipment("ODD", "Shots at it take a -6 MOD.", grants=(FIRE_SENSITIVE,)), -6)
