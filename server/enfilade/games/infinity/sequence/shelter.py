"""Taking cover: the two inches that a trooper moves when its nerve fails."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.ground import recoil
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.movement import may_lie_down, mover, take_posture
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    TOLERANCE,
    Blast,
    Cylinder,
    Path,
    gap,
    in_sight,
    legal_part,
    point_at_bearing,
)
from enfilade.tabletop import in_inches

_BEARINGS = range(0, 360, 15)
_NO_COVER, _PARTIAL_COVER, _TOTAL_COVER = range(3)


@dataclass(frozen=True, slots=True)
class Danger:
    """Where the attackers stood, and their templates."""

    attackers: tuple[Cylinder, ...]
    blasts: tuple[Blast, ...]


class Safety(NamedTuple):
    """Being clear of the templates counts first, and then the best cover newly gained."""

    clear: bool
    cover_gained: int


class Shelters:
    """The places and postures that a trooper could take, judged against a danger."""

    def __init__(self, table: Table, trooper: Trooper, danger: Danger) -> None:
        self.trooper, self.danger = trooper, danger
        self.way = mover(table, trooper, recoil(table, trooper))
        self._scene = Scene.between_orders(table)
        self._covers = [self._cover(each, trooper.body) for each in danger.attackers]
        self._in_sight = any(cover < _TOTAL_COVER for cover in self._covers)

    @property
    def out_of_reach(self) -> bool:
        """Whether it is already clear of the templates, and unseen by every attacker."""
        return not self._in_sight and self.safety(self.trooper.body).clear

    def safety(self, body: Cylinder) -> Safety:
        terrain = self.way.terrain
        covers = (self._cover(attacker, body) for attacker in self.danger.attackers)
        gained = (now for now, before in zip(covers, self._covers, strict=True) if now > before)
        clear = not any(blast.reaches(terrain, body) for blast in self.danger.blasts)
        return Safety(clear, max(gained, default=_NO_COVER))

    def at_end_of(self, path: Path) -> Safety:
        return self.safety(self.trooper.body.moved_to(path[-1]))

    def approaches(self, path: Path) -> bool:
        start, end = self.trooper.body, self.trooper.body.moved_to(path[-1])
        return any(gap(each, end) < gap(each, start) - TOLERANCE for each in self.danger.attackers)

    def best_route(self) -> Path:
        """Staying put, unless some straight route is safer."""
        best: Path = (self.trooper.at,)
        safest = self.at_end_of(best)
        unbeatable = Safety(True, _TOTAL_COVER if self._in_sight else _NO_COVER)
        routes = self._routes()
        while safest < unbeatable and (route := next(routes, None)):
            if (safety := self.at_end_of(route)) > safest:
                best, safest = route, safety
        return best

    def _routes(self) -> Iterator[Path]:
        way = self.way
        for stride in (way.limit // 2, way.limit):
            for heading in _BEARINGS:
                goal = point_at_bearing(way.body.at, heading, stride)
                route = legal_part(
                    way.terrain, way.body, (goal,), way.mobility, way.obstacles, limit=way.limit
                )
                if not self.approaches(route.path):
                    yield route.path

    def _cover(self, attacker: Cylinder, body: Cylinder) -> int:
        if not in_sight(self.way.terrain, attacker, body):
            return _TOTAL_COVER
        covered = self._scene.has_cover(Line(attacker, body, target_id=self.trooper.id))
        return _PARTIAL_COVER if covered else _NO_COVER


def take_cover(match: Match[Table], piece: PieceId, danger: Danger) -> Step[None]:
    """To the best cover within reach; Prone if that is as good, or there is none."""
    table, trooper = match.table, match.table[piece]
    shelters = Shelters(table, trooper, danger)
    best = shelters.best_route()
    moves = len(best) > 1
    may_drop = may_lie_down(table, trooper) and not (trooper.prone or shelters.out_of_reach)
    if may_drop and moves:
        may_drop = shelters.safety(trooper.posed(trooper.at, prone=True)) >= shelters.at_end_of(
            best
        )
    path = best if moves else None
    if moves and match.window_opens(trooper.seat, visibly_able=True):
        options = [_running(shelters, best)]
        options += [plain_option("Go Prone", "defend", None, piece=piece)] * may_drop
        path = yield from match.choose(trooper.seat, f"{trooper.name} takes cover", options)
    if path:
        match.emit(Moved(piece, path, trooper.facing))
    elif may_drop:
        take_posture(match, piece, prone=True)
    else:
        match.emit(Noted(f"{trooper.name} can find no better cover.", trooper.seat))


def _running(shelters: Shelters, best: Path) -> Option[Path | None]:
    piece = shelters.trooper.id
    route = shelters.way.parameter(piece, default=best)

    def declare(values: Values) -> Path:
        path = values[route].path
        if shelters.approaches(path):
            raise Refusal("It cannot move towards an attacker.")
        if shelters.at_end_of(path) < shelters.at_end_of(best):
            raise Refusal("There is a safer place within reach, and it must go to one as good.")
        return path

    hint = (
        f"Up to {in_inches(shelters.way.limit)}: out of any template, and then to the best cover."
    )
    return Option("Move to cover", "Move to cover", "move", declare, [route], piece, hint)
