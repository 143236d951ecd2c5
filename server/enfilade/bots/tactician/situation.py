"""One question, and what a pick is worth."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade_protocol.prompts import Odds, Option, Pick, Preview, Question

STAKE_OF_A_ROLL = 0.1
"""Of odds that name no piece, such as a Discover's."""
STAKE_OF_THE_FALLEN = 0.05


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
        signed = (self._stake(each) * (1 if each.wanted else -1) for each in preview.odds)
        return sum(signed)

    def watchers(self, piece: str) -> int:
        """How many known enemies see a piece where it stands."""
        if piece not in self._watchers:
            sight = self.counsel.survey(piece, (self.around.places[piece],))
            self._watchers[piece] = len(sight.watchers)
        return self._watchers[piece]

    def _stake(self, odds: Odds) -> float:
        named = [each for each in self.around.pieces.values() if each.name in odds.label]
        if not named:
            return STAKE_OF_A_ROLL * odds.chance
        fallen = all(piece.posture == "fallen" for piece in named)
        return odds.chance * (STAKE_OF_THE_FALLEN if fallen else 0.5)
