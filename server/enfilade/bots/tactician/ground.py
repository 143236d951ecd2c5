"""What a place is worth to a piece: the shots that it offers, the danger, and the objectives."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Situation
from enfilade.bots.tactician.stakes import DUCKS
from enfilade.bots.tactician.strikes import A_HUDDLE
from enfilade.geometry import INCH, gap
from enfilade_protocol.base import Point
from enfilade_protocol.sight import Goal, Matchup, Prospects, Threat
from enfilade_protocol.views import PieceView

IN_EARNEST = 0.75
"""What the enemy's cover and ducking leave of a shot."""
IN_COVER = 0.75
"""What the piece's own cover leaves of one."""
ON_THE_MOVE = 0.75
PER_MOVE = 0.68
"""What is left of an attack for each move that must come first."""
ROUNDS_AHEAD = 0, 0.6, 0.85, 1
"""What the attacks of later rounds count for, by the rounds that are left."""
ROUND_A_CORNER = 0.5
"""The chance that one move finds a line to a piece that is out of sight."""
AIMED = 0.6
"""The share of an enemy's goes that are attacks."""
NEXT_ROUND = 0.7
"""The chance that an enemy has a go in the next round before the piece can get away."""
HUDDLED = 0.4
"""What each friend close by adds to the danger from area weapons."""
A_LEADERS_CAUTION = 1.4
"""Its fall can decide the match, and a mean hides the bad luck that would bring it."""
GUARDING_A_LEAD = 1.25
CHASING = 0.4, 0.6, 0.8, 1
HALF_AS_NEAR = 16 * INCH
UNDER_WAY = 0.75
"""What a goal is worth from just beside it."""


class _Enemy(NamedTuple):
    piece: PieceView
    matchup: Matchup
    gains: list[tuple[Threat, float]]
    """What each attack on it is worth."""
    others: list[int]
    """How far it is from each other target that it sees."""


class _Line(NamedTuple):
    """An enemy from some place. `clear` is 0 out of its sight, and under 1 in cover from it."""

    enemy: _Enemy
    gap: float
    clear: float


