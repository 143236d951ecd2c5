"""What pieces are worth, and so what odds are. The unit is an ordinary casualty."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from statistics import fmean

from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.scenery import body
from enfilade.geometry import INCH
from enfilade_protocol.prompts import Odds, Stake
from enfilade_protocol.sight import Matchup, Prospects, Threat
from enfilade_protocol.views import Figure, PieceView

POINTS_A_CASUALTY = 15
A_CLEAR_LEAD = 9, 12, 15, 19
"""The points by which a rival trails when it is half as much of a threat, by the rounds left."""
ON_ALL_AT_ONCE = 0.75
"""The power of the number of rivals by which points grow in worth."""
A_RARE_POINT = 1.5
"""What a point is worth in a game where casualties score none."""
STRENGTHS: dict[Figure, float] = {"leader": 2.2, "mech": 2, "heavy": 1.3, "device": 0.3}
AN_ACTION = 0.13
"""What a piece of ordinary strength does in one go."""
A_WOUND = 0.2
"""What a go is worth for each wound that the piece's best shot would do."""
LETHAL = 0.22
"""The chance to die, for each share of its health that is threatened."""
A_BAD_HIT = 3
"""The mean wounds at which a piece is likely to lose its full health for good."""
A_HIT = 2
"""Those at which it is likely to be hurt at all."""
HARDY = 5
"""The health from which one wound is a scratch."""
UNMENDED = 1, 0.85, 0.65, 0.4
"""The chance that an enemy's wound lasts to the end, by the rounds that are left."""
A_ROLL = 0.04
"""Of odds that name no piece, such as a Discover's."""
A_STATE = 0.4
THE_FALLEN = 0.05

IF_ALL_GOES_WELL = 0.6
"""The chance that a step towards a prize is not wasted."""
A_SIDELINE = 0.3
"""The least that a prize counts for in a force that is further than another from paying."""
AT_HAND = 16 * INCH
A_WOUNDS_WALK = 2 * INCH
"""Beyond what is at hand, this much distance to a quarry is as hard as one more wound."""

FOLLOWED_UP = 0.35, 0.6, 0.75
"""How much a wound counts towards a casualty, by the rounds that are left."""
TOO_LATE = 0.75
"""What it loses of that in the last round, once every piece is spent."""
OWN_WOUNDS = 0.75
"""Its own wounded count for less, since it can pull them back."""
DUCKS = 0.8
"""How often a target gives up its action to halve the harm."""


