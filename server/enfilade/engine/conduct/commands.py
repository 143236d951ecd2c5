"""Carries out a seat's commands that are not play."""

from typing import Any

from enfilade.engine.conduct import leaving, motions
from enfilade.engine.conduct.events import Commanded, PauseSet
from enfilade.engine.errors import Refusal
from enfilade.engine.runner import Runner
from enfilade.engine.state import Chair, Record
from enfilade_protocol.conduct import Conduct, Propose, Resign, StepAway, Unpause, Vote
from enfilade_protocol.messages import Command, Prefer, SetWaiting

NOT_BEGUN = "The match has not begun."
RESIGNED = "You have resigned."
MOST_BESIDE_PLAY = 5_000


def require_allowance(chair: Chair, command: Command) -> None:
    """Play bounds a seat's answers. Nothing but this would bound the rest of its log."""
    match command:
        case Propose() | Prefer() | SetWaiting() | StepAway(away=True):
            if len(chair.commands) - chair.decided >= MOST_BESIDE_PLAY:
                most = f"{MOST_BESIDE_PLAY:,} proposals and changes of setting"
                raise Refusal(f"The limit is {most} in one match.")


def conduct(runner: Runner[Any], seat: int, command: Conduct, now: int) -> None:
    record = runner.record
    if record.stage == "seating" and not (isinstance(command, Resign) and _waits_alone(record)):
        raise Refusal(NOT_BEGUN)
    if record.chairs[seat].resigned:
        raise Refusal(RESIGNED)
    runner.journal.emit(Commanded(seat, command.id))
    match command:
        case Propose():
            motions.propose(runner, seat, command, now)
        case Vote():
            motions.vote(runner, seat, command)
        case Resign() if record.stage == "seating":
            leaving.call_off(runner, record.chairs[seat].name)
        case Resign():
            leaving.resign(runner, seat)
        case StepAway(away=away):
            leaving.step_away(runner, seat, away=away)
        case Unpause() if record.paused:
            runner.journal.emit(PauseSet(paused=False))
        case Unpause():
            raise Refusal("The clocks are not stopped.")


def _waits_alone(record: Record) -> bool:
    return sum(chair.name is not None and not chair.bot for chair in record.chairs) == 1
