"""What the objectives are worth to a piece, by its chance to see them through in time."""

import math
from collections import Counter
from functools import cache, cached_property
from statistics import fmean

from enfilade.bots.tactician.scenery import body, towards
from enfilade.bots.tactician.situation import Situation
from enfilade.bots.tactician.stakes import firepower
from enfilade.geometry import INCH, TOLERANCE
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option
from enfilade_protocol.sight import Goal, Prospects
from enfilade_protocol.views import PieceView, TokenView

DETOURS = 1, 1.06, 1.14, 1.28
"""How much longer than a straight line a way may turn out, each as likely."""
PINNED = 0.2
"""The chance that a piece loses a go to enemy fire."""
PER_RUN = 0.84
"""What is left of a goal for each run that must come first."""
CONTESTED = 0.62
"""The same, where a rival need only get there sooner."""
UNDER_WAY = 0.85
"""What a race or an errand is worth from just beside it."""
BESIDE_A_POST = 0.75
HALF_AS_NEAR = 16 * INCH
"""The distance that halves the pull of a post."""
A_RIVALS_GAP = 6 * INCH
"""How near a rival is likely to end to a point that goes to the nearest."""
AT_EASE = 0.7
"""How much of each run to come may be counted on."""
IN_HAND = 0.2
"""What a thing is worth that it can pick up, and cannot carry off."""
PLENTY = 3
ONE_MORE = 0.45
"""What one of plenty of tokens is worth, for each by which its seat is already ahead."""
NOT_FOR_A_LEADER = 0.5
"""What a race is worth to a leader, whose fall would cost more than most can gain."""
RELIED_ON = 0.25
"""How far a comrade's chance to see a decisive goal through is trusted."""
FIRE_DRAWN = 1
"""What a runner suffers of the enemy's best fire, if that is spread evenly over the table."""
MIDWAY, HALF_THE_FIRE = 22 * INCH, 10 * INCH
"""The distance from an enemy at which that holds, and how much more of it halves the fire."""
WHOLE_GOES = 0.6
"""How far a part of a run counts as a whole one, since it too takes a go."""
IN_A_CROWD = 2.5
"""What a goal is worth among many sides, where kills alone seldom win."""
A_FAIR_SHOT = 0.4
DECISIVE = 50
"""So many points are scored only once, and may end the match."""
TO_BE_SAFE = 10
"""The points that a side may forfeit by ending the match early."""


