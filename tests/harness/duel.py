"""A tiny game that uses every part of the engine: sealed bids, dice, a secret, a reaction.

Each seat has a champion. Each round all seats bid in secret; the highest bidder strikes the next
seat, which may parry. A seat's secret luck adds to its strikes. Three rounds.
"""

import sys
from dataclasses import dataclass, replace

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.game import Game, Remedy, codec_for
from enfilade.engine.match_events import Ended, Rolled
from enfilade.engine.parameters import Number
from enfilade.engine.preferences import Preference
from enfilade.engine.state import owner_of, piece_id
from enfilade.engine.viewer import part
from enfilade_protocol.lobby import ForceInfo, GameInfo, ScenarioInfo, SettingInfo
from enfilade_protocol.narration import Remark
from enfilade_protocol.prompts import Alternative
from enfilade_protocol.views import Counter, ForceView, PieceView, Result, Score

ROUNDS = 3
SIZES = (2, 3, 4, 5, 6)
PARRYING = Preference("parry", "Reactions", "Parry", {"ask": "Ask", "always": "Always"})


@dataclass(frozen=True)
class Arena:
    luck: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    round: int = 0


@dataclass(frozen=True)
class Entered(TableEvent[Arena]):
    luck: tuple[int, ...]

    def apply(self, table):
        return Arena(self.luck, (0,) * len(self.luck), 1)


@dataclass(frozen=True)
class Struck(TableEvent[Arena]):
    seat: int
    points: int

    def apply(self, table):
        points = list(table.points)
        points[self.seat] += self.points
        return replace(table, points=tuple(points), round=table.round + 1)

    def narrate(self, table, viewer):
        return Remark(text=f"{viewer.player(self.seat)} scores {self.points}.")


def enter(match):
    luck = [match.roll(1, 6, secret_to=seat) for seat in match.seats]
    match.emit(*(Rolled("Luck", seat, dice) for seat, dice in enumerate(luck)))
    match.introduce({piece_id(seat, 0): (seat * 500, 0, 0) for seat in match.seats})
    match.emit(Entered(tuple(dice.total for dice in luck)))


def bout(match, bonus=0):
    amount = Number("amount", "Bid", 0, 9, 0)
    bid = Option("bid", "Bid", "attack", lambda values: values[amount], [amount])
    bids = yield from match.ask_all([Ask(s, "Bid", [Question("Bid", [bid])]) for s in match.seats])
    striker = max(bids, key=lambda seat: bids[seat])
    dice = match.roll(2, 6)
    match.emit(Rolled("Strike", striker, dice, piece_id(striker, 0)))
    defender, parried = (striker + 1) % len(bids), False
    if match.preference(defender, PARRYING.key) == "always":
        parried = True
    elif match.window_opens(defender, visibly_able=dice.total < 10):
        options = [plain_option("Parry", "defend", True), plain_option("Stand", "pass", False)]
        parried = yield from match.choose(defender, "Parry?", options, reaction=True)
    match.emit(Struck(striker, (min(dice.faces) if parried else dice.total) + bonus))


def finish(match):
    totals = [sum(pair) for pair in zip(match.table.points, match.table.luck, strict=True)]
    scores = tuple(Score(seat=seat, total=total) for seat, total in enumerate(totals))
    winners = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    match.emit(Ended(Result(winners=winners, verdict="The duel is over.", scores=scores)))


def next_step(table):
    return enter if not table.round else bout if table.round <= ROUNDS else finish


def view(viewer, table):
    for seat, points in enumerate(table.points):
        counters = [Counter(label="Points", value=points)]
        if viewer.knows(seat):
            counters.append(Counter(label="Luck", value=table.luck[seat]))
        yield ForceView(id=f"force:{seat}", seat=seat, name="Champion", counters=tuple(counters))
        yield PieceView(
            id=viewer.handle(piece_id(seat, 0)),
            seat=seat,
            name="Champion",
            figure="leader",
            at=(seat * 500, 0, 0),
            radius=125,
            height=400,
        )


@dataclass(frozen=True)
class Rescored(TableEvent[Arena]):
    seat: int
    points: int

    def apply(self, table):
        points = (self.points if seat == self.seat else p for seat, p in enumerate(table.points))
        return replace(table, points=tuple(points))


def in_one_part(build):
    return lambda table: [part(build, table)]


def remedy(table, piece, correction):
    points = correction.health
    return Remedy(f"a champion has {points} points", [Rescored(owner_of(piece), points)])


def check_force(setup, force):
    if force != "champion":
        raise Refusal("The only force is the champion.")


MOODS = Alternative(id="grim", label="Grim"), Alternative(id="merry", label="Merry")
BOUT = ScenarioInfo(
    id="bout",
    title="Bout",
    summary="Three rounds.",
    players=SIZES,
    forces=(ForceInfo(id="champion", name="Champion", summary="One fighter.", players=SIZES),),
    settings=(SettingInfo(id="mood", label="Mood", alternatives=MOODS),),
)
DUEL = Game(
    info=GameInfo(id="duel", title="Duel", summary="A game for tests.", scenarios=(BOUT,)),
    rules_version=1,
    codec=codec_for(sys.modules[__name__]),
    empty_table=Arena(),
    check_force=check_force,
    next_step=next_step,
    view=in_one_part(view),
    summarize=lambda table: table.points,
    audit=lambda table: ["Negative points." for points in table.points if points < 0],
    preferences=lambda table, seat: [PARRYING],
    remedy=remedy,
)


def with_bout(step, rules_version=1):
    """The duel, with this step in place of each bout."""

    def changed(table):
        return step if next_step(table) is bout else next_step(table)

    return replace(DUEL, next_step=changed, rules_version=rules_version)


def endless(step):
    """The duel's champions enter, and then this step is played for ever."""
    return replace(DUEL, next_step=lambda table: step if table.round else enter)
