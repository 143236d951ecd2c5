"""The rolls that declarations lead to, and how they came out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rolls import capped, successes
from enfilade.geometry import Point
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Verdict

if TYPE_CHECKING:
    from enfilade.games.infinity.sequence.declarations import Declaration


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
