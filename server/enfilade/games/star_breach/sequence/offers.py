"""Every optional reaction, relic and reroll is offered through `offer`.

An offer's title names its kind, and each seat may settle each kind: ask, always or never.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic, TypeVar

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values, slug
from enfilade.engine.preferences import Preference
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.memos import per_roll_call
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.table import Table

R = TypeVar("R")

_LEANINGS = {"ask": "Ask", "always": "Always", "never": "Never"}
_OPEN_TO_ALL = {
    "Go Down under fire": "A target with no order yet spends its die for +2 to dodge.",
    "Fire at an assailant": "The target of an Assault spends its die to Fire first.",
    "Spring an Ambush": "Always springs it at the first place from which it can strike.",
    "Use a relic": "The relics that are used on going Down.",
}
_TITLES: defaultdict[str, list[str]] = defaultdict(list)
"""The kinds of offer that each special rule makes."""


class Offer(Frozen, Generic[R], frozen=True):
    """Something that a seat may do or decline. Give it options only if they could matter.

    A seat that always accepts takes the first open option as it stands, so put the best first.
    """

    seat: int
    label: str
    options: Sequence[Option[R]]
    piece: PieceId | None = None


def offering(rule: Rule, title: str | None = None) -> Rule:
    """Says that a rule makes offers, under its own name unless another title is given."""
    _TITLES[rule.name].append(title or rule.name)
    return rule


@per_roll_call
def preferences(table: Table, seat: int) -> tuple[Preference, ...]:
    """One for each kind of offer that the seat's warband can get, or could when all were alive."""
    if not table.warbands:
        return ()
    held = chain(table.warbands[seat].rules, *[each.rules for each in table.roster(seat)])
    return _offered_by(*dict.fromkeys(filter(_TITLES.__contains__, held)))


def offer(
    match: Battle, title: str, offers: Sequence[Offer[R]], *, reaction: bool = True
) -> Step[list[R]]:
    """Asks all the seats at once, and gives what they accepted, in seat order.

    An offer that is not a `reaction`, or that comes in the player's own order, is asked even of a
    seat that never waits.
    """
    questions: dict[int, list[Question[R | None]]] = defaultdict(list)
    settled: dict[int, list[R | None]] = defaultdict(list)
    acting = match.table.acting and match.table[match.table.acting].seat
    reacts = {seat: reaction and seat != acting for seat in match.seats}
    for each in offers:
        seat, leaning = each.seat, match.preference(each.seat, slug(title))
        best = next((option for option in each.options if not option.barred), None)
        if best is None or leaning == "never":
            continue
        if leaning == "always":
            settled[seat].append(match.by_default(seat, best))
        elif not reacts[seat] or match.window_opens(seat, visibly_able=True):
            decline = plain_option("Decline", "pass", None)
            questions[seat].append(Question(each.label, [*each.options, decline], each.piece))
    asks = [Ask(seat, title, theirs, reacts[seat]) for seat, theirs in questions.items()]
    answers = yield from match.ask_all(asks)
    picks = (pick for seat in match.seats for pick in (*settled[seat], *answers.get(seat, ())))
    return [pick for pick in picks if pick is not None]


def decide(match: Battle, seat: int, title: str, options: Sequence[Option[R]]) -> Step[R]:
    """A decision that cannot be declined. It is not asked if it has only one answer."""
    if len(options) == 1 and not options[0].parameters:
        return options[0].declare(Values({}))
    return (yield from match.choose(seat, title, options))


@lru_cache(maxsize=1024)
def _offered_by(*rules: str) -> tuple[Preference, ...]:
    special = {title: RULES.summary(rule) for rule in rules for title in _TITLES[rule]}
    return tuple(
        Preference(slug(title), group, title, _LEANINGS, hint)
        for group, hints in (("Reactions", _OPEN_TO_ALL), ("Rules and relics", special))
        for title, hint in hints.items()
    )
