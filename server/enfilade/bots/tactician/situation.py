"""One question, and what a pick is worth."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.scenery import Scenery, body
from enfilade.bots.tactician.stakes import Stakes
from enfilade.geometry import Cylinder
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, PathParameter, Pick, Preview, Question
from enfilade_protocol.sight import Goal, Prospects
from enfilade_protocol.views import PieceView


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
    _watchers: dict[str, list[PieceView]] = field(default_factory=dict)
    _prospects: dict[str, Prospects | None] = field(default_factory=dict)
    _in_sight: dict[Cylinder, list[PieceView]] = field(default_factory=dict)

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
    def default(self) -> Option:
        return next(option for option in self.options if option.id == self.question.default)

    @cached_property
    def scenery(self) -> Scenery:
        return Scenery(self.around)

    @cached_property
    def activating(self) -> bool:
        """Whether the pick chooses who acts, so that the enemy has yet to answer."""
        return not self.reacting and self.question.piece is None

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.around, self.prospects)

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

    def comrades(self, piece: PieceView) -> list[PieceView]:
        """The others of its side that are on the table."""
        others = (self.around.pieces[each] for each in self.around.places if each != piece.id)
        return [each for each in others if each.seat in self.around.friends]

    def watchers(self, piece: str) -> list[PieceView]:
        """The known enemies that see a piece where it stands."""
        if piece not in self._watchers:
            sight = self.counsel.survey(piece, (self.around.places[piece],))
            seeing = {watcher.piece for watcher in sight.watchers}
            self._watchers[piece] = [foe for foe in self.around.foes if foe.id in seeing]
        return self._watchers[piece]

    def in_sight(self, model: Cylinder) -> list[PieceView]:
        """The enemies that no scenery would hide from a model, whichever way they face."""
        if model not in self._in_sight:
            foes = self.around.foes
            self._in_sight[model] = [foe for foe in foes if self.scenery.sees(model, body(foe))]
        return self._in_sight[model]

    def exposure_of(
        self, piece: PieceView, at: Point, watchers: list[PieceView], beaten_down: float
    ) -> float:
        """What their answers would cost it. Its own attack takes `beaten_down` off one of them."""
        model = body(piece, at)
        answers = [self.scenery.openness(model, [body(foe)]) for foe in watchers]
        weight = sum(answers) - beaten_down * max(answers, default=0)
        return self.counsel.exposure * weight * self.stakes.of_wounds(piece, 1.5)

    def prospects(self, piece: str) -> Prospects | None:
        if piece not in self._prospects:
            here = self.around.places[piece]
            self._prospects[piece] = self.counsel.survey(piece, (here,), prospects=True).prospects
        return self._prospects[piece]

    def goals(self, piece: str) -> tuple[Goal, ...]:
        prospects = self.prospects(piece) if piece in self.around.places else None
        return prospects.goals if prospects else ()
