"""The sums of a roll of 2D6, and its chances."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product

from enfilade_protocol.base import Modifier

Terms = tuple[Modifier, ...]

_THROWS = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))


DIFFERENCES = {difference: count / 6**4 for difference, count in _THROWS.items()}
"""The chance of each difference between two rolls of 2D6."""


def total(terms: Terms) -> int:
    return sum(term.value for term in terms)


def without(terms: Terms, *unwanted: Modifier) -> Terms:
    """Terms are known by their labels, since a rule may have changed a value."""
    labels = [term.label for term in unwanted]
    return tuple(term for term in terms if term.label not in labels)


def without_bonuses(terms: Terms) -> Terms:
    """The first term is the stat that is rolled on, and no bonus."""
    return terms[0], *(term for term in terms[1:] if term.value < 0)


def formula(terms: Terms, dice: int = 2) -> str:
    return f"{dice}D6{total(terms):+}" if terms else f"{dice}D6"


@lru_cache(maxsize=64)
def chance_to_beat(edge: int) -> float:
    """That one roll of 2D6, with terms that are `edge` higher, comes out above another."""
    return sum(count for difference, count in _THROWS.items() if difference + edge > 0) / 6**4


def percent_to_beat(terms: Terms, other: Terms) -> int:
    """The chance that one roll of 2D6 comes out higher than another."""
    return round(100 * chance_to_beat(total(terms) - total(other)))


def chance_to_reach(terms: Terms, needs: int) -> float:
    faces = range(1, 7)
    return sum(a + b + total(terms) >= needs for a in faces for b in faces) / 36


def spread_of_wounds(wounds: Callable[[int], int], edge: int) -> dict[int, float]:
    """The chance of a hit for each number of wounds."""
    spread: defaultdict[int, float] = defaultdict(float)
    for difference, chance in DIFFERENCES.items():
        if difference + edge > 0:
            spread[wounds(difference + edge)] += chance
    return spread
