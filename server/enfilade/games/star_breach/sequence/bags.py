"""Drawing order dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.star_breach.events.battle import AsideSet, DieDrawn, HandSet
from enfilade.games.star_breach.rulebook import Announce, Battle, Canvass
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.table import Pile, Table

LONGEST_STREAK = 4
DRAW = "Order die"


class Draw(NamedTuple):
    match: Battle
    bag: tuple[int, ...]


BEFORE_DRAW: Announce[Battle] = Announce()
"""It is time to draw blind. A rule that draws a die of its own takes the place of the draw."""

DIE_DRAWN: Canvass[Draw, int] = Canvass()
"""The owner of a single die that has been drawn blind. A rule may draw another in its place."""


def bag_to_draw_from(table: Table) -> int | None:
    """The bags take turns, and an empty one is skipped."""
    for step in range(len(table.bags)):
        index = (table.next_bag + step) % len(table.bags)
        if any(map(table.dice_in_bag, table.bags[index])):
            return index
    return None


def draw_die(match: Battle) -> Step[None]:
    bag, following = _next_bag(match.table)
    if len(match.table.streak) >= LONGEST_STREAK and len(set(bag)) > 1:
        match.emit(DieDrawn((yield from _break_streak(match, bag)), (), following))
        return
    streak = match.table.streak
    yield from BEFORE_DRAW(match.table, match)
    if match.table.hand or match.table.streak != streak or bag_to_draw_from(match.table) is None:
        return
    bag, following = _next_bag(match.table)
    seat = draw_blind(match, bag)
    seat = yield from DIE_DRAWN(match.table, Draw(match, bag), seat)
    match.emit(DieDrawn(seat, _extended(match.table.streak, seat), following))


def draw_several(match: Battle, chooser: int, count: int) -> Step[None]:
    """Draws so many dice blind, or all that are left, to be played in the chooser's order."""
    dice, following = _draw_ahead(match, count)
    for seat in (yield from _put_in_order(match, chooser, dice)):
        match.emit(DieDrawn(seat, _extended(match.table.streak, seat), following))


def set_aside(match: Battle, chooser: int, count: int) -> None:
    """Draws so many dice blind, to be played last."""
    dice, _ = _draw_ahead(match, count)
    match.emit(AsideSet((*match.table.aside, Pile(chooser, dice))))


def play_aside(match: Battle) -> Step[None]:
    """The dice that were set aside first are played last."""
    *others, pile = match.table.aside
    ordered = yield from _put_in_order(match, pile.chooser, pile.dice)
    match.emit(AsideSet(tuple(others)))
    for seat in ordered:
        pull_own_die(match, seat)


def discards(table: Table) -> Iterator[HandSet | AsideSet]:
    """Dice that are out of the bag, but whose soldiers have died or have reacted, leave play."""
    if not (table.hand or table.aside):
        return
    owed = [table.unspent(warband.seat) for warband in table.warbands]

    def kept(dice: tuple[int, ...]) -> Iterator[int]:
        for seat in dice:
            owed[seat] -= 1
            if owed[seat] >= 0:
                yield seat

    if (hand := tuple(kept(table.hand))) != table.hand:
        yield HandSet(hand)
    piles = (replace(pile, dice=tuple(kept(pile.dice))) for pile in table.aside)
    if (aside := tuple(pile for pile in piles if pile.dice)) != table.aside:
        yield AsideSet(aside)


def pull_own_die(match: Battle, seat: int) -> None:
    """An extra die that a skill or relic takes from the bag. It counts towards a streak."""
    match.emit(DieDrawn(seat, _extended(match.table.streak, seat), match.table.next_bag))


def _next_bag(table: Table) -> tuple[tuple[int, ...], int]:
    """The dice to draw from, and which bag's turn it is after that."""
    index = bag_to_draw_from(table)
    assert index is not None
    return table.bag(index), (index + 1) % len(table.bags)


def _draw_ahead(match: Battle, count: int) -> tuple[tuple[int, ...], int]:
    table, held = match.table, len(match.table.hand)
    while len(table.hand) < held + count and bag_to_draw_from(table) is not None:
        bag, following = _next_bag(table)
        table = table.changed(hand=(*table.hand, draw_blind(match, bag)), next_bag=following)
    return table.hand[held:], table.next_bag


def _put_in_order(match: Battle, chooser: int, dice: tuple[int, ...]) -> Step[tuple[int, ...]]:
    own_first = sorted(dice, key=lambda seat: seat != chooser)
    options = [
        plain_option(", then ".join(map(match.player, order)), "support", order).changed(
            id="-".join(map(str, ("seats", *order)))
        )
        for order in dict.fromkeys(permutations(own_first))
    ]
    return decide(match, chooser, "Choose the order in which the dice are played", options)


def _extended(streak: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return (*streak, seat) if seat in streak else (seat,)


def draw_blind(match: Battle, bag: tuple[int, ...]) -> int:
    shares = Counter(bag)
    if len(shares) == 1:
        match.emit(Noted(f"The next order die is {match.player(bag[0])}’s.", bag[0]))
        return bag[0]
    dice = match.roll(1, len(bag))
    seat = bag[dice.total - 1]
    goal = ", ".join(f"{count} of {match.player(each)}’s" for each, count in shares.items())
    match.emit(Rolled(DRAW, seat, dice, goal=goal, outcome=f"{match.player(seat)}’s die"))
    return seat


def _break_streak(match: Battle, bag: tuple[int, ...]) -> Step[int]:
    table, lucky = match.table, match.table.streak[-1]
    following = ((lucky + step) % len(match.seats) for step in match.seats)
    chooser = next(
        seat
        for seat in following
        if table.opposed(lucky, seat) and any(soldier.counts for soldier in table.roster(seat))
    )
    options = [
        plain_option(match.player(seat), "support", seat).changed(id=f"seat-{seat}")
        for seat in sorted(dict.fromkeys(bag), key=lambda seat: seat != chooser)
    ]
    title = f"{match.player(lucky)} has had four dice in a row: choose whose die is next"
    seat = yield from match.choose(chooser, title, options)
    text = f"After four in a row, {match.player(chooser)} picks {match.player(seat)}’s die."
    match.emit(Noted(text, chooser))
    return seat
