"""The state of a battle. Only events change it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.memos import latest
from enfilade.games.star_breach.profiles import Profile, Weapon
from enfilade.geometry import MM, Cylinder, Point, Polygon, Terrain
from enfilade_protocol.views import Mark, ScoreLine

TOKEN_HEIGHT = 10 * MM


class Order(StrEnum):
    """The six orders and the four special actions. An Assault order is a Run into combat."""

    DOWN = "Down"
    MEND = "Mend"
    COVER_FIRE = "Cover Fire"
    FIRE = "Fire"
    ADVANCE = "Advance"
    RUN = "Run"
    ASSAULT = "Assault"
    FOCUS_FIRE = "Focus Fire"
    AMBUSH = "Ambush"


class Phase(IntEnum):
    DEPLOYMENT = 0
    START = 1
    ORDERS = 2
    SPECIAL = 3
    END = 4
    OVER = 5


class Time(NamedTuple):
    turn: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class Effect:
    """A rule that holds `until` a phase is over, or else for the rest of the battle."""

    rule: str
    until: Time | None = None
    by: PieceId | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a rule that is limited by game, turn or phase."""

    rule: str
    time: Time


@dataclass(frozen=True, slots=True)
class Harm:
    """Wounds that one warband has done to a soldier. Mending does not erase them."""

    seat: int
    wounds: int
    weapon: str = ""


class Holder(Frozen, frozen=True, kw_only=True, dict=True):
    """What soldiers and warbands have alike: effects, and a count of what they have used."""

    effects: tuple[Effect, ...] = ()
    uses: tuple[Use, ...] = ()

    def times_used(self, rule: str, since: Time = Time(0, Phase.DEPLOYMENT)) -> int:  # noqa: B008
        return sum(use.rule == rule and use.time >= since for use in self.uses)

    @property
    def own_rules(self) -> tuple[str, ...]:
        raise NotImplementedError

    @cached_property
    def rules(self) -> tuple[str, ...]:
        """Its own and its effects', each once. `rulebook.in_force` adds its situation's."""
        return _merged(self.own_rules, tuple([effect.rule for effect in self.effects]))

    def granted(self, *more: tuple[str, ...]) -> Self:
        """A twin that has these rules too, to be heard by a hook. It never enters a table."""
        twin = replace(self)
        vars(twin).update(vars(self), rules=_merged(self.rules, *more))
        return twin

    def changed(self, **changes: Any) -> Self:
        return replace(self, **changes)


@lru_cache(maxsize=8192)
def _merged(*lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*lists)))


class Soldier(Holder, frozen=True):
    """`orders` and `acted` are this turn's. `ambush` is the last turn in which it lies in wait.

    A living soldier with no `place` has yet to come onto the table, unless it has `departed`.
    """

    id: PieceId
    seat: int
    profile: Profile
    health: int
    weapons: tuple[Weapon, ...]
    place: Point | None = None
    orders: tuple[Order, ...] = ()
    acted: bool = False
    down: bool = False
    ambush: int | None = None
    harm: tuple[Harm, ...] = ()
    spawned: bool = False
    departed: bool = False
    revivals: int = 0

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def in_play(self) -> bool:
        return self.health > 0 and not self.departed

    @property
    def counts(self) -> bool:
        """A model that takes no orders neither holds objectives nor keeps its side alive."""
        return self.in_play and self.profile.order_dice > 0

    @property
    def hurt(self) -> bool:
        return self.health < self.profile.health

    @property
    def unspent(self) -> int:
        """How many orders it has yet to take this turn."""
        return self.profile.order_dice - len(self.orders) if self.in_play else 0

    @property
    def at(self) -> Point:
        assert self.place is not None, f"{self.name} is not on the table"
        return self.place

    @cached_property
    def body(self) -> Cylinder:
        return self.body_at(self.at)

    @property
    def own_rules(self) -> tuple[str, ...]:
        profile = self.profile
        return profile.traits + profile.skills + profile.relics + profile.abilities

    def body_at(self, at: Point) -> Cylinder:
        return Cylinder(at, self.profile.radius, self.profile.height)


