"""What pieces are worth, and so what odds are. The unit is an ordinary casualty."""

import math
from collections import defaultdict
from collections.abc import Iterable

from enfilade.bots.surroundings import Surroundings
from enfilade_protocol.prompts import Odds, Stake
from enfilade_protocol.views import Figure, PieceView

POINTS_A_CASUALTY = 15
STRENGTHS: dict[Figure, float] = {"leader": 2.2, "mech": 2, "heavy": 1.3, "device": 0.3}
AN_ACTION = 0.13
"""What a piece of ordinary strength does in one go."""
A_ROLL = 0.1
"""Of odds that name no piece, such as a Discover's."""
A_STATE = 0.4
THE_FALLEN = 0.05

FOLLOWED_UP = 0.35, 0.6, 0.75
"""How much a wound counts towards a casualty, by the rounds that are left."""
OWN_WOUNDS = 0.75
"""Its own wounded count for less, since it can pull them back."""
DUCKS = 0.6
"""How often a target gives up its action to halve the harm."""


class Stakes:
    def __init__(self, around: Surroundings) -> None:
        self.around = around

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
        share = math.tanh(wounds / _health(piece))
        return self._harm(piece, share, kills=share**2)

    def of_piece(self, piece: PieceView) -> float:
        if piece.posture == "fallen":
            return THE_FALLEN
        if piece.bounty is None:
            return _strength(piece)
        fighting = AN_ACTION * _strength(piece) * self.around.rounds_left
        return piece.bounty / POINTS_A_CASUALTY + fighting

    def _fate(self, piece: PieceView, odds: list[Odds]) -> float:
        stakes: defaultdict[Stake | None, float] = defaultdict(float)
        for each in odds:
            stakes[each.stake] += _signed(each, each.chance if each.health is None else each.health)
        share = max(stakes["health"] / _health(piece), stakes["life"], key=abs)
        harm, idled = self._harm(piece, share, stakes["life"]), stakes["action"]
        if any(each.avoidable for each in odds):
            harm, idled = harm * (1 - DUCKS / 2), idled + (1 - idled) * DUCKS
        state = max(-1, min(1, stakes["state"])) * A_STATE * self.of_piece(piece)
        return harm + state + idled * AN_ACTION * _strength(piece)

    def _harm(self, piece: PieceView, share: float, kills: float) -> float:
        """`share` is the part of its health that the piece loses, deaths included."""
        counted = FOLLOWED_UP[min(self.around.rounds_left, len(FOLLOWED_UP) - 1)]
        if piece.seat in self.around.friends:
            counted *= OWN_WOUNDS
        return self.of_piece(piece) * (kills + counted * (share - kills))


def _signed(odds: Odds, amount: float) -> float:
    return amount if odds.wanted else -amount


def _strength(piece: PieceView) -> float:
    return STRENGTHS.get(piece.figure, 1)


def _health(piece: PieceView) -> int:
    return max(1, piece.health.value) if piece.health else 1
