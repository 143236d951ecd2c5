"""What a place is worth to a piece: the shots that it offers, the danger, and the objectives."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from enfilade.bots.tactician.goals import Goals
from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Situation
from enfilade.bots.tactician.stakes import DUCKS
from enfilade.bots.tactician.strikes import A_HUDDLE
from enfilade.geometry import INCH, TOLERANCE, gap
from enfilade_protocol.base import Point
from enfilade_protocol.sight import Matchup, Prospects, Threat
from enfilade_protocol.views import PieceView

IN_EARNEST = 0.85
"""What the enemy's cover leaves of a shot."""
AT_ONE_DOWN = 0.65
"""And what is left of that if the enemy is Down, or may duck."""
IN_COVER = 0.75
"""What the piece's own cover leaves of one."""
HIGH_GROUND = 3 * INCH - TOLERANCE
FROM_ABOVE = 1.75
"""What high ground makes of a shot."""
ON_THE_MOVE = 0.75
PER_MOVE = 0.75
"""What is left of an attack for each move that must come first."""
ROUNDS_AHEAD = 0, 0.6, 0.85, 1
"""What the attacks of later rounds count for, by the rounds that are left."""
ROUND_A_CORNER = 0.5
"""The chance that one move finds a line to a piece that is out of sight."""
AIMED = 0.6
"""The share of an enemy's goes that are its best attack."""
AIMED_IN_A_CROWD = 0.38
"""The same among many sides, where each casualty already counts for more."""
NEXT_ROUND = 0.7
"""The chance that an enemy has a go in the next round before the piece can get away."""
IDLING = 0.3
"""How an enemy's doing nothing weighs against each of its other targets."""
HUDDLED = 0.4
"""What each friend close by adds to the danger from area weapons."""
A_COMRADES_WOUND = 0.06
"""What it gains by each wound that it draws from its comrades."""
MOST_SPARED = 0.8
A_LEADERS_CAUTION = 1.4
"""Its fall can decide the match, and a mean hides the bad luck that would bring it."""
GUARDING_A_LEAD = 1.1
A_WINNING_LEADER = 2.5
"""It has little left to gain, and its fall is the likeliest way to lose."""
CHASING = 0.4, 0.6, 0.8, 1


class _Enemy(NamedTuple):
    piece: PieceView
    matchup: Matchup
    fight: float
    """What a whole close combat with it is worth."""
    reach: int
    """From how far it could attack after a move."""
    others: list[tuple[int, bool]]
    """How far it is from each other target that it sees, and whether that is a comrade."""


class _Line(NamedTuple):
    """An enemy from some place. `clear` is 0 out of its sight, and under 1 in cover from it."""

    enemy: _Enemy
    gap: float
    clear: float
    above: int
    """1 from high ground over it, and -1 from as far below."""