@dataclass(frozen=True, slots=True)
class Zone:
    """A deployment zone. Edges count counter-clockwise from 0, the one along y = 0."""

    name: str
    polygon: Polygon
    edge: int
    annex: Polygon | None = None

    @property
    def polygons(self) -> tuple[Polygon, ...]:
        return (self.polygon, self.annex) if self.annex else (self.polygon,)


@dataclass(frozen=True, slots=True)
class Objective:
    """A secret, which its holder may have `shared` with its team."""

    title: str
    detail: str
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Luck:
    """The wounds that shots and blows have done, and in thousandths what they do on average."""

    wounds: int = 0
    expected: int = 0


class Warband(Holder, frozen=True):
    """Warbands of one `side` are friends. The `objective` is the only secret in the game."""

    seat: int
    side: int
    name: str
    faction: str
    traits: tuple[str, ...]
    zone: Zone | None = None
    deployed: bool = False
    objective: Objective | None = None
    awards: tuple[ScoreLine, ...] = ()
    """What the scenario has paid it so far."""
    luck: Luck = Luck()

    @property
    def edge(self) -> int:
        assert self.zone is not None, f"{self.name} has no zone yet"
        return self.zone.edge

    @property
    def own_rules(self) -> tuple[str, ...]:
        return self.traits


@dataclass(frozen=True, slots=True)
class Token:
    """Something on the table that is no soldier, and the seat whose it is, if any.

    While it has a `carrier` it is wherever that soldier is, and `at` is where it last lay.
    """

    id: str
    label: str
    at: Point
    radius: int
    seat: int | None = None
    carrier: PieceId | None = None

    @property
    def body(self) -> Cylinder:
        return Cylinder(self.at, self.radius, TOKEN_HEIGHT)


@dataclass(frozen=True, slots=True)
class Cloud:
    """Smoke: it blocks sight but not movement, `until` a phase is over."""

    body: Cylinder
    until: Time


@dataclass(frozen=True, slots=True)
class Aside:
    """Dice that are played when the bags are empty, in the order that the `chooser` likes."""

    chooser: int
    dice: tuple[int, ...]


Given = tuple[PieceId, ...] | tuple[Point, ...] | int


@dataclass(frozen=True, slots=True)
class Declaration:
    """An order or action as its player chose it: an option, and each parameter's value."""

    soldier: PieceId
    order: Order
    option: str
    values: tuple[Given, ...]


@dataclass(frozen=True, slots=True)
class Precedent:
    """The latest order or action, between the tables that it found and left."""

    declaration: Declaration
    before: "Table"
    after: "Table | None" = None
    earlier: "Precedent | None" = None
    """While it is being played, the one before it."""


