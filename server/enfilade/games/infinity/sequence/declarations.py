"""Skills, the declarations that troopers make of them, and the rolls that those lead to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rolls import capped, successes
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path, Point
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Verdict

if TYPE_CHECKING:
    from enfilade.games.infinity.sequence.scene import Scene

Duration = Literal["short movement", "short", "entire order", "aro only"]
Offer = Callable[["Scene", Trooper], Iterable[Option["Declaration"]]]


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    duration: Duration
    summary: str
    aro: bool = False
    """Whether it may be an ARO too."""
    movement: bool = False
    """Whether it has the Movement label."""
    discreet: bool = False
    """Whether a marker that declares it stays a marker."""
    while_engaged: bool = False
    resolves_first: bool = False
    """Whether its roll and effect come before the Order's other rolls, which may depend on it."""

    def offer(self, offer: Offer) -> Offer:
        """Registers the function that gives a trooper its ways to declare this Skill.

        The scene that it is given holds only what the trooper's player knows.
        """
        OFFERS[self] = offer
        return offer


OFFERS: dict[Skill, Offer] = {}


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """Dice that a trooper will roll. With a `mode` it is an attack, whose successes are hits."""

    declaration: "Declaration"
    attribute: Modifier
    modifiers: tuple[Modifier, ...] = ()
    dice: int = 1
    target: PieceId | None = None
    mode: Mode | None = None
    evades: bool = False
    """Whether it opposes every attack on its roller."""
    line: tuple[Point, Point] | None = None
    cover: bool = False
    void: str = ""
    """Why it is not rolled, if its Requirements fail at Resolution."""

    @property
    def roller(self) -> PieceId:
        return self.declaration.piece

    @property
    def terms(self) -> tuple[Modifier, ...]:
        return self.attribute, *capped(self.modifiers)

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    def attacks(self, piece: PieceId) -> bool:
        return self.mode is not None and self.target == piece

    def opposes(self, other: "Attempt") -> bool:
        """A Face to Face Roll needs each side to affect the other."""
        return not (self.void or other.void) and self._affects(other) and other._affects(self)

    def _affects(self, other: "Attempt") -> bool:
        return other.attacks(self.roller) if self.evades else self.attacks(other.roller)


@dataclass(frozen=True, slots=True)
class Outcome:
    attempt: Attempt
    verdicts: tuple[Verdict, ...]

    @property
    def succeeded(self) -> bool:
        return successes(self.verdicts) > 0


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
    def targets(self) -> tuple[PieceId, ...]:
        return ()

    def describe(self, table: Table) -> str:
        names = " and ".join(table[target].name for target in self.targets)
        return f"{self.skill.name} against {names}" if names else self.skill.name

    def sketches(self, scene: "Scene") -> Iterable[Sketch]:
        for attempt in self.attempts(scene):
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


@dataclass(frozen=True, slots=True)
class Order:
    """An Order in progress: who was activated, and all that either side has declared."""

    seat: int
    actors: tuple[PieceId, ...]
    declarations: tuple[Declaration, ...] = ()

    def by(self, piece: PieceId) -> list[Declaration]:
        return [each for each in self.declarations if each.piece == piece]

    def route_of(self, piece: PieceId) -> Path:
        return tuple(point for each in self.by(piece) for point in each.path)

    def adding(self, *declarations: Declaration) -> "Order":
        return replace(self, declarations=self.declarations + declarations)
