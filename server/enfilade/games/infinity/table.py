"""The state of a match: troopers, armies and the table that they stand on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import INTRODUCTORY, Scenario
from enfilade.geometry import MM, Cylinder, Point, Terrain
from enfilade_protocol.views import Mark

PRONE_HEIGHT = 3 * MM

Presence = Literal["undeployed", "hidden", "marker", "model", "dead"]
Phase = Literal["muster", "initiative", "deployment", "tactical", "orders"]
OrderKind = Literal["Regular", "Irregular", "Lieutenant", "Hidden"]


@dataclass(frozen=True)
class Trooper:
    """`tag` tells it from its fellows, and is given when the enemy first sees it.

    `guise` is the marker state that it is in or, while hidden, would appear in.
    """

    id: PieceId
    seat: int
    number: int
    profile: Profile
    presence: Presence = "undeployed"
    guise: str = ""
    tag: str = ""
    at: Point = (0, 0, 0)
    facing: int = 0
    wounds_lost: int = 0
    prone: bool = False
    states: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What everyone calls it."""
        return f"{self.guise} Marker {self.tag}" if self.presence == "marker" else self.true_name

    @property
    def true_name(self) -> str:
        """Until it has a tag only its owner hears of it, and knows it by its place in the list."""
        return f"{self.profile.name} {self.tag or f'#{self.number}'}"

    @property
    def on_table(self) -> bool:
        return self.presence in ("marker", "model")

    @property
    def concealed(self) -> bool:
        return self.presence in ("hidden", "marker")

    @property
    def null(self) -> bool:
        return self.presence == "dead" or self.wounds_lost >= self.profile.w

    @property
    def able(self) -> bool:
        """Whether it is somewhere on the battlefield, and fit to act."""
        return self.presence != "undeployed" and not self.null

    @property
    def rules(self) -> tuple[str, ...]:
        return self.states if self.null else self.profile.rules + self.states

    @cached_property
    def body(self) -> Cylinder:
        height = PRONE_HEIGHT if self.prone else self.profile.height
        return Cylinder(self.at, self.profile.radius, height)

    @cached_property
    def as_enemies_know_it(self) -> "Trooper":
        """A model without its Cost; a marker with only its size and what its kind implies."""
        if not self.concealed:
            unpriced = replace(self.profile, cost=0, half_swc=0, may_lead=False)
            return replace(self, profile=unpriced, number=0)
        blank = Profile("", s=self.profile.s, rules=RULES.expand([self.guise]))
        return replace(self, profile=blank, number=0, facing=0, wounds_lost=0)


@dataclass(frozen=True, slots=True)
class OrderMarker:
    """An Order to spend. One with no `holder` is in the Order Pool."""

    kind: OrderKind
    holder: PieceId | None = None


@dataclass(frozen=True, slots=True)
class Army:
    """`counted` is this turn's Orders as they were counted, and `orders` those left."""

    name: str
    faction: str
    edge: int | None = None
    deployed: bool = False
    lieutenant: PieceId | None = None
    lieutenant_known: bool = False
    loss_of_lieutenant: bool = False
    counted: tuple[OrderMarker, ...] = ()
    orders: tuple[OrderMarker, ...] = ()


@dataclass(frozen=True, slots=True)
class Sketch:
    """Something declared and not yet resolved, as it is drawn on the table."""

    style: Literal["path", "fire", "sight", "area"]
    points: tuple[Point, ...]
    seat: int
    label: str = ""

    def mark(self) -> Mark:
        return Mark(style=self.style, points=self.points, seat=self.seat, label=self.label)


@dataclass(frozen=True, slots=True)
class Failure:
    """A Skill that its trooper may not try on the same target again this turn."""

    skill: str
    piece: PieceId
    target: PieceId


@dataclass(frozen=True)
class Table:
    """`acting`, `sketches` and `unmasked` (those revealed so far) last for one Order."""

    scenario: Scenario = INTRODUCTORY
    terrain: Terrain = field(default_factory=lambda: Terrain(0, 0))
    armies: tuple[Army, ...] = ()
    troopers: Mapping[PieceId, Trooper] = field(default_factory=dict)
    phase: Phase = "muster"
    to_deploy: tuple[int, ...] = ()
    first_player: int = 0
    turns_played: int = 0
    failures: tuple[Failure, ...] = ()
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

    @cached_property
    def in_public_order(self) -> tuple[Trooper, ...]:
        """By tag, and the unseen by position: an order that says nothing of the rosters."""
        return tuple(sorted(self.troopers.values(), key=lambda t: (t.seat, not t.tag, t.tag, t.at)))

    @cached_property
    def standing(self) -> tuple[Trooper, ...]:
        """The models and markers that take up room."""
        return tuple(trooper for trooper in self.in_public_order if trooper.on_table)

    def force(self, seat: int) -> list[Trooper]:
        return [trooper for trooper in self.in_public_order if trooper.seat == seat]

    def victory_points(self, seat: int) -> int:
        return sum(trooper.profile.cost for trooper in self.force(seat) if not trooper.null)

    def known_to(self, seat: int) -> "Table":
        """The table without the other seat's secrets. Offers and previews see nothing else."""
        troopers = {
            trooper.id: trooper if trooper.seat == seat else trooper.as_enemies_know_it
            for trooper in self.in_public_order
            if trooper.seat == seat or trooper.on_table
        }
        known = replace(self, troopers=troopers)
        return known.with_army(opponent(seat), name="", lieutenant=None, counted=(), orders=())

    def with_trooper(self, piece: PieceId, **changes: Any) -> "Table":
        return replace(self, troopers={**self.troopers, piece: replace(self[piece], **changes)})

    def with_army(self, seat: int, **changes: Any) -> "Table":
        armies = list(self.armies)
        armies[seat] = replace(armies[seat], **changes)
        return replace(self, armies=tuple(armies))


def opponent(seat: int) -> int:
    return 1 - seat