class Ground:
    def __init__(self, situation: Situation, piece: PieceView, prospects: Prospects) -> None:
        self.situation = situation
        self.around = around = situation.around
        self.piece = piece
        self.here = body(piece).at
        self.tempo = prospects.tempo
        self.goals = Goals(situation, piece, prospects)
        self.comrades = situation.comrades(piece)
        self._company = [body(each).at for each in self.comrades]
        self._enemies = [
            self._size_up(each) for each in prospects.matchups if each.piece in around.places
        ]
        self._caution = A_LEADERS_CAUTION if piece.figure == "leader" else 1
        self._nerves = _nerves(piece, prospects.lead, situation.stakes.by_round(CHASING))
        self._lines: dict[Point, list[_Line]] = {}

    def shot(self, at: Point, *, moving: bool = False) -> float:
        """The best shot from there, with the go that its target may give up to duck."""
        gains = (
            self._gain(line, wounds * _ducking(line.enemy.piece)) + self._pinning(line.enemy.piece)
            for line in self._from(at)
            if (wounds := _best_shot(line, moving=moving))
        )
        return max(gains, default=0)

    def pin(self, at: Point) -> float:
        """The best go that a shot on the move could take from an enemy."""
        lines = (line for line in self._from(at) if _best_shot(line, moving=True))
        return max((self._pinning(line.enemy.piece) for line in lines), default=0)

    def encore(self, at: Point, *, moving: bool = False) -> float:
        """The best attack that it could make there later in the round: a shot, or a lunge."""
        lines = [line for line in self._from(at) if line.clear]
        shots = (self._gain(line, _best_shot(line, moving=moving)) for line in lines)
        near = (line for line in lines if line.gap <= self.tempo.stride and line.above >= 0)
        return max(0, 0, *shots, *(line.enemy.fight for line in near))

    def fight(self, enemy: str) -> float:
        return sum(each.fight for each in self._enemies if each.piece.id == enemy)

    def worth(self, at: Point, *, shelter: float = 1) -> float:
        """Of ending its go there, where it would suffer only `shelter` of the harm."""
        threats = ((self._danger(at, line), line) for line in self._from(at))
        dangers = [(danger, _drawn_off(line)) for danger, line in threats if danger]
        wounds = shelter * sum(danger for danger, _ in dangers)
        stakes = self.situation.stakes
        hopes = (self._promise(at) + self.goals.pull(at)) * stakes.survival(self.piece, wounds)
        loss = stakes.of_wounds(self.piece, wounds * self._caution)
        spared = A_COMRADES_WOUND * sum(danger * share for danger, share in dangers)
        return hopes - self._nerves * (loss - min(spared, MOST_SPARED * loss))

    def peril(self) -> float:
        """What it stands to lose where it is."""
        wounds = sum(self._danger(self.here, line) for line in self._from(self.here))
        return self.situation.stakes.of_wounds(self.piece, wounds)

    def fire_to_come(self, at: Point) -> float:
        """The wounds to expect there from the enemies that have yet to act this round."""
        return sum(self._danger(at, line) for line in self._from(at) if not line.enemy.piece.spent)

    def quarry(self, at: Point) -> Point | None:
        """Where the enemy stands that is most worth closing on."""
        best = max(self._from(at), key=self._opening, default=None)
        return best.enemy.piece.at if best else None

    def _promise(self, at: Point) -> float:
        best = max(map(self._opening, self._from(at)), default=0)
        return best * self.situation.stakes.by_round(ROUNDS_AHEAD)

    def _opening(self, line: _Line) -> float:
        """A round's best attacks on an enemy, less for each move that must come first."""
        whole = self.situation.stakes.of_piece(line.enemy.piece)

        def gains() -> Iterator[float]:
            for threat in line.enemy.matchup.deals:
                moves = max(0, line.gap - threat.reach) / max(INCH, self.tempo.stride)
                ready = 1 if line.clear and not moves else ON_THE_MOVE * PER_MOVE**moves
                if threat.charge:
                    yield ready * line.enemy.fight
                else:
                    yield ready * min(whole, self._gain(line, threat.wounds) * self.tempo.attacks)

        return max(0, 0, *gains()) * (1 if line.clear else 0.8)

    def _gain(self, line: _Line, wounds: float) -> float:
        """Of a shot that would do so many wounds on the flat and in the open."""
        wounds *= IN_EARNEST * (FROM_ABOVE if line.above > 0 else 1)
        return self.situation.stakes.of_wounds(line.enemy.piece, wounds)

    def _pinning(self, enemy: PieceView) -> float:
        return 0 if enemy.spent else DUCKS * self.situation.stakes.of_action(enemy)

    def _danger(self, at: Point, line: _Line) -> float:
        """The wounds to expect from an enemy before the piece can act again."""
        enemy, tempo = line.enemy, line.enemy.matchup.tempo
        if line.gap > enemy.reach:
            return 0
        huddle = sum(math.dist(at, each) < A_HUDDLE for each in self._company)

        def wounds(threat: Threat) -> float:
            if threat.charge and line.above > 0:
                return 0
            full = threat.wounds * (1 + HUDDLED * huddle * threat.area) * _share(line, threat)
            full *= FROM_ABOVE if line.above < 0 else 1
            if line.clear and line.gap <= threat.reach:
                return full / tempo.attacks if threat.charge else full * line.clear
            closes = threat.after_moving or (tempo.attacks > 1 and not threat.charge)
            if closes and line.gap <= threat.reach + tempo.stride:
                return full * ON_THE_MOVE * (line.clear or ROUND_A_CORNER) * 0.7
            return 0

        attacks = tempo.attacks - enemy.piece.spent + NEXT_ROUND * bool(self.around.rounds_left)
        worst = max(map(wounds, enemy.matchup.takes), default=0)
        return worst * attacks * (AIMED if self.around.rivals == 1 else AIMED_IN_A_CROWD)

    def _size_up(self, matchup: Matchup) -> _Enemy:
        stakes, enemy = self.situation.stakes, self.around.pieces[matchup.piece]
        dealt, taken = (
            sum(each.wounds for each in threats if each.charge)
            for threats in (matchup.deals, matchup.takes)
        )
        fight = stakes.of_wounds(enemy, dealt) - stakes.of_wounds(self.piece, taken)
        model, sees = body(enemy), self.situation.scenery.sees
        sides = self.around.sides
        targets = (
            t for t in (*self.comrades, *self.around.foes) if sides[t.seat] != sides[enemy.seat]
        )
        others = [
            (gap(model, body(each)), each.seat in self.around.friends)
            for each in targets
            if sees(model, body(each))
        ]
        reach = max(each.reach for each in matchup.takes) + matchup.tempo.stride
        return _Enemy(enemy, matchup, fight, reach, others)

    def _from(self, at: Point) -> list[_Line]:
        if at not in self._lines:
            self._lines[at] = [self._line(at, enemy) for enemy in self._enemies]
        return self._lines[at]

    def _line(self, at: Point, enemy: _Enemy) -> _Line:
        model, other = body(self.piece, at), body(enemy.piece)
        seen = self.situation.scenery.share_seen(other, model)
        clear, rise = seen and (1 if seen > 0.9 else IN_COVER), at[2] - other.at[2]
        return _Line(
            enemy, gap(model, other), clear, (rise >= HIGH_GROUND) - (rise <= -HIGH_GROUND)
        )


