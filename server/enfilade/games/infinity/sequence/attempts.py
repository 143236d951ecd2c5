"""The dice that a declaration leads to, and how they fell."""

from typing import TYPE_CHECKING

from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Band, Mode
from enfilade.games.infinity.rolls import NO_KNACK, Knack, Throw, capped, successes
from enfilade.geometry import Blast, Point
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Verdict

if TYPE_CHECKING:
    from enfilade.games.infinity.sequence.declarations import Declaration
    from enfilade.games.infinity.sequence.lines import Line

NO_ROLL = Modifier(label="No roll", value=0)
"""The attribute of an automatic attempt."""


class Attempt(Frozen, frozen=True, kw_only=True):
    """Dice that a trooper will roll. With a `mode` it is an attack, whose successes are hits."""

    declaration: "Declaration"
    attribute: Modifier
    modifiers: tuple[Modifier, ...] = ()
    dice: int = 1
    knack: Knack = NO_KNACK
    target: PieceId | None = None
    mode: Mode | None = None
    evades: bool = False
    """Whether it opposes every attack on its roller."""
    comms: bool = False
    """Whether it is a Comms or Hacking Attack, or an evasion of those alone."""
    unsighted: bool = False
    """Whether an evasion's MODs already allow for not seeing the attacker."""
    automatic: bool = False
    """Whether every die succeeds unrolled. Only an evasion stops it, and only if it has a blast."""
    unmodified: bool = False
    unopposed: bool = False
    """Whether it, and every roll against it, is a Normal Roll."""
    harmless: bool = False
    """Whether its successes are no hits, though it is rolled as an attack."""
    line: tuple[Point, Point] | None = None
    ranges: tuple[Band, ...] = ()
    """The Ranges of an aimed shot or a Discover, and of nothing else."""
    sight: "Line | None" = None
    """The line along which it is aimed."""
    cover: bool = False
    blast: Blast | None = None
    caught: tuple[PieceId, ...] = ()
    """The enemies under the blast, the target included."""
    spot: Point | None = None
    """Where it is aimed, if not at a trooper."""
    bystanders: tuple[PieceId, ...] = ()
    """The allies in close combat with the target, whom a near miss hits."""
    void: str = ""
    """Why it is not rolled, if its Requirements fail at Resolution."""

    @property
    def roller(self) -> PieceId:
        return self.declaration.piece

    @property
    def terms(self) -> tuple[Modifier, ...]:
        if self.automatic:
            return ()
        return self.attribute, *capped(() if self.unmodified else self.modifiers)

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def victims(self) -> tuple[PieceId, ...]:
        """Those whom it attacks, the main target first."""
        if self.mode is None:
            return ()
        others = () if self.harmless else self.caught
        return tuple(dict.fromkeys((self.target, *others) if self.target else others))

    @property
    def rolled(self) -> bool:
        return self.value > 0 and not self.void

    def attacks(self, piece: PieceId) -> bool:
        return piece in self.victims

    def involves(self, piece: PieceId) -> bool:
        return piece in (self.roller, self.target, *self.victims)

    def opposes(self, other: "Attempt") -> bool:
        """A Face to Face Roll needs each side to roll, and to affect the other."""
        if any(each.void or each.automatic or each.unopposed for each in (self, other)):
            return False
        return self._affects(other) and other._affects(self)

    def escapes(self, other: "Attempt") -> bool:
        """Whether this is the Normal Roll that avoids a Direct Template."""
        direct = other.automatic and other.blast is not None and not other.void
        return self.evades and not self.void and direct and self._affects(other)

    def _affects(self, other: "Attempt") -> bool:
        if self.evades:
            return other.attacks(self.roller) and self.comms == other.comms
        return self.attacks(other.roller)


class Outcome(Frozen, frozen=True):
    """`verdicts` are against the main target's dice or, with no target, against every rival's.

    `hits` has the verdicts against each victim, since each makes a Face to Face Roll of its own.
    """

    attempt: Attempt
    verdicts: tuple[Verdict, ...]
    throw: Throw
    hits: tuple[tuple[PieceId, tuple[Verdict, ...]], ...] = ()

    @property
    def succeeded(self) -> bool:
        return successes(self.verdicts) > 0

    @property
    def failure_category(self) -> int:
        """That of its best die; 0 if one passed, or none was rolled."""
        return min(map(self.throw.failure_category, self.throw.faces), default=0)
