"""What is declared with a cast, and the rolls that it leads to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade.engine.match import Step
from enfilade.engine.parameters import Parameter, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.chances import Terms, chance_to_reach, formula
from enfilade.games.star_breach.sequence.rolls import Roll, RollKind
from enfilade.games.star_breach.sequence.wounds import Hit, wound
from enfilade.games.star_breach.table import Soldier
from enfilade_protocol.views import Mark


@dataclass(frozen=True)
class Spell:
    """An ability as aimed: what it does if it takes effect, and whom that touches.

    `wounds` are what its targets are sure to lose, in their order. A failed Block can kill, so
    `enact` must allow for a target that is gone.
    """

    enact: Deed
    targets: tuple[PieceId, ...] = ()
    marks: tuple[Mark, ...] = ()
    note: str = ""
    wounds: tuple[int, ...] = ()


class Sting(NamedTuple):
    """How far a harmful ability reaches, and what it does to the first enemy that it strikes."""

    inches: int
    wounds: int
    area: bool = False


class Targeting(NamedTuple):
    """How an ability is aimed, and how the aim is read. `read` may refuse."""

    parameters: Sequence[Parameter[Any]]
    read: Callable[[Values], Spell]


def trial(
    match: Battle,
    soldier: Soldier,
    kind: RollKind,
    text: str,
    terms: Terms = (),
    *,
    needs: int,
    dice: int = 2,
) -> Roll:
    """A roll that must reach a total."""

    def outcome(result: int) -> str:
        return f"Total {result} against {needs}: {'success' if result >= needs else 'failure'}"

    return Roll(match, soldier, kind, text, terms, dice, outcome, needs)


def odds(terms: Terms, needs: int) -> str:
    return f"{formula(terms)} for {needs} or more, {chance_to_reach(terms, needs):.0%}"


def strain(match: Battle, piece: PieceId, wounds: int, by: Soldier | None = None) -> Step[None]:
    """The price of a psychic effort, which nothing raises or lowers."""
    if wounds:
        yield from wound(Hit(match, match.table[piece], "psychic", by), wounds, "psychic strain")