def ground_of(situation: Situation, piece: str | None) -> Ground | None:
    if piece not in situation.around.places or not (prospects := situation.prospects(piece)):
        return None
    return Ground(situation, situation.around.pieces[piece], prospects)


def _best_shot(line: _Line, *, moving: bool) -> float:
    threats = (each for each in line.enemy.matchup.deals if line.clear and not each.charge)
    usable = (each for each in threats if line.gap <= each.reach)
    return max((each.after_moving if moving else each.wounds for each in usable), default=0)


def _ducking(enemy: PieceView) -> float:
    return AT_ONE_DOWN if enemy.posture == "low" or not enemy.spent else 1


def _nerves(piece: PieceView, lead: int | None, chasing: float) -> float:
    """How much danger counts: more while it is winning, less as time runs out without a win."""
    if lead is None:
        return 1
    if lead < 0:
        return chasing
    return A_WINNING_LEADER if piece.figure == "leader" else GUARDING_A_LEAD


def _drawn_off(line: _Line) -> float:
    """Of an enemy's attacks on the piece, the share that would otherwise fall on its comrades."""
    comrades = [comrade for away, comrade in line.enemy.others if away <= line.enemy.reach]
    return sum(comrades) / (len(comrades) + IDLING)


def _share(line: _Line, threat: Threat) -> float:
    """Of the attacks that an enemy spreads over all in its reach, the nearest most."""
    rivals = (each for each, _ in line.enemy.others if each <= max(threat.reach, line.gap))
    return 1 / (1 + sum(min(2, (line.gap + INCH) / (each + INCH)) for each in rivals))
