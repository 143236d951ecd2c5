"""The Alpha skills of psychics."""

from enfilade.games.star_breach.psychic.casting import CAST_TERMS, casting_surely
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.rolls import modifying

modifying(RULES.define("Psychic Prowess 1", "+1 to rolls to cast."), 1, CAST_TERMS)
modifying(RULES.define("Psychic Prowess 2", "Another +1 to rolls to cast."), 1, CAST_TERMS)
casting_surely(
    RULES.define(
        "Telekinetic Mastery", "Once: casts with no roll, and cannot be blocked or countered."
    ),
    unstoppable=True,
)
