"""One question, and what a pick is worth."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.stakes import Stakes
from enfilade_protocol.prompts import Option, PathParameter, Pick, Preview, Question


@dataclass(frozen=True, slots=True)
class Plan:
    worth: float
    pick: Pick
    preview: Preview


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

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.around)

    @cached_property
    def moves(self) -> list[tuple[Option, PathParameter]]:
        """The options that move one of its own pieces, each with its route."""
        return [
            (option, route)
            for option in self.options
            for route in option.parameters
            if option.intent == "move" and isinstance(route, PathParameter)
            if self.around.pieces[route.piece].seat in self.around.friends
        ]

    def standing_pat(self) -> Plan:
        pick = Pick(option=self.question.default)
        preview = self.preview(pick)
        return Plan(self.worth(preview), pick, preview)

    def preview(self, pick: Pick) -> Preview:
        return self.counsel.preview(self.index, pick)

    def worth(self, preview: Preview) -> float:
        return self.stakes.of_odds(preview.odds)

    def watchers(self, piece: str) -> int:
        """How many known enemies see a piece where it stands."""
        if piece not in self._watchers:
            sight = self.counsel.survey(piece, (self.around.places[piece],))
            self._watchers[piece] = len(sight.watchers)
        return self._watchers[piece]
