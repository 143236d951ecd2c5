"""Who and what is on the table, as a seat's view has it."""

import math
from functools import cached_property

from enfilade_protocol.base import Point
from enfilade_protocol.view import View
from enfilade_protocol.views import ForceView, PieceView, TableView, TokenView, TurnView, ZoneView

_ROUNDS_IF_UNTOLD = 2


class Surroundings:
    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.sides = {f.seat: f.seat if f.team is None else f.team for f in view.every(ForceView)}
        self.friends = {
            seat,
            *(s for s, side in self.sides.items() if side == self.sides.get(seat)),
        }
        self.rivals = max(1, len(set(self.sides.values())) - 1)
        self.pieces = {piece.id: piece for piece in view.every(PieceView)}
        standing = [piece for piece in self.pieces.values() if piece.posture != "fallen"]
        self.places = {piece.id: piece.at for piece in standing if piece.at}
        self.own = [each for each in standing if each.at and each.seat == seat]
        others = [each for each in standing if each.at and each.seat not in self.friends]
        self.enemies = [each.at for each in others if each.at]
        self.foes = [each for each in others if not each.neutral]
        self.fallen = [
            each.at for each in self.pieces.values() if each.at and each.posture == "fallen"
        ]

    @cached_property
    def table(self) -> TableView:
        return self.view.every(TableView)[0]

    @cached_property
    def rounds_left(self) -> int:
        told = (turn.rounds_left for turn in self.view.every(TurnView))
        return next((each for each in told if each is not None), _ROUNDS_IF_UNTOLD)

    def nearest_enemy(self, origin: Point) -> Point | None:
        return min(self.enemies, key=lambda enemy: math.dist(origin, enemy), default=None)

    def facing(self, origin: Point | None, default: int) -> int:
        """Towards the nearest enemy."""
        if origin is None or (enemy := self.nearest_enemy(origin)) is None:
            return default
        return round(math.degrees(math.atan2(enemy[1] - origin[1], enemy[0] - origin[0]))) % 360

    @cached_property
    def objectives(self) -> list[Point]:
        """The tokens, and the middles of the sectors, that the seat's side does not hold."""
        tokens = (each for each in self.view.every(TokenView) if not each.scenery)
        sectors = (each for each in self.view.every(ZoneView) if each.style == "sector")
        return [
            *(each.at for each in tokens if each.seat not in self.friends),
            *(_middle(each) for each in sectors if each.seat not in self.friends),
        ]


def _middle(zone: ZoneView) -> Point:
    xs, ys = zip(*zone.polygon, strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys), 0
