"""Every optional reaction, relic and reroll is offered through `offer`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.rulebook import Battle

R = TypeVar("R")


@dataclass(frozen=True)
class Offer(Generic[R]):
    """Something that a seat may do or decline. Give it options only if they could matter."""

    seat: int
    label: str
    options: Sequence[Option[R]]
    piece: PieceId | None = None


def offer(
    match: Battle, title: str, offers: Sequence[Offer[R]], *, reaction: bool = True
) -> Step[list[R]]:
    """Asks all the seats at once, and gives what they accepted, in seat order.

    The `title` names the kind of offer. One that is not a `reaction` is part of the player's own
    order, and so is asked even of a seat that never waits.
    """
    questions: dict[int, list[Question[R | None]]] = defaultdict(list)
    for each in offers:
        listens = not reaction or match.window_opens(each.seat, visibly_able=True)
        if listens and any(not option.barred for option in each.options):
            decline = plain_option("Decline", "pass", None)
            questions[each.seat].append(Question(each.label, [*each.options, decline], each.piece))
    asks = [Ask(seat, title, theirs, reaction) for seat, theirs in questions.items()]
    answers = yield from match.ask_all(asks)
    return [taken for picks in answers.values() for taken in picks if taken is not None]


def decide(match: Battle, seat: int, title: str, options: Sequence[Option[R]]) -> Step[R]:
    """A decision that cannot be declined. It is not asked if it has only one answer."""
    if len(options) == 1 and not options[0].parameters:
        return options[0].declare(Values({}))
    return (yield from match.choose(seat, title, options))
