"""Which die to roll again, and which to discard, once every die of the Order lies on the table.

Each way is weighed by what it would make of the rolls. Its player is asked only if no way is as
good as the others in every respect.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TypeVar

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.odds import FACES
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.casts import Cast, Faces, judge
from enfilade.games.infinity.sequence.contests import Contest
from enfilade.games.infinity.sequence.crossfire import is_stray
from enfilade.games.infinity.sequence.saves import hit_by, saves_against
from enfilade.games.infinity.table import Table

R = TypeVar("R")
Merits = tuple[float, ...]
"""What a roll does for its player in each respect, such as the harm to one victim."""

_NEGLIGIBLE = 1e-9


def use_knacks(
    match: Match[Table], contests: Sequence[Contest], casts: Sequence[Cast]
) -> Step[list[Cast]]:
    """Rerolls come before discards, and the Active Player before the other."""
    spread, table = _Spread(match, contests, list(casts)), match.table
    rolled = [index for index, cast in enumerate(casts) if cast.draws]
    rolled.sort(key=lambda index: spread.seat(index) != table.active_seat)
    for index in (each for each in rolled if casts[each].knack.reroll):
        declared = contests[index].attempt.declaration
        yield from spread.reroll([i for i in rolled if contests[i].attempt.declaration is declared])
    for index in (each for each in rolled if casts[each].knack.special_dice):
        yield from spread.discard(index)
    return spread.casts


@dataclass(frozen=True, slots=True)
class _Spread:
    match: Match[Table]
    contests: Sequence[Contest]
    casts: list[Cast]

    def seat(self, index: int) -> int:
        return self.match.table[self.contests[index].attempt.roller].seat

    def reroll(self, shares: Sequence[int]) -> Step[None]:
        """Of the worst die of one share of a Burst, if that does some good on average."""
        gains, risky = dict[int, float](), set[int]()
        for index in shares:
            now = self._merits(index, self.casts[index].faces)
            tries = [self._merits(index, self.casts[index].supposing(face)) for face in FACES]
            usual = tuple(map(fmean, zip(*tries, strict=True)))
            if _betters(usual, now):
                gains[index] = sum(usual) - sum(now)
            if any(_betters(now, each) for each in tries):
                risky.add(index)
        ways = dict[int | None, float](gains.items())
        if gains.keys() <= risky:
            ways[None] = 0
        options = [self._rerolling(each) for each in sorted(ways, key=lambda way: -ways[way])]
        if (chosen := (yield from self._choose(shares, "reroll", options))) is not None:
            self.casts[chosen] = self.casts[chosen].again(self.match)

    def discard(self, index: int) -> Step[None]:
        cast = self.casts[index]
        standing = (place for place in cast.drawn.worst_first[::-1] if place != cast.rerolled)
        ways: dict[Merits, Cast] = {}
        for places in combinations(standing, len(cast.kept)):
            way = cast.changed(chosen=sorted(places))
            ways.setdefault(self._merits(index, way.faces), way)
        best = [a for a in ways if not any(_betters(b, a) and not _betters(a, b) for b in ways)]
        options = [
            plain_option(f"Keep {_listed(ways[each].faces)}", "defend", ways[each])
            for each in sorted(best, key=sum, reverse=True)
        ]
        self.casts[index] = yield from self._choose([index], "discard", options)

    def _rerolling(self, index: int | None) -> Option[int | None]:
        if index is None:
            return plain_option("Keep the dice", "support", None)
        throw, target = self.casts[index].drawn, self.contests[index].attempt.target
        against = f" against {self.match.table[target].name}" if target else ""
        label = f"Reroll the {throw.faces[throw.worst_first[0]]}{against}"
        return plain_option(label, "support", index)

    def _choose(self, shares: Sequence[int], verb: str, options: Sequence[Option[R]]) -> Step[R]:
        """The dice have not been narrated yet, so the question gives them."""
        match, seat = self.match, self.seat(shares[0])
        in_turn = seat == match.table.active_seat
        if len(options) == 1 or not (in_turn or match.window_opens(seat, visibly_able=True)):
            return match.by_default(seat, options[0])
        rivals = (rival for index in shares for rival in self.contests[index].rivals)
        rolls = "; ".join(map(self._told, dict.fromkeys((*shares, *rivals))))
        return (yield from match.choose(seat, f"A die to {verb}? {rolls}", options))

    def _told(self, index: int) -> str:
        contest, cast = self.contests[index], self.casts[index]
        faces = tuple(f for place, f in enumerate(cast.drawn.faces) if place != cast.rerolled)
        name = self.match.table[contest.attempt.roller].name
        return f"{name} has {_listed(faces) or 'no dice'} ({contest.goal})"

    def _merits(self, index: int, own: Faces) -> Merits:
        faces = [own if at == index else cast.faces for at, cast in enumerate(self.casts)]
        return tuple(
            effect if each == index else -effect
            for each in (index, *self.contests[index].rivals)
            for effect in _effects(self.match.table, judge(self.contests, faces, each))
        )


def _effects(table: Table, outcome: Outcome) -> Iterator[float]:
    attempt = outcome.attempt
    yield -sum(is_stray(attempt, face) for face in outcome.throw.faces)
    if not outcome.hits:
        yield outcome.succeeded
    for victim, verdicts in outcome.hits:
        hits = (each == "critical" for each in verdicts if each in ("success", "critical"))
        yield sum(_bite(table, attempt, victim, critical=each) for each in hits)


def _bite(table: Table, attempt: Attempt, victim: PieceId, *, critical: bool) -> float:
    """The saves that a hit can be expected to fail. What is under a marker must not tell."""
    if table[victim].concealed:
        return 1
    saves = saves_against(hit_by(table, attempt, victim, critical=critical))
    fails = (1 if save.bypassed else 1 - len(save.passing) / D20 for save in saves)
    return math.fsum(fails) if saves else 1


def _betters(one: Merits, other: Merits) -> bool:
    """In any respect."""
    return any(a > b + _NEGLIGIBLE for a, b in zip(one, other, strict=True))


def _listed(faces: Faces) -> str:
    return ", ".join(map(str, faces))
