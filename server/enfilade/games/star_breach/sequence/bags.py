"""Drawing order dice."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.star_breach.events.battle import DieDrawn
from enfilade.games.star_breach.rulebook import Battle, every_warband
from enfilade.games.star_breach.table import Table, Warband

LONGEST_STREAK = 4
DRAW = "Order die"


class Draw(NamedTuple):
    match: Battle
    seat: int


BEFORE_DRAW: Trigger[Warband, Battle] = Trigger()
"""It is time to draw. A rule that puts a die in the hand takes the place of the draw."""

DIE_DRAWN: Trigger[Warband, Draw] = Trigger()
"""A die has been drawn blind, and is in the hand."""


def bag_to_draw_from(table: Table) -> int | None:
    """The bags take turns, and an empty one is skipped."""
    indices = ((table.next_bag + step) % len(table.bags) for step in range(len(table.bags)))
    return next((index for index in indices if table.bag(index)), None)


def draw_die(match: Battle) -> Step[None]:
    yield from BEFORE_DRAW(every_warband(match.table), match)
    table = match.table
    if table.hand or (index := bag_to_draw_from(table)) is None:
        return
    bag, following = table.bag(index), (index + 1) % len(table.bags)
    if len(table.streak) >= LONGEST_STREAK and len(set(bag)) > 1:
        match.emit(DieDrawn((yield from _break_streak(match, bag)), (), following))
        return
    seat = _draw_blind(match, bag)
    match.emit(DieDrawn(seat, _extended(table.streak, seat), following))
    yield from DIE_DRAWN(every_warband(match.table), Draw(match, seat))


def pull_own_die(match: Battle, seat: int) -> None:
    """An extra die that a skill or relic takes from the bag. It counts towards a streak."""
    match.emit(DieDrawn(seat, _extended(match.table.streak, seat), match.table.next_bag))


def _extended(streak: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return (*streak, seat) if seat in streak else (seat,)


def _draw_blind(match: Battle, bag: tuple[int, ...]) -> int:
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
        if table.opposed(lucky, seat) and any(soldier.alive for soldier in table.roster(seat))
    )
    options = [
        replace(plain_option(match.player(seat), "support", seat), id=f"seat-{seat}")
        for seat in sorted(dict.fromkeys(bag), key=lambda seat: seat != chooser)
    ]
    title = f"{match.player(lucky)} has had four dice in a row: choose whose die is next"
    seat = yield from match.choose(chooser, title, options)
    text = f"After four in a row, {match.player(chooser)} picks {match.player(seat)}’s die."
    match.emit(Noted(text, chooser))
    return seat
