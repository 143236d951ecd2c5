"""Dice as they lie, and what they come to against their rivals'."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from enfilade.engine.dice import Dice
from enfilade.engine.match import Match
from enfilade.engine.match_events import Rolled
from enfilade.engine.state import Frozen
from enfilade.games.infinity.rolls import D20, NO_KNACK, Knack, Throw, successes
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.contests import Contest
from enfilade.games.infinity.table import Table
from enfilade_protocol.narration import Verdict

Faces = tuple[int, ...]


class Cast(Frozen, frozen=True):
    """A roll's dice, then any that was rolled again. Unless others are `chosen`, the best count."""

    value: int = 0
    knack: Knack = NO_KNACK
    draws: tuple[Dice, ...] = ()
    rerolled: int | None = None
    chosen: Sequence[int] = ()

    @classmethod
    def thrown(
        cls, match: Match[Table], value: int, burst: int, knack: Knack, secret_to: int | None = None
    ) -> "Cast":
        dice = match.roll(burst + knack.special_dice, D20, secret_to=secret_to)
        return cls(value, knack, (dice,))

    @property
    def drawn(self) -> Throw:
        return Throw(self.value, tuple(face for dice in self.draws for face in dice.faces))

    @property
    def kept(self) -> Sequence[int]:
        """The places of the dice that count."""
        return self.chosen or self.knack.kept(self.drawn, self.rerolled)

    @property
    def faces(self) -> Faces:
        drawn = self.drawn.faces
        return tuple(drawn[place] for place in self.kept)

    def again(self, match: Match[Table], secret_to: int | None = None) -> "Cast":
        """With its worst die rolled again."""
        draws = (*self.draws, match.roll(1, D20, secret_to=secret_to))
        return self.changed(draws=draws, rerolled=self.drawn.worst_first[0])

    def supposing(self, face: int) -> Faces:
        """The dice that would count, if its worst were rolled again and showed that."""
        throw = Throw(self.value, (*self.drawn.faces, face))
        return tuple(throw.faces[at] for at in self.knack.kept(throw, self.drawn.worst_first[0]))

    def told(self, roll: Rolled) -> Iterator[Rolled]:
        """`roll` has the verdicts of the dice that count. The others are shown without one."""
        verdicts, places = dict(zip(self.kept, roll.verdicts, strict=True)), count()
        for dice in self.draws:
            shown = tuple(verdicts.get(next(places), "plain") for _ in dice.faces)
            outcome = roll.outcome if dice is self.draws[-1] else "one die is rolled again"
            yield replace(roll, dice=dice, verdicts=shown, outcome=outcome)


def judge(plan: Sequence[Contest], faces: Sequence[Faces], index: int) -> Outcome:
    contest = plan[index]
    attempt = contest.attempt
    throw = Throw(attempt.value, faces[index])

    def against(rivals: Iterable[int], own: Throw = throw) -> tuple[Verdict, ...]:
        theirs = [Throw(plan[rival].value_against(index), faces[rival]) for rival in rivals]
        if attempt.automatic and not attempt.void:
            return ("cancelled" if any(each.best for each in theirs) else "success",) * attempt.dice
        return own.verdicts(theirs)

    hits = {victim: against(contest.rivals_of(plan, victim)) for victim in attempt.victims}
    verdicts = hits[attempt.target] if attempt.target in hits else against(contest.rivals)
    for rival, value in contest.against.items():
        if successes(verdicts):
            harder = against([rival], throw.changed(attribute=value))
            verdicts = verdicts if successes(harder) else harder
    return Outcome(attempt, verdicts, throw, () if attempt.harmless else tuple(hits.items()))