class Ground:
    def __init__(self, situation: Situation, piece: PieceView, prospects: Prospects) -> None:
        self.situation = situation
        self.around = around = situation.around
        self.piece = piece
        self.here = body(piece).at
        self.tempo = prospects.tempo
        self.goals = prospects.goals
        self.comrades = [
            other
            for other in map(around.pieces.__getitem__, around.places)
            if other.id != piece.id and other.seat in around.friends
        ]
        self._enemies = [
            self._size_up(each) for each in prospects.matchups if each.piece in around.places
        ]
        self._caution = A_LEADERS_CAUTION if piece.figure == "leader" else 1
        self._nerves = _nerves(prospects.lead, around.rounds_left)
        self._lines: dict[Point, list[_Line]] = {}

    def shot(self, at: Point, *, moving: bool = False) -> float:
        """The best shot from there, with the go that its target may give up to duck."""
        gains = (
            gain * IN_EARNEST * ON_THE_MOVE**moving + self._pinning(line.enemy.piece)
            for line in self._from(at)
            for threat, gain in line.enemy.gains
            if line.clear and line.gap <= threat.reach and not threat.charge
            if threat.after_moving or not moving
        )
        return max(gains, default=0)

    def encore(self, at: Point) -> float:
        """The best attack that it could make there later in the round: a shot, or a lunge."""
        gains = (
            gain * bool(line.clear)
            for line in self._from(at)
            for threat, gain in line.enemy.gains
            if line.gap <= (self.tempo.stride if threat.charge else threat.reach)
        )
        return max(0, 0, *gains)

    def fight(self, enemy: str) -> float:
        """Of a whole close combat."""
        gains = (each.gains for each in self._enemies if each.piece.id == enemy)
        return sum(gain for threat, gain in next(gains, []) if threat.charge)

    def worth(self, at: Point, *, shelter: float = 1) -> float:
        """Of ending its go there, where it would suffer only `shelter` of the harm."""
        wounds = shelter * sum(self._danger(at, line) for line in self._from(at))
        stakes, progress = self.situation.stakes, self.best_pull(at) - self.best_pull(self.here)
        hopes = (self._promise(at) + progress) * stakes.survival(self.piece, wounds)
        return hopes - self._nerves * stakes.of_wounds(self.piece, wounds * self._caution)

    def best_pull(self, at: Point) -> float:
        return max((self.pull(goal, at) for goal in self.goals), default=0)

    def pull(self, goal: Goal, at: Point) -> float:
        """Nothing, if the goal is too far for the rounds that are left."""
        worth, left = self.situation.stakes.of_points(goal.points), self.around.rounds_left
        distance = max(0, math.dist(at, goal.at) - goal.within)
        if goal.kind == "post":
            worth /= 1 + (left if goal.due is None else goal.due) / 2
        elif goal.kind == "race" and distance > 0:
            start = math.dist(self.here, goal.at)
            ahead = sum(math.dist(body(each).at, goal.at) < start for each in self.comrades)
            worth /= (1 + ahead) ** 1.5 * self._caution**2
        moves = left - bool(goal.deed)
        if goal.within and distance > 2 * self.tempo.stride * max(0, moves):
            return 0
        return worth * (UNDER_WAY * 0.5 ** (distance / HALF_AS_NEAR) if distance else 1)

    def quarry(self, at: Point) -> Point | None:
        """Where the enemy stands that is most worth closing on."""
        best = max(self._from(at), key=self._opening, default=None)
        return best.enemy.piece.at if best else None

    def _promise(self, at: Point) -> float:
        best = max(map(self._opening, self._from(at)), default=0)
        return best * ROUNDS_AHEAD[min(self.around.rounds_left, len(ROUNDS_AHEAD) - 1)]

    def _opening(self, line: _Line) -> float:
        """A round's best attacks on an enemy, less for each move that must come first."""

        def gains() -> Iterator[float]:
            for threat, gain in line.enemy.gains:
                moves = max(0, line.gap - threat.reach) / max(INCH, self.tempo.stride)
                ready = 1 if line.clear and not moves else ON_THE_MOVE * PER_MOVE**moves
                yield gain * ready * (1 if threat.charge else self.tempo.attacks)

        return max(0, 0, *gains()) * (1 if line.clear else 0.8)

    def _pinning(self, enemy: PieceView) -> float:
        return 0 if enemy.spent else DUCKS * self.situation.stakes.of_action(enemy) / 2

    def _danger(self, at: Point, line: _Line) -> float:
        """The wounds to expect from an enemy before the piece can act again."""
        enemy, tempo = line.enemy, line.enemy.matchup.tempo
        huddle = sum(math.dist(at, body(each).at) < A_HUDDLE for each in self.comrades)

        def wounds(threat: Threat) -> float:
            full = threat.wounds * (1 + HUDDLED * huddle * threat.area) * _share(line, threat)
            if line.clear and line.gap <= threat.reach:
                return full / tempo.attacks if threat.charge else full * line.clear
            if threat.after_moving and line.gap <= threat.reach + tempo.stride:
                return full * ON_THE_MOVE * (line.clear or ROUND_A_CORNER) * 0.7
            return 0

        attacks = tempo.attacks - enemy.piece.spent + NEXT_ROUND * bool(self.around.rounds_left)
        worst = max(map(wounds, enemy.matchup.takes), default=0)
        return worst * attacks * AIMED

    def _size_up(self, matchup: Matchup) -> _Enemy:
        stakes, enemy = self.situation.stakes, self.around.pieces[matchup.piece]
        answer = sum(each.wounds for each in matchup.takes if each.charge)
        price = stakes.of_wounds(self.piece, answer)
        gains = [
            (threat, stakes.of_wounds(enemy, threat.wounds) - price * threat.charge)
            for threat in matchup.deals
        ]
        model, sees = body(enemy), self.situation.scenery.sees
        sides = self.around.sides
        targets = (
            t for t in (*self.comrades, *self.around.foes) if sides[t.seat] != sides[enemy.seat]
        )
        others = [gap(model, each) for each in map(body, targets) if sees(model, each)]
        return _Enemy(enemy, matchup, gains, others)

    def _from(self, at: Point) -> list[_Line]:
        if at not in self._lines:
            self._lines[at] = [self._line(at, enemy) for enemy in self._enemies]
        return self._lines[at]

    def _line(self, at: Point, enemy: _Enemy) -> _Line:
        model, other = body(self.piece, at), body(enemy.piece)
        seen = self.situation.scenery.share_seen(other, model)
        return _Line(enemy, gap(model, other), seen and (1 if seen > 0.9 else IN_COVER))


def _nerves(lead: int | None, rounds_left: int) -> float:
    """How much danger counts: more while it is winning, less as time runs out without a win."""
    if lead is None:
        return 1
    return GUARDING_A_LEAD if lead >= 0 else CHASING[min(rounds_left, len(CHASING) - 1)]


def _share(line: _Line, threat: Threat) -> float:
    """Of the attacks that an enemy spreads over all in its reach, the nearest most."""
    rivals = (each for each in line.enemy.others if each <= max(threat.reach, line.gap))
    return 1 / (1 + sum(min(2, (line.gap + INCH) / (each + INCH)) for each in rivals))
