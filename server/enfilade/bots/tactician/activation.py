"""A go in a game of alternating pieces: who acts, and whether it shoots, moves or lies low."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from enfilade.bots.tactician.goals import Goals
from enfilade.bots.tactician.ground import Ground
from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.strikes import strike, strikes
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, PathParameter, Pick, Preview

URGENT = 0.05
"""An attack that is worth less than this can wait."""
LYING_LOW = 0.75
"""What going Down leaves of the danger."""
LATER_THIS_ROUND = 0.7
MOST_SHELTERS = 5
MOST_ROUTES = 3
MOST_PERCHES = 2
MOST_GOALS = 2
A_FAIR_SHOT = 0.4
ESCAPED = 0.4
"""The share of a piece's peril that it avoids by moving first."""
WORTH_A_RELIC = 0.5
"""An attack that gains this much."""


def activations(situation: Situation) -> list[Plan]:
    """Every plan of the one piece that should act first."""
    piece = _first_to_act(situation)
    if not (go := _go_of(situation, piece)):
        return []
    ways = (way for way in situation.moves if way[1].piece == piece)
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
    if (ducks or _charge_end(plan.preview)) and (go := _go_of(situation, piece)):
        charge = go.charge(plan.preview)
        return charge[0] if charge else plan.worth + ducks * go.ducking(plan.preview)
    if situation.reacting:
        fires_back = option.piece and option.intent == "attack"
        return plan.worth - (_haste(situation, option.piece) if fires_back else 0)
    goals = _goals_of(situation, option.piece) if option.intent != "attack" else None
    return plan.worth + (goals.deed(option) if goals else 0)


def _haste(situation: Situation, piece: str | None) -> float:
    """How much more than a shot the piece's go would gain on the objectives, if it has one."""
    goals = _goals_of(situation, piece)
    return max(0, goals.headway() - A_FAIR_SHOT) if goals and not goals.piece.spent else 0


def _goals_of(situation: Situation, piece: str | None) -> Goals | None:
    if piece not in situation.around.places or not (prospects := situation.prospects(piece)):
        return None
    return Goals(situation, situation.around.pieces[piece], prospects)


def _go_of(situation: Situation, piece: str | None) -> "_Go | None":
    if piece not in situation.around.places or not (prospects := situation.prospects(piece)):
        return None
    return _Go(situation, Ground(situation, situation.around.pieces[piece], prospects))


def _first_to_act(situation: Situation) -> str:
    """The one with the best attack, cure, run or escape. Failing that, the dearest wait."""
    around = situation.around
    urgency = {
        route.piece: URGENT / (1 + situation.stakes.of_piece(around.pieces[route.piece]))
        for _, route in situation.moves
    }
    for piece in urgency if len(urgency) > 1 else ():
        urgency[piece] = max(urgency[piece], _haste(situation, piece), _escape(situation, piece))
    for option in situation.options if len(urgency) > 1 else ():
        if option.intent in ("attack", "support") and option.piece in urgency:
            for plan in strike(situation, option, {}):
                urgency[option.piece] = max(urgency[option.piece], plan.worth)
    return max(urgency, key=urgency.__getitem__)


def _escape(situation: Situation, piece: str) -> float:
    """What a leader gains by getting away before the enemy fires."""
    leads = situation.around.pieces[piece].figure == "leader"
    return ESCAPED * go.ground.peril() if leads and (go := _go_of(situation, piece)) else 0


def _forfeits(preview: Preview, piece: str | None) -> bool:
    return any(odds.piece == piece and odds.stake == "action" for odds in preview.odds)


def _charge_end(preview: Preview) -> Point | None:
    return next((mark.points[-1] for mark in preview.marks if mark.style == "path"), None)


class _Go:
    def __init__(self, situation: Situation, ground: Ground) -> None:
        self.situation = situation
        self.ground = ground
        self.piece = ground.piece
        self.here = ground.here
        self.standard = situation.stakes.of_action(self.piece)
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

        def worth(at: Point) -> float:
            shot = ground.shot(at, moving=True) if shoots else 0
            return shot + self._encore(at, standing, moving=True) + ground.worth(at)

        aims = sorted(self._spots(route.limit), key=worth, reverse=True)[:MOST_ROUTES]
        if quarry := ground.quarry(self.here):
            perches = situation.scenery.perches(body(self.piece), route.limit, quarry)
            aims += [quarry, *sorted(perches, key=worth, reverse=True)[:MOST_PERCHES]]
        for goal in ground.goals.best(MOST_GOALS):
            aims += dict.fromkeys((ground.goals.brink(goal), goal.at))
        for aim in aims:
            path = situation.counsel.route(situation.index, option.id, route.name, [aim]).path
            pick = Pick(option=option.id, values={route.name: path})
            preview = situation.preview(pick)
            falls = preview.notes and any(a[2] > b[2] for a, b in pairwise(path))
            if not (preview.refusal or falls):
                yield Plan(worth(path[-1]) + situation.worth(preview), pick, preview)

    def _spots(self, reach: int) -> list[Point]:
        scenery, model = self.situation.scenery, body(self.piece)
        if not (quarry := self.ground.quarry(self.here)):
            return []
        shelters = scenery.shelters(model, reach, quarry)
        return [
            *self.situation.chance.sample(shelters, min(len(shelters), MOST_SHELTERS)),
            *scenery.ring(model, reach * 0.97, quarry, 10),
            *scenery.ring(model, reach / 2, quarry, 4),
        ]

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
