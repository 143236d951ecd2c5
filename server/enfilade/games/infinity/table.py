"""The state of a match: troopers, armies and the table that they stand on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import field

from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.army import Army, Phase
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.scenarios import INTRODUCTORY, Scenario
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.troopers import Troopers
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import Point, Terrain, regular_polygon
from enfilade_protocol.views import Mark


class Sketch(Frozen, frozen=True):
    """Something declared and not yet resolved, as it is drawn on the table."""

    style: Literal["path", "fire", "sight", "area"]
    points: tuple[Point, ...]
    seat: int
    label: str = ""

    @classmethod
    def circle(cls, centre: Point, radius: int, seat: int, label: str) -> "Sketch":
        rim = tuple((x, y, centre[2]) for x, y in regular_polygon(centre, radius))
        return cls("area", rim, seat, label)

    def mark(self) -> Mark:
        return Mark(style=self.style, points=self.points, seat=self.seat, label=self.label)


@dataclass(frozen=True, slots=True)
class Failure:
    """A Skill that its trooper may not try on the same target again this turn."""

    skill: str
    piece: PieceId
    target: PieceId


class Table(Frozen, frozen=True):
    """`acting`, `sketches` and `unmasked` (those revealed so far) last for one Order.

    `sustained` has the Hacker whose Supportware each trooper runs, and `possessed` each Possessed
    trooper as it was before.
    """

    scenario: Scenario = INTRODUCTORY
    terrain: Terrain = field(default_factory=lambda: Terrain(0, 0))
    armies: tuple[Army, ...] = ()
    troopers: Troopers = field(default_factory=Troopers)
    phase: Phase = "muster"
    to_deploy: tuple[int, ...] = ()
    first_player: int = 0
    turns_played: int = 0
    failures: tuple[Failure, ...] = ()
    zones: tuple[Zone, ...] = ()
    doors: tuple[Door, ...] = ()
    scenery: tuple[Item, ...] = ()
    sustained: Mapping[PieceId, PieceId] = field(default_factory=dict)
    possessed: Mapping[PieceId, Trooper] = field(default_factory=dict)
    acting: tuple[PieceId, ...] = ()
    sketches: tuple[Sketch, ...] = ()
    unmasked: tuple[PieceId, ...] = ()

    def __getitem__(self, piece: PieceId) -> Trooper:
        return self.troopers[piece]

    @property
    def rules(self) -> tuple[str, ...]:
        return self.scenario.rules

    @property
    def round(self) -> int:
        return self.turns_played // 2 + 1

    @property
    def active_seat(self) -> int:
        return (self.first_player + self.turns_played) % 2

    @property
    def in_public_order(self) -> tuple[Trooper, ...]:
        return self.troopers.in_public_order

    @property
    def standing(self) -> tuple[Trooper, ...]:
        """The models and markers that take up room."""
        return self.troopers.standing

    def pieces(self, seat: int) -> list[Trooper]:
        return [piece for piece in self.in_public_order if piece.seat == seat]

    def force(self, seat: int) -> tuple[Trooper, ...]:
        """Its troopers: its pieces without the deployables and decoys."""
        return self.troopers.forces[seat]

    def known_to(self, seat: int) -> "Table":
        """The table without the other seat's secrets. Offers and previews see nothing else."""
        armies = (a if own == seat else a.as_enemies_know_it for own, a in enumerate(self.armies))
        return self.changed(troopers=self.troopers.known_to(seat), armies=tuple(armies))

    def with_trooper(self, piece: PieceId, **changes: Any) -> "Table":
        return self.with_pieces(self[piece].changed(**changes))

    def with_pieces(self, *pieces: Trooper) -> "Table":
        return self.changed(troopers=self.troopers.including(*pieces))

    def granting(self, piece: PieceId, *rules: str) -> "Table":
        return self.with_trooper(piece, granted=self[piece].granted + rules)

    def with_army(self, seat: int, **changes: Any) -> "Table":
        armies = list(self.armies)
        armies[seat] = armies[seat].changed(**changes)
        return self.changed(armies=tuple(armies))


def opponent(seat: int) -> int:
    return 1 - seat
