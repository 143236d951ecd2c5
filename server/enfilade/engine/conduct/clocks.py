"""Clocks. Times are milliseconds."""

import time
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from enfilade.engine.conduct.events import TimerSet
from enfilade.engine.state import Chair, Record, Timer
from enfilade_protocol.conduct import Clock, ClockView
from enfilade_protocol.prompts import Prompt

LEAST_TIME = 5_000
"""What an empty bank still allows, and the least that a decision needs to be undone alone."""
LATE = 10_000
"""A time-out that comes later than this was held up by the server."""
TIME_TO_RETURN = 60_000
"""How long players may need to find their way back after an outage."""
NOTICE = 600_000
"""What a decision with no other limit is allowed, while a bot is proposed for its seat."""

_NO_CLOCK = Clock()


def unix_ms() -> int:
    return time.time_ns() // 1_000_000


def keep_time(
    record: Record, now: int, latest: Mapping[int, int] | None = None
) -> Iterator[TimerSet]:
    """Stops the timers of prompts that have closed, and starts those of people's open prompts.

    A timer runs on when a bot takes the seat, or stepping away and back would restart it.
    `latest` has, by seat, a deadline that a new timer may not pass.
    """
    if not _is_timed(record):
        return
    clock = record.setup.clock or _NO_CLOCK
    for seat, chair in enumerate(record.chairs):
        timer, prompt = chair.timer, None if record.paused else chair.prompt
        spent = chair.spent + (min(max(0, now - timer.started), timer.banked) if timer else 0)
        fresh = _timer(clock, prompt, _bank(clock, chair, spent), now) if prompt else None
        if prompt and not fresh and is_missed(record, seat):
            fresh = Timer(prompt.id, now, now + NOTICE)
        if timer and fresh and timer.prompt == fresh.prompt:
            continue
        if chair.bot:
            fresh = None
        if fresh and latest and seat in latest:
            fresh = replace(fresh, deadline=min(fresh.deadline, latest[seat]))
        if timer or fresh:
            yield TimerSet(seat, fresh, spent)


def is_missed(record: Record, seat: int) -> bool:
    """Whether someone has proposed a bot for the seat."""
    return any(motion.absentee == seat for motion in record.motions)


def ran_out_in_outage(timer: Timer, now: int, serving_since: int) -> bool:
    """Whether it ran out while the server was away, or before its player could be back."""
    interrupted = timer.started < serving_since and timer.deadline < serving_since + TIME_TO_RETURN
    return interrupted or now > timer.deadline + LATE


def clock_views(record: Record) -> Iterator[ClockView]:
    clock = record.setup.clock
    for seat, chair in enumerate(record.chairs):
        if clock or chair.timer:
            yield ClockView(
                id=f"clock:{seat}",
                seat=seat,
                bank=_bank(clock or _NO_CLOCK, chair, chair.spent),
                deadline=chair.timer.deadline if chair.timer else None,
                paused=record.paused,
            )


def _is_timed(record: Record) -> bool:
    return bool(record.setup.clock or record.motions or any(each.timer for each in record.chairs))


def _bank(clock: Clock, chair: Chair, spent: int) -> int | None:
    """Increments are counted from the answers that stand, so a takeback gives them back."""
    if clock.bank is None:
        return None
    return max(0, 1000 * (clock.bank + clock.increment * chair.decided) - spent)


def _timer(clock: Clock, prompt: Prompt, left: int | None, now: int) -> Timer | None:
    if prompt.reaction and clock.reaction:
        return Timer(prompt.id, now, now + 1000 * clock.reaction)
    if left is not None:
        return Timer(prompt.id, now, now + max(left, LEAST_TIME), banked=left)
    return Timer(prompt.id, now, now + 1000 * clock.move) if clock.move else None
