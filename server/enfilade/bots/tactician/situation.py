"""One question, and what a pick is worth."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade_protocol.prompts import Odds, Option, Pick, Preview, Question
from enfilade_protocol.views import Figure, PieceView

STAKE_OF_A_ROLL = 0.1
"""Of odds that name no piece, such as a Discover's."""
STAKE_OF_THE_FALLEN = 0.05
VALUES: dict[Figure, float] = {"leader": 3, "mech": 2, "heavy": 1.3, "device": 0.3}


@dataclass(frozen=True, slots=True)
class Plan:
    worth: float
    pick: Pick


@dataclass
class Situation:
    counsel: Counsel
    around: Surroundings
    index: int
    chance: Random
    _watchers: dict[str, int] = field(default_factory=dict)

    @property
    def question(self) -> Question:
        return self.counsel.prompt.questions[self.index]

    @property
    def reacting(self) -> bool:
        return self.counsel.prompt.reaction

    @cached_property
    def options(self) -> list[Option]:
        return [option for option in self.question.options if not option.barred]

    @cached_property
    def activating(self) -> bool:
        """Whether the pick chooses who acts, so that the enemy has yet to answer."""
        return not self.reacting and self.question.piece is None

    def standing_pat(self) -> Plan:
        pick = Pick(option=self.question.default)
        return Plan(self.worth(self.preview(pick)), pick)

    def preview(self, pick: Pick) -> Preview:
        return self.counsel.preview(self.index, pick)

    def worth(self, preview: Preview) -> float:
        """A piece's odds run from the mildest fate to the worst."""
        fates = [(self._named(each), each) for each in preview.odds]
        worst = {piece.id: odds for piece, odds in fates if piece}
        return sum(
            odds.chance * (1 if odds.wanted else -1) * _stake(piece, odds in worst.values())
            for piece, odds in fates
        )

    def watchers(self, piece: str) -> int:
        """How many known enemies see a piece where it stands."""
        if piece not in self._watchers:
            sight = self.counsel.survey(piece, (self.around.places[piece],))
            self._watchers[piece] = len(sight.watchers)
        return self._watchers[piece]

    def _named(self, odds: Odds) -> PieceView | None:
        named = (each for each in self.around.pieces.values() if each.name in odds.label)
        return max(named, key=lambda each: (len(each.name), bool(each.at)), default=None)


def _stake(piece: PieceView | None, is_worst: bool) -> float:
    """The more health a piece has left, the less a wound short of the worst is worth."""
    if piece is None:
        return STAKE_OF_A_ROLL
    if piece.posture == "fallen":
        return STAKE_OF_THE_FALLEN
    health = max(1, piece.health.value) if piece.health else 1
    return VALUES.get(piece.figure, 1) * (
        min(1, health / 2) if is_worst else min(0.5, 1.5 / health)
    )