class Stakes:
    def __init__(self, around: Surroundings, prospects: Callable[[str], Prospects | None]) -> None:
        self.around = around
        self._prospects = prospects
        self._worths: dict[str, float] = {}
        self._of_wounds: dict[tuple[str, float], float] = {}

    def of_odds(self, odds: Iterable[Odds]) -> float:
        by_piece: defaultdict[str | None, list[Odds]] = defaultdict(list)
        for each in odds:
            by_piece[each.piece].append(each)
        rolls = sum(A_ROLL * _signed(each, each.chance) for each in by_piece.pop(None, []))
        pieces = self.around.pieces
        return rolls + sum(
            self._fate(pieces[piece], by_piece[piece]) for piece in pieces if piece in by_piece
        )

    def of_wounds(self, piece: PieceView, wounds: float) -> float:
        """Of a mean loss of health, whose chance to kill is guessed at."""
        if (key := (piece.id, wounds)) not in self._of_wounds:
            share = math.tanh(wounds / _health(piece))
            self._of_wounds[key] = self._harm(piece, share, share**2) + self._blemish(piece, wounds)
        return self._of_wounds[key]

    def survival(self, piece: PieceView, wounds: float) -> float:
        """The chance to live through fire that threatens so many wounds."""
        return math.exp(-LETHAL * wounds / _health(piece))

    def of_points(self, points: float) -> float:
        """They count for more among many sides, since they gain ground on all at once."""
        return points * self._a_point

    @cached_property
    def _a_point(self) -> float:
        if not any(piece.bounty for piece in self.around.pieces.values()):
            return A_RARE_POINT
        return math.pow(self.around.rivals, ON_ALL_AT_ONCE) / POINTS_A_CASUALTY

    def of_action(self, piece: PieceView) -> float:
        """By its guns, or by its looks if those promise more: it may be a psychic or a brawler."""
        if not (matchup := self._matchups.get(piece.id)):
            return AN_ACTION * _strength(piece)
        harm = max(AN_ACTION * _strength(piece), A_WOUND * firepower(matchup.takes))
        return harm / math.sqrt(self.around.rivals)

    def of_piece(self, piece: PieceView) -> float:
        if piece.id not in self._worths:
            self._worths[piece.id] = self._appraise(piece)
        return self._worths[piece.id]

    def _appraise(self, piece: PieceView) -> float:
        if piece.neutral:
            return 0
        if piece.posture == "fallen":
            return THE_FALLEN
        if piece.bounty is None:
            return _strength(piece)
        matchup = self._matchups.get(piece.id)
        goes = (matchup.tempo.attacks + 1) / 2 if matchup else 1
        fighting = self.of_action(piece) * goes * self.around.rounds_left
        prize = self.of_points(self._prizes.get((piece.id, "life"), 0)) * IF_ALL_GOES_WELL
        if piece.seat in self.around.friends:
            return self.of_points(piece.bounty) + fighting
        scored = piece.bounty / POINTS_A_CASUALTY * self._rivalry(piece)
        return scored + fighting / math.sqrt(self.around.rivals) + prize

    def _rivalry(self, enemy: PieceView) -> float:
        """What each point of its bounty counts for. Only the gap to the foremost rival wins."""
        side, bounty = self.around.sides[enemy.seat], enemy.bounty or 0
        shares = (self._threat(side, bounty * part) for part in (1 / 6, 1 / 2, 5 / 6))
        return fmean(shares) * math.sqrt(self.around.rivals)

    def _threat(self, side: int, setback: float) -> float:
        """From 0 to 1: how far a side would be the one to beat, if it lost so many points."""
        clear = self.by_round(A_CLEAR_LEAD)
        behind = {side: 0.0} | {
            self.around.sides[self.around.pieces[each.piece].seat]: float(each.behind)
            for each in self._matchups.values()
        }
        behind[side] += setback
        least = min(behind.values())
        threats = {each: math.pow(0.5, (gap - least) / clear) for each, gap in behind.items()}
        return threats[side] / math.sqrt(sum(threats.values()))

    @cached_property
    def _outlook(self) -> Prospects | None:
        """The prospects of a middling piece of its own, in a game where casualties score."""
        own = [each for each in self.around.own if each.bounty]
        own.sort(key=lambda each: each.bounty or 0)
        return self._prospects(own[(len(own) - 1) // 2].id) if own else None

    @cached_property
    def _matchups(self) -> dict[str, Matchup]:
        return {each.piece: each for each in self._outlook.matchups} if self._outlook else {}

    @cached_property
    def _prizes(self) -> dict[tuple[str, str], float]:
        """Those on lives count in full only in the force that is nearest to paying them."""
        prizes = self._outlook.prizes if self._outlook else ()
        hunted = {
            each.piece: self.around.pieces[each.piece] for each in prizes if each.stake == "life"
        }
        effort = defaultdict[int, float](float)
        for piece in hunted.values():
            effort[piece.seat] += self._effort(piece)
        focus = {
            (piece.id, "life"): max(A_SIDELINE, (min(effort.values()) / effort[piece.seat]) ** 2)
            for piece in hunted.values()
        }
        keyed = {(each.piece, each.stake): each.points for each in prizes}
        return {key: points * focus.get(key, 1) for key, points in keyed.items()}

    def _effort(self, quarry: PieceView) -> float:
        """What it would take to kill, in wounds."""
        own = (body(each).at for each in self.around.own)
        away = fmean(math.dist(quarry.at, each) for each in own) if quarry.at else 0
        return _health(quarry) + max(0, away - AT_HAND) / A_WOUNDS_WALK

    def _blemish(self, piece: PieceView, wounds: float) -> float:
        """What wounds, or their mending, do to a prize for full health."""
        if not (points := self._prizes.get((piece.id, "health"))):
            return 0
        if piece.seat in self.around.friends:
            return self.of_points(points) * math.tanh(wounds / A_BAD_HIT) * IF_ALL_GOES_WELL
        return self.of_points(points) * math.tanh(wounds / A_HIT) * self.by_round(UNMENDED)

    def by_round(self, figures: Sequence[float]) -> float:
        """The first in the last round, the next in the one before, and so on."""
        return figures[min(self.around.rounds_left, len(figures) - 1)]

    def _fate(self, piece: PieceView, odds: list[Odds]) -> float:
        stakes: defaultdict[Stake | None, float] = defaultdict(float)
        for each in odds:
            stakes[each.stake] += _signed(each, each.chance if each.health is None else each.health)
        share = max(stakes["health"] / _health(piece), stakes["life"], key=abs)
        if piece.seat in self.around.friends and (share > 0 or _scratched(piece, stakes)):
            share *= _frailty(piece)
        harm, idled = self._harm(piece, share, stakes["life"]), stakes["action"]
        if any(each.avoidable for each in odds):
            harm, idled = harm * (1 - DUCKS / 2), idled + (1 - idled) * DUCKS
        state = max(-1, min(1, stakes["state"])) * A_STATE * self.of_piece(piece)
        return harm + self._blemish(piece, stakes["health"]) + state + idled * self.of_action(piece)

    @cached_property
    def _followed_up(self) -> float:
        """In the last round, a wound counts for less as those who could add to it are spent."""
        standing = [self.around.pieces[each] for each in self.around.places]
        if self.around.rounds_left or not any(each.bounty for each in standing):
            return self.by_round(FOLLOWED_UP)
        return FOLLOWED_UP[0] * (1 - TOO_LATE * fmean(each.spent for each in standing))

    def _harm(self, piece: PieceView, share: float, kills: float) -> float:
        """`share` is the part of its health that the piece loses, deaths included."""
        counted = self._followed_up
        if piece.seat in self.around.friends:
            counted *= OWN_WOUNDS
        return self.of_piece(piece) * (kills + counted * (share - kills))


def firepower(threats: Iterable[Threat]) -> float:
    """The wounds of the best shot that it can make again and again."""
    return max((each.wounds for each in threats if each.after_moving), default=0)


def _signed(odds: Odds, amount: float) -> float:
    return amount if odds.wanted else -amount


def _strength(piece: PieceView) -> float:
    return STRENGTHS.get(piece.figure, 1)


def _frailty(piece: PieceView) -> float:
    """Health that is saved or regained matters little to a piece that has most of its own."""
    whole = piece.health and piece.health.of
    return min(1, 0.5 + (1 - _health(piece) / whole)) if whole else 1


def _scratched(piece: PieceView, stakes: Mapping[Stake | None, float]) -> bool:
    """Whether it risks only a little of its health, as a psychic does with each cast."""
    return not stakes["life"] and -stakes["health"] < 1 and _health(piece) >= HARDY


def _health(piece: PieceView) -> int:
    return max(1, piece.health.value) if piece.health else 1
