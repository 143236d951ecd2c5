"""A go in a game of alternating pieces: who acts, and whether it shoots, moves or lies low."""

import math
from collections.abc import Iterator
from dataclasses import replace

from enfilade.bots.tactician.ground import ON_THE_MOVE, Ground
from enfilade.bots.tactician.scenery import ring, shelters
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.strikes import charge_end, strike, strikes
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, PathParameter, Pick, Preview

URGENT = 0.05
"""An attack that is worth less than this can wait."""
IN_COVER = 0.8
LYING_LOW = 0.65
LATER_THIS_ROUND = 0.8
MOST_ROUTES = 3


def activations(situation: Situation) -> Iterator[Plan]:
    """Every plan of the one piece that should act first."""
    piece = situation.around.pieces[_first_to_act(situation)]
    here = situation.around.places[piece.id]
    prospects = situation.counsel.survey(piece.id, (here,), prospects=True).prospects
    if prospects is None:
        return
    go = _Go(situation, Ground(situation, piece, prospects), here)
    yield from go.on_the_spot()
    for option, route in situation.moves:
        if route.piece == piece.id:
            yield from go.moving(option, route)


def _first_to_act(situation: Situation) -> str:
    """The one with the best attack. If none has one, the dearest wait to see the enemy move."""
    around = situation.around
    urgency = {
        route.piece: URGENT / (1 + situation.stakes.of_piece(around.pieces[route.piece]))
        for _, route in situation.moves
    }
    for option in situation.options if len(urgency) > 1 else ():
        if option.intent == "attack" and option.piece in urgency:
            for plan in strike(situation, option, {}):
                urgency[option.piece] = max(urgency[option.piece], plan.worth)
    return max(urgency, key=urgency.__getitem__)


class _Go:
    def __init__(self, situation: Situation, ground: Ground, here: Point) -> None:
        self.situation = situation
        self.ground = ground
        self.here = here
        self.piece = ground.piece.id

    def on_the_spot(self) -> Iterator[Plan]:
        ground, here = self.ground, self.here
        options = {each.id: each for each in self.situation.options if each.piece == self.piece}
        for plan in strikes(self.situation, options.values()):
            option, at = options[plan.pick.option], charge_end(plan.preview) or here
            worth = plan.worth + ground.worth(
                at, shelter=LYING_LOW if option.intent == "defend" else 1
            )
            worth += self._encore(at, plan.preview) * (0.9 if option.intent == "defend" else 1)
            worth += sum(
                ground.pull(goal, here)
                for goal in ground.goals
                if goal.deed == option.label and math.dist(here, goal.at) <= goal.within + 5
            )
            yield replace(plan, worth=worth)

    def moving(self, option: Option, route: PathParameter) -> Iterator[Plan]:
        situation, ground, here = self.situation, self.ground, self.here
        standing = situation.preview(Pick(option=option.id))
        shoots = route.limit == ground.tempo.stride
        quarry = ground.quarry(here)
        enemy = situation.around.nearest_enemy(here)
        covered = shelters(situation.around, route, enemy) if enemy else []
        covered = situation.chance.sample(covered, min(len(covered), 3))

        def worth(at: Point) -> float:
            shots = shoots * ground.shot(at, moving=True) + self._encore(at, standing)
            return ON_THE_MOVE * shots + ground.worth(at, shelter=IN_COVER if at in covered else 1)

        spots = list(covered)
        if quarry:
            spots += ring(situation.around, here, route.limit * 0.95, quarry, 8 if shoots else 6)
            spots += ring(situation.around, here, route.limit / 2, quarry, 4 * shoots)
        aims = sorted(spots, key=worth, reverse=True)[: MOST_ROUTES if shoots else 1]
        if quarry and not ground.shot(here):
            aims.append(quarry)
        if goal := max(ground.goals, key=lambda each: ground.pull(each, here), default=None):
            aims.append(goal.at)
        for aim in aims:
            path = situation.counsel.route(situation.index, option.id, route.name, [aim]).path
            pick = Pick(option=option.id, values={route.name: path})
            preview = situation.preview(pick)
            falls = max(a[2] - b[2] for a, b in zip(path, (*path[1:], path[-1]), strict=True))
            if not preview.refusal and not (preview.notes and falls):
                yield Plan(worth(path[-1]) + situation.worth(preview), pick, preview)

    def _encore(self, at: Point, preview: Preview) -> float:
        """Its further attacks of this round, unless the pick forfeits them."""
        forfeit = [o for o in preview.odds if o.piece == self.piece and o.stake == "action"]
        if forfeit:
            return -self.situation.stakes.of_odds(forfeit)
        return LATER_THIS_ROUND * (self.ground.tempo.attacks - 1) * self.ground.shot(at)
