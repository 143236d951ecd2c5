"""Religious Troop. The Retreat! rule itself passes it over."""

from collections.abc import Iterator, Sequence

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.special.guts import TEMPER, Temper
from enfilade.games.infinity.special.retreat import EVACUATE
from enfilade.games.infinity.trooper import Trooper

RELIGIOUS_TROOP = RULES.skill(
    "Religious Troop",
    "Takes cover only by passing a Guts Roll. Ignores Retreat!, and never leaves.",
)


@RELIGIOUS_TROOP.on(TEMPER)
def _hold(bearer: Trooper, blows: Sequence[Blow], temper: Temper) -> Temper:
    return "holds" if temper == "rolls" else temper


@RELIGIOUS_TROOP.on(BARS_SKILL)
def _never_flee(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill is EVACUATE:
        yield "A Religious Troop does not leave the battlefield."
