"""A go in a game of alternating pieces: whether the piece shoots, moves or lies low."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

from enfilade.bots.tactician.destinations import destinations
from enfilade.bots.tactician.goals import goals_of
from enfilade.bots.tactician.ground import Ground, ground_of
from enfilade.bots.tactician.precedence import first_to_act, haste
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.strikes import strikes
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, PathParameter, Pick, Preview

LYING_LOW = 0.75
"""What going Down leaves of the danger."""
LATER_THIS_ROUND = 0.7
WORTH_A_RELIC = 0.5
"""An attack that gains this much."""


def activations(situation: Situation) -> list[Plan]:
    """Every plan of the one piece that should act first."""
    if not (ground := first_to_act(situation)):
        return []
    go = _Go(ground)
    ways = (way for way in situation.moves if way[1].piece == go.piece.id)
    plans = [*go.on_the_spot(), *(plan for way in ways for plan in go.moving(*way))]
    return go.prepared(plans)


def responses(situation: Situation) -> Iterator[Plan]:
    """What may be done without a move, with the piece's prospects where odds tell too little."""
    options = {option.id: option for option in situation.options}
    for plan in strikes(situation, options.values()):
        yield replace(plan, worth=_response(situation, options[plan.pick.option], plan))


def _response(situation: Situation, option: Option, plan: Plan) -> float:
    piece = option.piece or situation.question.piece
    ducks = situation.reacting and _forfeits(plan.preview, piece) and not plan.preview.forecasts
    if (ducks or _charge_end(plan.preview)) and (ground := ground_of(situation, piece)):
        go = _Go(ground)
        charge = go.charge(plan.preview)
        return charge[0] if charge else plan.worth + ducks * go.ducking(plan.preview)
    if situation.reacting:
        fires_back = option.piece and option.intent == "attack"
        return plan.worth - (haste(situation, option.piece) if fires_back else 0)
    goals = goals_of(situation, option.piece) if option.intent != "attack" else None
    return plan.worth + (goals.deed(option) if goals else 0)


def _forfeits(preview: Preview, piece: str | None) -> bool:
    return any(odds.piece == piece and odds.stake == "action" for odds in preview.odds)


def _charge_end(preview: Preview) -> Point | None:
    return next((mark.points[-1] for mark in preview.marks if mark.style == "path"), None)


class _Go:
    def __init__(self, ground: Ground) -> None:
        self.situation = ground.situation
        self.ground = ground
        self.piece = ground.piece
        self.here = ground.here
        self.standard = self.situation.stakes.of_action(self.piece)
        """What odds take its go to be worth."""

    def ducking(self, preview: Preview) -> float:
        """What lying low is worth beyond its odds: safety and errands, against its go."""
        ground, here = self.ground, self.here
        safety = ground.worth(here, shelter=LYING_LOW) - ground.worth(here)
        saved = sum(each.chance for each in preview.odds if each.stake == "life")
        forgone = max(self.standard / 2, ground.shot(here), ground.goals.headway())
        return self.standard + safety + saved * ground.goals.pull(here) - forgone

    def on_the_spot(self) -> Iterator[Plan]:
        ground, here = self.ground, self.here
        options = {each.id: each for each in self.situation.options if each.piece == self.piece.id}
        for plan in strikes(self.situation, options.values()):
            option, worth, at = options[plan.pick.option], plan.worth, here
            if charge := self.charge(plan.preview):
                worth, at = charge
            worth += ground.worth(at, shelter=LYING_LOW if option.intent == "defend" else 1)
            worth += self._encore(at, plan.preview)
            worth += ground.goals.deed(option)
            yield replace(plan, worth=worth)

    def prepared(self, plans: list[Plan]) -> list[Plan]:
        """Aids that show no odds, such as relics, are kept for a strong attack by a sound piece."""
        deeds = {goal.deed for goal in self.situation.goals(self.piece.id)}
        options = (each for each in self.situation.options if each.label not in deeds)
        support = {each.id for each in options if each.intent == "support"}
        aids = [plan for plan in plans if plan.pick.option in support and not plan.preview.odds]
        others = [plan for plan in plans if plan not in aids]
        if not (aids and others):
            return plans
        best, health = max(others, key=lambda plan: plan.worth), self.piece.health
        sound = health and health.value == health.of
        return aids if sound and self.situation.worth(best.preview) > WORTH_A_RELIC else others

    def moving(self, option: Option, route: PathParameter) -> Iterator[Plan]:
        situation, ground = self.situation, self.ground
        standing = situation.preview(Pick(option=option.id))
        shoots = route.limit == ground.tempo.stride

        @cache
        def worth(at: Point) -> float:
            shot = ground.shot(at, moving=True) if shoots else 0
            return shot + self._encore(at, standing, moving=True) + ground.worth(at)

        for aim in destinations(ground, route.limit, worth):
            path = situation.counsel.route(situation.index, option.id, route.name, [aim]).path
            pick = Pick(option=option.id, values={route.name: path})
            preview = situation.preview(pick)
            falls = preview.notes and any(a[2] > b[2] for a, b in pairwise(path))
            if not (preview.refusal or falls):
                yield Plan(worth(path[-1]) + situation.worth(preview), pick, preview)

    def charge(self, preview: Preview) -> tuple[float, Point] | None:
        """What the whole fight is worth, and where. A preview has only its first blows."""
        end = _charge_end(preview)
        foes = {foe.id for foe in self.situation.around.foes}
        enemy = next((odds.piece for odds in preview.odds if odds.piece in foes), None)
        if not (end and enemy):
            return None
        return self.ground.fight(enemy) - self.standard * _forfeits(preview, self.piece.id), end

    def _encore(self, at: Point, preview: Preview, *, moving: bool = False) -> float:
        """Its further attacks of this round. If the pick forfeits them, its odds have paid."""
        if _forfeits(preview, self.piece.id):
            return self.standard
        return (
            LATER_THIS_ROUND
            * (self.ground.tempo.attacks - 1)
            * self.ground.encore(at, moving=moving)
        )