class Goals:
    def __init__(self, situation: Situation, piece: PieceView, prospects: Prospects) -> None:
        self.situation = situation
        self.piece = piece
        self.prospects = prospects
        self.here = body(piece).at
        self.left = situation.around.rounds_left
        self.run = max(INCH, 2 * prospects.tempo.stride)
        self._crowded = situation.around.rivals > 1
        self._fire: dict[Goal, float] = {}
        self._shares: dict[Goal, float] = {}
        self._aims: dict[str, tuple[Goal, float]] = {}

    def pull(self, at: Point) -> float:
        """Of the best goal, once this round's go has left the piece there."""
        return max((self._pull(goal, at) for goal in self.prospects.goals), default=0)

    def headway(self) -> float:
        """What a run would gain, and so what is lost with this round's go."""
        return max(map(self._after_a_run, self.prospects.goals), default=0) - self.pull(self.here)

    @cached_property
    def haste(self) -> float:
        """How much more than a shot its go would gain, if it has one."""
        return 0 if self.piece.spent else max(0, self.headway() - A_FAIR_SHOT)

    def best(self, count: int) -> list[Goal]:
        """Those that are most worth a run."""
        pulls = {goal: self._after_a_run(goal) for goal in self.prospects.goals}
        return sorted(filter(pulls.get, pulls), key=pulls.__getitem__, reverse=True)[:count]

    def deed(self, option: Option) -> float:
        """What an option scores where the piece stands."""
        return sum(
            self._worth(goal)
            for goal in self.prospects.goals
            if _does(option, goal) and not _distance(goal, self.here)
            if _sequel(goal) <= self.left + 1
        )

    def brink(self, goal: Goal) -> Point:
        """The nearest place that is well within a goal."""
        return towards(goal.at, self.here, max(0, 0.9 * goal.within - TOLERANCE))

    def next_stop(self, goal: Goal) -> Point:
        """Where a straight run for it would end."""
        return towards(self.here, goal.at, self.run)

    def _after_a_run(self, goal: Goal) -> float:
        return self._pull(goal, self.next_stop(goal))

    def _worth(self, goal: Goal) -> float:
        worth = self.situation.stakes.of_points(goal.points)
        if self._crowded and (self.piece.figure != "leader" or goal.points >= DECISIVE):
            worth *= IN_A_CROWD
        if goal.kind != "race" or goal.deed or len(self.prospects.goals) < PLENTY:
            return worth
        return worth * math.pow(ONE_MORE, self._tokens_ahead)

    @cached_property
    def _tokens_ahead(self) -> int:
        """How many more tokens its seat has claimed than any other."""
        tokens = self.situation.around.view.every(TokenView)
        claimed = Counter(each.seat for each in tokens if each.seat is not None)
        own = claimed.pop(self.piece.seat, 0)
        return max(0, own - max(claimed.values(), default=0))

    def _pull(self, goal: Goal, at: Point) -> float:
        distance, worth = _distance(goal, at), self._worth(goal)
        if goal.kind == "post":
            worth /= 1 + (self.left if goal.due is None else goal.due) / 2
            return worth * self._chance(goal, at, self.left) * self._share(goal)
        if not distance and self._premature(goal):
            return 0
        hope = worth * self._chance(goal, at, self.left) * self._share(goal)
        hope *= UNDER_WAY if distance else 1
        peril = 1 - self._survival(goal, (distance + goal.onward) / self.run)
        return max(0, hope - peril * self.situation.stakes.of_piece(self.piece) / 2)

    def _premature(self, goal: Goal) -> bool:
        """Whether it might end the match without a win, while there is time to do better."""
        lead, decisive = self.prospects.lead, goal.kind == "errand" and goal.points >= DECISIVE
        short = lead is not None and lead + goal.points < TO_BE_SAFE
        return decisive and short and bool(self.left) and not goal.deed

    def _chance(self, goal: Goal, at: Point, goes: int) -> float:
        distance = _distance(goal, at)
        if goal.kind == "post":
            return self._holding(goal, distance, goes)
        per_run = CONTESTED if goal.kind == "race" and not goal.onward else PER_RUN

        def of(*legs: float) -> float:
            needs, runs = self._needs(legs), sum(legs) / self.run
            stops = runs + WHOLE_GOES * (fmean(needs) - runs)
            timely = fmean(_at_least(each, goes - _sequel(goal)) for each in needs)
            return timely * self._survival(goal, stops) * math.pow(per_run, stops)

        if not goal.onward:
            return of(distance)
        return IN_HAND * of(distance) + (1 - IN_HAND) * of(distance, goal.onward)

    def _holding(self, post: Goal, distance: float, goes: int) -> float:
        """A mere point draws fire from all sides, so it is best taken with the last go."""
        if not post.within:
            short = max(0, distance - AT_EASE * self.run * goes)
            haste = math.pow(PER_RUN, distance / self.run)
            return UNDER_WAY * math.pow(0.5, short / A_RIVALS_GAP) * haste
        nearness = BESIDE_A_POST * math.pow(0.5, distance / HALF_AS_NEAR) if distance else 1
        return nearness * fmean(_at_least(each, goes) for each in self._needs((distance,)))

    def _needs(self, legs: tuple[float, ...]) -> list[int]:
        """The goes that it may take, each as likely. Each leg ends with a go."""
        return [sum(math.ceil(leg * detour / self.run) for leg in legs) for detour in DETOURS]

    def _survival(self, goal: Goal, stops: float) -> float:
        """The chance to live through so many stops on the way to a goal."""
        if goal not in self._fire:
            way = towards(self.here, goal.at, math.dist(self.here, goal.at) / 2), goal.at
            self._fire[goal] = fmean(map(self._fire_at, way))
        return self.situation.stakes.survival(self.piece, self._fire[goal] * stops)

    def _fire_at(self, at: Point) -> float:
        """The wounds of a round spent there, by how near the enemy's guns are."""
        places = self.situation.around.places
        fire = (
            firepower(each.takes)
            * each.tempo.attacks
            * math.pow(0.5, (math.dist(at, places[each.piece]) - MIDWAY) / HALF_THE_FIRE)
            for each in self.prospects.matchups
            if each.piece in places
        )
        return FIRE_DRAWN * sum(fire) / len(places)

    def _share(self, goal: Goal) -> float:
        """The chance that no comrade who is better placed sees it through.

        A leader is never counted on. It leaves the others all but its errands and, among many
        sides, what must be carried off.
        """
        if goal not in self._shares:
            its_own = goal.kind == "errand" or (self._crowded and goal.onward)
            leads = self.piece.figure == "leader" and not its_own
            own = 0 if leads else self._chance(goal, self.here, self.left + 1)
            comrades = self.situation.comrades(self.piece) if _scores_once(goal) else ()
            others = (self._chance_of(each, goal) for each in comrades if each.figure != "leader")
            trust = RELIED_ON if goal.points >= DECISIVE else 1
            self._shares[goal] = math.prod(1 - trust * each for each in others if each > own)
            self._shares[goal] *= NOT_FOR_A_LEADER if leads and goal.kind == "race" else 1
        return self._shares[goal]

    def _chance_of(self, comrade: PieceView, goal: Goal) -> float:
        """Nothing, if it has a better goal of its own."""
        prospects = self.situation.prospects(comrade.id)
        if not (prospects and prospects.goals):
            return 0
        if comrade.id not in self._aims:
            self._aims[comrade.id] = Goals(self.situation, comrade, prospects)._aim()
        best, chance = self._aims[comrade.id]
        same = best.label == goal.label and (goal.kind == "errand" or best.at == goal.at)
        return chance if same else 0

    def _aim(self) -> tuple[Goal, float]:
        """The goal that promises most, and the chance of it."""
        goes = self.left + (not self.piece.spent)
        chances = ((each, self._chance(each, self.here, goes)) for each in self.prospects.goals)
        return max(chances, key=lambda each: each[0].points * each[1])


