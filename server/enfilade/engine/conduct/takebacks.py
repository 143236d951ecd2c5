"""Taking a decision back, and when that needs nobody's consent."""

from typing import Any

from enfilade.engine.conduct.clocks import LEAST_TIME, keep_time
from enfilade.engine.runner import Runner
from enfilade.engine.state import Motion, Record


def last_decision(record: Record, seat: int) -> int | None:
    """The step of the seat's last answer, if that is recent enough to be taken back."""
    revocable = record.revocable(seat)
    return revocable[-1].step if revocable else None


def take_back(runner: Runner[Any], takeback: Motion) -> None:
    player = runner.record.chairs[takeback.seat].name
    runner.rewind(takeback.step, f"{player} takes back a decision.")


def is_harmless(record: Record, takeback: Motion, now: int) -> bool:
    """Whether the decision has taught its seat nothing, and still has time to be made again."""
    others = (chair for seat, chair in enumerate(record.chairs) if seat != takeback.seat)
    decided = (chair.decisions[-1].step for chair in others if chair.decisions)
    deadline = _first_deadline(record, takeback)
    in_time = deadline is None or now + LEAST_TIME <= deadline
    return in_time and max((record.telling_step, *decided)) < takeback.step


def undo_alone(runner: Runner[Any], takeback: Motion, now: int) -> None:
    """The decision keeps its first deadline, or a player could undo for ever."""
    deadline = _first_deadline(runner.record, takeback)
    take_back(runner, takeback)
    for event in keep_time(runner.record, now, {takeback.seat: deadline} if deadline else None):
        runner.journal.emit(event)


def _first_deadline(record: Record, takeback: Motion) -> int | None:
    return record.chairs[takeback.seat].deadlines.get(takeback.step)
