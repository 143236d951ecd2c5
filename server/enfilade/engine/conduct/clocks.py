"""Clocks. Times are milliseconds, and a match with no clock never looks at the time."""

import time
from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.conduct.events import TimerSet
from enfilade.engine.state import Chair, Record, Timer
from enfilade_protocol.conduct import Clock, ClockView
from enfilade_protocol.prompts import Prompt

LEAST_TIME = 5_000
"""What an empty bank still allows."""


def unix_ms() -> int:
    return time.time_ns() // 1_000_000


def bank(clock: Clock, chair: Chair) -> int | None:
    """Increments are counted from the answers that stand, so a takeback gives them back."""
    if clock.bank is None:
        return None
    return max(0, 1000 * (clock.bank + clock.increment * len(chair.answers)) - chair.spent)


def keep_time(record: Record, clock: Clock, now: int) -> Iterator[TimerSet]:
    """Stops the timers of prompts that have closed, and starts those of prompts that are open."""
    for seat, chair in enumerate(record.chairs):
        timer = chair.timer
        prompt = None if record.paused or chair.bot else chair.prompt
        if timer and prompt and timer.prompt == prompt.id:
            continue
        spent = min(max(0, now - timer.started), timer.banked) if timer else 0
        left = bank(clock, replace(chair, spent=chair.spent + spent))
        fresh = _timer(clock, prompt, left, now) if prompt else None
        if timer or fresh:
            yield TimerSet(seat, fresh, chair.spent + spent)


def clock_views(record: Record) -> Iterator[ClockView]:
    if clock := record.setup.clock:
        for seat, chair in enumerate(record.chairs):
            yield ClockView(
                id=f"clock:{seat}",
                seat=seat,
                bank=bank(clock, chair),
                deadline=chair.timer and chair.timer.deadline,
                paused=record.paused,
            )


def _timer(clock: Clock, prompt: Prompt, left: int | None, now: int) -> Timer | None:
    if prompt.reaction and clock.reaction:
        return Timer(prompt.id, now, now + 1000 * clock.reaction)
    if left is not None:
        return Timer(prompt.id, now, now + max(left, LEAST_TIME), banked=left)
    return Timer(prompt.id, now, now + 1000 * clock.move) if clock.move else None