def goals_of(situation: Situation, piece: str | None) -> Goals | None:
    if piece not in situation.around.places or not (prospects := situation.prospects(piece)):
        return None
    return Goals(situation, situation.around.pieces[piece], prospects)


def _does(option: Option, goal: Goal) -> bool:
    """Whether it is the goal's deed, or a way of lying low that is said to include it."""
    included = option.intent == "defend" and f"Go {goal.deed}" in option.hint
    return option.label == goal.deed or included


def _sequel(goal: Goal) -> int:
    """The goes that must follow the arrival. A race's deed only opens the way to its points."""
    if not goal.deed:
        return 0
    if goal.kind != "race":
        return 1
    return 2 if goal.points >= DECISIVE else 3


def _scores_once(goal: Goal) -> bool:
    """Whether a second piece to reach it would add nothing."""
    if goal.kind == "post":
        return not goal.within
    return goal.kind == "race" or goal.points >= DECISIVE


def _distance(goal: Goal, at: Point) -> float:
    return max(0, math.dist(at, goal.at) - goal.within)


@cache
def _at_least(needed: int, goes: int) -> float:
    """The chance that so many of its goes are not lost."""
    kept = range(needed, goes + 1)
    return sum(math.comb(goes, n) * (1 - PINNED) ** n * PINNED ** (goes - n) for n in kept)
