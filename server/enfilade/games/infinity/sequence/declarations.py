"""Skills, and the declarations that troopers make of them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from enfilade.engine.asking import Option
from enfilade.engine.derived import derived
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path

if TYPE_CHECKING:
    from enfilade.games.infinity.sequence.scene import Scene

Duration = Literal["short movement", "short", "entire order", "aro only"]
Offer = Callable[["Scene", Trooper], Iterable[Option["Declaration"]]]


@dataclass(frozen=True, slots=True, eq=False)
class Skill:
    name: str
    duration: Duration
    summary: str
    aro: bool = False
    """Whether it may be an ARO too."""
    movement: bool = False
    """Whether it has the Movement label."""
    attack: bool = False
    """Whether it has the Attack label."""
    needs_sight: bool = False
    """Whether it requires Line of Fire."""
    comms: bool = False
    """Whether it is a Hacking or Comms Attack, whose target may Reset."""
    discreet: bool = False
    """Whether a marker that declares it stays a marker."""
    travels: bool = False
    """Whether it takes the trooper along a route."""
    answers_markers: bool = False
    """Whether it may be an ARO against a marker."""
    while_engaged: bool = False
    while_immobilized: bool = False
    private: bool = False
    """Whether a trooper's ways to declare it may depend on a secret objective."""
    full_rules: bool = False
    """Whether the Introductory Game leaves it out."""
    prompts: Callable[[Match[Table], "Order"], Step[list["Declaration"]]] | None = None
    """Asks for the further AROs that it allows, as soon as it is declared as one."""
    resolves_first: bool = False
    """Whether its roll and effect come before the Order's other rolls, which may depend on it."""

    def offer(self, offer: Offer) -> Offer:
        """Registers the function that gives a trooper its ways to declare this Skill.

        The scene that it is given holds only what the trooper's player knows.
        """
        OFFERS[self] = offer
        return offer


OFFERS: dict[Skill, Offer] = {}


@dataclass(frozen=True)
class Declaration:
    """A Skill with all its details. Each Skill's module overrides what it needs."""

    skill: Skill
    piece: PieceId

    @property
    def path(self) -> Path:
        """The route that the trooper takes as soon as it declares, if any."""
        return ()

    @property
    def postures(self) -> tuple[bool, bool]:
        """Whether the trooper was Prone before it took that route, and whether it is on it."""
        return False, False

    @property
    def moves(self) -> bool:
        """Whether the trooper is on the move, now or if its roll succeeds."""
        return bool(self.path)

    @property
    def parts(self) -> tuple["Declaration", ...]:
        return (self,)

    @property
    def unnoticed(self) -> bool:
        """Whether it gives no ARO to anyone."""
        return False

    @property
    def provokes(self) -> bool:
        """Whether declaring it sets off the enemy's Deployable Weapons."""
        return True

    @property
    def awaited(self) -> PieceId | None:
        """The marker whose second Skill it waits for, if it only delays an ARO."""
        return None

    @property
    def notes(self) -> tuple[str, ...]:
        """What its player should know before declaring it."""
        return ()

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return ()

    def covers(self, scene: "Scene") -> Collection[PieceId]:
        """Those under its templates, who may Dodge whether or not they see it coming."""
        return ()

    @property
    def name(self) -> str:
        return self.skill.name

    def describe(self, table: Table) -> str:
        names = " and ".join(table[target].name for target in self.targets)
        return f"{self.name} against {names}" if names else self.name

    def sketches(self, scene: "Scene") -> Iterable[Sketch]:
        for attempt in scene.attempts(self):
            if attempt.line:
                seat = scene.table[self.piece].seat
                yield Sketch("fire" if attempt.mode else "sight", attempt.line, seat)

    def begin(self, match: Match[Table]) -> None:
        """What happens at once, before anyone may answer it."""

    def attempts(self, scene: "Scene") -> Iterable[Attempt]:
        """Its rolls. Pure: a preview calls it on what a seat knows, Resolution on everything."""
        return ()

    def take_effect(
        self, match: Match[Table], scene: "Scene", outcomes: Sequence[Outcome]
    ) -> Step[None] | None:
        """What its own rolls bring about, other than hits. `scene` is as the rolls found it."""
        return None


@dataclass(frozen=True)
class Combined(Declaration):
    """An Entire Order that is made up of other declarations."""

    sequence: tuple[Declaration, ...]

    @property
    def parts(self) -> tuple[Declaration, ...]:
        return self.sequence

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return tuple(target for part in self.parts for target in part.targets)


class Order(Frozen, frozen=True, dict=True):
    """An Order in progress: who was activated, and all that either side has declared.

    `spent` has those whose chance of an ARO is gone.
    """

    seat: int
    actors: tuple[PieceId, ...]
    declarations: tuple[Declaration, ...] = ()
    spearhead: PieceId | None = None
    spent: tuple[PieceId, ...] = ()
    resolved: bool = False

    def by(self, piece: PieceId) -> Sequence[Declaration]:
        return self._by_piece.get(piece, ())

    @derived
    def _by_piece(self) -> dict[PieceId, list[Declaration]]:
        grouped: dict[PieceId, list[Declaration]] = {}
        for each in self.declarations:
            grouped.setdefault(each.piece, []).append(each)
        return grouped

    def route_of(self, piece: PieceId) -> Path:
        return self.routes.get(piece, ())

    @derived
    def routes(self) -> dict[PieceId, Path]:
        """Of those who have moved."""
        routes: dict[PieceId, Path] = {}
        for each in self.declarations:
            if path := each.path:
                routes[each.piece] = routes.get(each.piece, ()) + path
        return routes

    def jammers(self, piece: PieceId) -> list[PieceId]:
        """Those who have declared a Hacking or Comms Attack on it."""
        return [d.piece for d in self.declarations if d.skill.comms and piece in d.targets]

    def adding(self, *declarations: Declaration) -> "Order":
        parts = (part for each in declarations for part in each.parts)
        return self.changed(declarations=(*self.declarations, *parts))