class Table(Frozen, frozen=True):
    scenario: str = ""
    terrain: Terrain = Terrain(0, 0)
    warbands: tuple[Warband, ...] = ()
    soldiers: tuple[Soldier, ...] = ()
    scenario_rules: tuple[str, ...] = ()
    """What the scenario gives to every warband and every soldier."""
    tokens: tuple[Token, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    marks: tuple[Mark, ...] = ()
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    last_turn: int = 0
    opening_turn: int = 1
    """The first turn that begins with every warband on the table."""
    decided: bool = False
    """Whether the scenario has ended the battle before its time."""
    precedence: tuple[int, ...] = ()
    """The seats by their deployment roll, highest first."""
    bags: tuple[tuple[int, ...], ...] = ()
    """The seats whose dice each bag holds. Each turn starts with the first bag."""
    next_bag: int = 0
    hand: tuple[int, ...] = ()
    """The owners of the dice that are out of the bags, in the order in which they are played."""
    aside: tuple[Aside, ...] = ()
    streak: tuple[int, ...] = ()
    """The latest draws of this turn, as far back as they are all one seat's."""
    first_draws: tuple[int, ...] = ()
    queue: tuple[int, ...] = ()
    """The seats that may still take special actions, the next one first."""
    acting: PieceId | None = None
    precedent: Precedent | None = None

    @property
    def time(self) -> Time:
        return Time(self.turn, self.phase)

    @property
    def turn_start(self) -> Time:
        return Time(self.turn, Phase.START)

    @property
    def turn_end(self) -> Time:
        return Time(self.turn, Phase.END)

    @property
    def arriving(self) -> bool:
        """Whether warbands still arrive with their dice, which no rule may then meddle with."""
        return self.turn < self.opening_turn and len(self.warbands) > 4

    @property
    def standing(self) -> tuple[Soldier, ...]:
        """The soldiers that are on the table."""
        return _standing(self.soldiers)

    @property
    def contenders(self) -> list[Soldier]:
        """Those on the table who can hold an objective."""
        return [soldier for soldier in self.standing if soldier.counts]

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. With no teams, each seat is alone."""
        sides = dict.fromkeys(warband.side for warband in self.warbands)
        return tuple(tuple(w.seat for w in self.warbands if w.side == side) for side in sides)

    def __getitem__(self, piece: PieceId) -> Soldier:
        for soldier in self.soldiers:
            if soldier.id == piece:
                return soldier
        raise KeyError(piece)

    def roster(self, seat: int) -> Sequence[Soldier]:
        return _rosters(self.soldiers)[seat]

    def opposed(self, seat: int, other: int) -> bool:
        return self.warbands[seat].side != self.warbands[other].side

    def enemies(self, seat: int) -> list[Soldier]:
        warbands, side = self.warbands, self.warbands[seat].side
        return [other for other in self.standing if warbands[other.seat].side != side]

    def friends(self, soldier: Soldier) -> list[Soldier]:
        """The others of its side that are on the table."""
        warbands, side = self.warbands, self.warbands[soldier.seat].side
        return [s for s in self.standing if warbands[s.seat].side == side and s.id != soldier.id]

    def unspent(self, seat: int) -> int:
        """How many orders the seat has yet to give this turn."""
        return _unspent(self.soldiers)[seat]

    def dice_in_bag(self, seat: int) -> int:
        """A bag is not stored: it holds a die for each unspent order that has not been drawn."""
        drawn = self.hand.count(seat)
        for pile in self.aside:
            drawn += pile.dice.count(seat)
        return max(0, self.unspent(seat) - drawn)

    def bag(self, index: int) -> tuple[int, ...]:
        dice: tuple[int, ...] = ()
        for seat in self.bags[index]:
            dice += (seat,) * self.dice_in_bag(seat)
        return dice

    def changed(self, **changes: Any) -> "Table":
        return replace(self, **changes)

    def with_soldier(self, piece: PieceId, **changes: Any) -> "Table":
        soldiers = [replace(s, **changes) if s.id == piece else s for s in self.soldiers]
        return replace(self, soldiers=tuple(soldiers))

    def with_warband(self, seat: int, **changes: Any) -> "Table":
        warbands = [replace(w, **changes) if w.seat == seat else w for w in self.warbands]
        return replace(self, warbands=tuple(warbands))


@latest
def _standing(soldiers: tuple[Soldier, ...]) -> tuple[Soldier, ...]:
    return tuple([soldier for soldier in soldiers if soldier.place])


@latest
def _rosters(soldiers: tuple[Soldier, ...]) -> Mapping[int, Sequence[Soldier]]:
    rosters = defaultdict(list)
    for soldier in soldiers:
        rosters[soldier.seat].append(soldier)
    return rosters


@latest
def _unspent(soldiers: tuple[Soldier, ...]) -> Mapping[int, int]:
    counts: defaultdict[int, int] = defaultdict(int)
    for soldier in soldiers:
        counts[soldier.seat] += soldier.unspent
    return counts
