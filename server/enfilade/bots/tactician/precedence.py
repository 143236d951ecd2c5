"""Which piece should act first, in a game of alternating pieces."""

from enfilade.bots.tactician.goals import goals_of
from enfilade.bots.tactician.ground import Ground, ground_of
from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Situation
from enfilade.bots.tactician.strikes import strike

URGENT = 0.05
"""An attack that is worth less than this can wait."""
ESCAPED = 0.4
"""The share of a piece's peril that it avoids by moving first."""
HOTTER, A_STRAY_SHOT = 1.5, 0.1
"""A stop is worth putting off if it draws so many times the wounds, and so many more."""
A_STEP, STEPS_TRIED = 0.9, 6
"""The share of its stride, and the directions, in which a piece looks for a shot."""


def first_to_act(situation: Situation) -> Ground | None:
    """The piece with the best attack, cure, run or escape. Failing that, the dearest wait."""
    pieces = dict.fromkeys(route.piece for _, route in situation.moves)
    grounds = {piece: ground_of(situation, piece) for piece in pieces}
    if len(grounds) == 1:
        return next(iter(grounds.values()))
    return grounds[max(grounds, key=lambda piece: _urgency(situation, piece, grounds[piece]))]


def haste(situation: Situation, piece: str | None) -> float:
    """How much more than a shot the piece's go would gain on the objectives, if it has one."""
    goals = goals_of(situation, piece)
    return goals.haste if goals else 0


def _urgency(situation: Situation, piece: str, ground: Ground | None) -> float:
    reasons = [URGENT / (1 + situation.stakes.of_piece(situation.around.pieces[piece]))]
    if ground:
        if _bides_its_time(ground):
            return 0
        reasons += ground.goals.haste, _escape(ground), _sally(ground)
    for option in situation.options:
        if option.intent in ("attack", "support") and option.piece == piece:
            reasons += (plan.worth for plan in strike(situation, option, {}))
    return max(reasons)


def _bides_its_time(ground: Ground) -> bool:
    """Whether it is a runner that had better let the enemy act before it breaks cover."""
    goals = ground.goals
    stops = map(goals.next_stop, goals.best(1) if goals.haste else ())
    bearable = HOTTER * ground.fire_to_come(ground.here) + A_STRAY_SHOT
    return any(ground.fire_to_come(at) > bearable for at in stops)


def _escape(ground: Ground) -> float:
    """What a leader gains by getting away before the enemy fires."""
    return ESCAPED * ground.peril() if ground.piece.figure == "leader" else 0


def _sally(ground: Ground) -> float:
    """What it gains by stepping out at an enemy that has yet to act."""
    step = A_STEP * ground.tempo.stride
    ring = ground.situation.scenery.ring(body(ground.piece), step, ground.here, STEPS_TRIED)
    return max(map(ground.pin, ring), default=0)
