"""The position of a finished match, as the start of a new one."""

from collections.abc import Iterable, Sequence
from typing import Any

from enfilade.engine.dice import seeded_dice
from enfilade.engine.errors import Divergence, Refusal
from enfilade.engine.events import Aside, Event, Moment, TableEvent
from enfilade.engine.history import History
from enfilade.engine.journal import Journal
from enfilade.engine.match_events import (
    Answered,
    Appeared,
    Closed,
    Ended,
    Opened,
    Rewound,
    Seated,
    StepBegan,
)
from enfilade.engine.projection import Projection
from enfilade.engine.runner import Runner
from enfilade_protocol.base import Audience


def moments_until(history: History, audience: Audience, frame: int) -> list[Moment]:
    """All that had happened by that frame of the audience's replay."""
    if isinstance(audience, int) and audience >= len(history.state.record.chairs):
        raise Refusal(f"The match has no seat {audience + 1}.", "not_found")
    projection = Projection.blank(history.game, (audience,))
    so_far: list[Moment] = []
    for moments in history.commands():
        so_far += moments
        projection, _ = projection.after(moments)
        if projection.counts[audience] == frame:
            return so_far
    raise Refusal(f"The replay has {projection.counts[audience]} frames.", "not_found")


def position_before_open_step(moments: Iterable[Moment]) -> list[Event]:
    """The events that lead to the table as the last of these steps found it. None is a die."""
    standing: list[Event] = []
    starts: list[list[Event]] = []
    appeared: list[Event] = []
    known = 0
    for event, _ in moments:
        match event:
            case StepBegan():
                starts.append(standing.copy())
                known = len(appeared)
            case Rewound(to=step):
                standing = starts[step].copy()
            case Appeared():
                appeared.append(event)
            case TableEvent():
                standing.append(event)
    return appeared[:known] + starts[-1] if starts else []


def require_played_by_rules(history: History, moments: Sequence[Moment]) -> None:
    """Plays these first moments of a log again, and raises `Refusal` unless they come out alike.

    Anyone can write a log that verifies, with a weapon that rolls a billion dice. A table that our
    own rules lead to holds nothing of the kind.
    """
    dice = seeded_dice(history.state.record.seed or "")
    journal = Journal(moments[0].state, dice, (event for event, _ in moments))
    runner = Runner(history.game, journal)
    try:
        while journal.recorded:
            _repeat_next(runner)
    except Exception as error:
        raise Refusal(
            "This server's rules do not lead to that step. An uploaded log cannot be forked after "
            "a correction, nor if it comes from a fork or from another version of the rules."
        ) from error


def _repeat_next(runner: Runner[Any]) -> None:
    match event := runner.journal.recorded[0]:
        case Opened(setup=setup):
            runner.game.complete(setup)
            runner.journal.emit(event)
        case Seated(force=force):
            runner.game.check_force(runner.record.setup, force)
            runner.journal.emit(event)
            runner.start()
        case Answered():
            runner.answer(event, runner.read(event))
        case Rewound(to=step, reason=reason):
            runner.rewind(step, reason)
        case Aside() | Ended() | Closed():
            runner.journal.emit(event)
        case _:
            raise Divergence(f"No command leads to the log's {type(event).__name__}.")
