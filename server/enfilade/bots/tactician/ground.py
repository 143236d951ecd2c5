"""What a place is worth to a piece: the shots that it offers, the danger, and the objectives."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from enfilade.bots.tactician.scenery import INCH
from enfilade.bots.tactician.situation import Situation
from enfilade.bots.tactician.stakes import POINTS_A_CASUALTY
from enfilade.bots.tactician.strikes import A_HUDDLE, A_WHOLE_FIGHT
from enfilade_protocol.base import Point
from enfilade_protocol.sight import Goal, Matchup, Prospects, Threat
from enfilade_protocol.views import PieceView

IN_EARNEST = 0.85
"""What cover and ducking leave of a threat."""
ON_THE_MOVE = 0.72
NEXT_ROUND = 0.6
ROUND_A_CORNER = 0.5
"""The chance that one move finds a line to a piece that is out of sight."""
PICKED_ON = 0.35
"""The share of an enemy's attacks that fall on any one piece within its reach."""
HUDDLED = 0.25
"""What each friend close by adds to the danger from area weapons."""
HALF_AS_NEAR = 16 * INCH
UNDER_WAY = 0.7
"""What a goal is worth from just beside it."""


class _Line(NamedTuple):
    """An enemy, as it is from some place."""

    enemy: PieceView
    matchup: Matchup
    gap: float
    seen: bool


class Ground:
    def __init__(self, situation: Situation, piece: PieceView, prospects: Prospects) -> None:
        self.situation = situation
        self.around = around = situation.around
        self.piece = piece
        self.tempo = prospects.tempo
        self.goals = prospects.goals
        self.matchups = prospects.matchups
        self.comrades = [
            at
            for other, at in around.places.items()
            if other != piece.id and around.pieces[other].seat in around.friends
        ]
        self._lines: dict[Point, list[_Line]] = {}
        self._gains = {
            (each.piece, id(threat)): self._gain(each, threat)
            for each in self.matchups
            for threat in each.deals
        }

    def shot(self, at: Point, *, moving: bool = False) -> float:
        """The best attack from there."""
        gains = (
            self._gains[line.enemy.id, id(threat)]
            for line in self._from(at)
            for threat in line.matchup.deals
            if line.seen and line.gap <= threat.reach and not threat.charge
            if threat.after_moving or not moving
        )
        return max(gains, default=0)

    def worth(self, at: Point, *, shelter: float = 1) -> float:
        """Of ending its go there, where it would suffer only `shelter` of the harm."""
        wounds = shelter * sum(self._danger(at, line) for line in self._from(at))
        pull = max((self.pull(goal, at) for goal in self.goals), default=0)
        return self._promise(at) + pull - self.situation.stakes.of_wounds(self.piece, wounds)

    def pull(self, goal: Goal, at: Point) -> float:
        """Nothing, if the goal is too far for the rounds that are left."""
        worth, left = goal.points / POINTS_A_CASUALTY, self.around.rounds_left
        distance = max(0, math.dist(at, goal.at) - goal.within)
        if goal.kind == "post":
            worth /= 1 + left
        elif goal.kind == "race" and distance > 0:
            start = math.dist(self.around.places[self.piece.id], goal.at)
            worth /= (1 + sum(math.dist(each, goal.at) < start for each in self.comrades)) ** 2
        moves = left - bool(goal.deed)
        if goal.within and distance > 2 * self.tempo.stride * max(0, moves):
            return 0
        return worth * (UNDER_WAY * 0.5 ** (distance / HALF_AS_NEAR) if distance else 1)

    def quarry(self, at: Point) -> Point | None:
        """Where the enemy stands that is most worth closing on."""
        best = max(self._from(at), key=self._opening, default=None)
        return best.enemy.at if best else None

    def _promise(self, at: Point) -> float:
        best = max(map(self._opening, self._from(at)), default=0)
        return best * self.tempo.attacks * NEXT_ROUND * bool(self.around.rounds_left)

    def _opening(self, line: _Line) -> float:
        """The best attack on an enemy, less for each move that must come first."""

        def gains() -> Iterator[float]:
            for threat in line.matchup.deals:
                moves = max(0, line.gap - threat.reach) / max(INCH, self.tempo.stride)
                ready = 1 if line.seen and not moves else ON_THE_MOVE * 0.62**moves
                yield self._gains[line.enemy.id, id(threat)] * ready

        return max(gains(), default=0) * (1 if line.seen else 0.8)

    def _danger(self, at: Point, line: _Line) -> float:
        """The wounds to expect from an enemy before the piece can act again."""
        tempo, huddle = line.matchup.tempo, sum(math.dist(at, c) < A_HUDDLE for c in self.comrades)

        def wounds(threat: Threat) -> float:
            full = threat.wounds * (1 + HUDDLED * huddle * threat.area)
            if line.seen and line.gap <= threat.reach:
                return full * (A_WHOLE_FIGHT if threat.charge else 1)
            if threat.after_moving and line.gap <= threat.reach + tempo.stride:
                return full * ON_THE_MOVE * (1 if line.seen else ROUND_A_CORNER) * 0.7
            return 0

        attacks = tempo.attacks - line.enemy.spent + 0.5 * bool(self.around.rounds_left)
        return max(map(wounds, line.matchup.takes), default=0) * attacks * PICKED_ON

    def _gain(self, matchup: Matchup, threat: Threat) -> float:
        stakes, enemy = self.situation.stakes, self.around.pieces[matchup.piece]
        if not threat.charge:
            return stakes.of_wounds(enemy, threat.wounds * IN_EARNEST)
        answer = sum(each.wounds for each in matchup.takes if each.charge)
        gain = stakes.of_wounds(enemy, threat.wounds * A_WHOLE_FIGHT)
        return (
            max(0, gain - stakes.of_wounds(self.piece, answer * A_WHOLE_FIGHT)) / self.tempo.attacks
        )

    def _from(self, at: Point) -> list[_Line]:
        if at not in self._lines:
            sight = self.situation.counsel.survey(self.piece.id, (at,))
            seen = {watcher.piece for watcher in sight.watchers}
            self._lines[at] = [
                _Line(
                    enemy,
                    each,
                    math.dist(at, enemy.at) - enemy.radius - self.piece.radius,
                    enemy.id in seen,
                )
                for each in self.matchups
                if (enemy := self.around.pieces[each.piece]).at
            ]
        return self._lines[at]
