"""Carries out a seat's commands that are not play."""

from typing import Any

from enfilade.engine.conduct import leaving, motions
from enfilade.engine.conduct.events import Commanded, PauseSet
from enfilade.engine.errors import Refusal
from enfilade.engine.runner import Runner
from enfilade_protocol.conduct import Conduct, Propose, Resign, StepAway, Unpause, Vote


def conduct(runner: Runner[Any], seat: int, command: Conduct) -> None:
    record = runner.record
    if record.stage == "seating":
        raise Refusal("The match has not begun.")
    if record.chairs[seat].resigned:
        raise Refusal("You have resigned.")
    runner.journal.emit(Commanded(seat, command.id))
    match command:
        case Propose():
            motions.propose(runner, seat, command)
        case Vote():
            motions.vote(runner, seat, command)
        case Resign():
            leaving.resign(runner, seat)
        case StepAway(away=away):
            leaving.step_away(runner, seat, away=away)
        case Unpause() if record.paused:
            runner.journal.emit(PauseSet(paused=False))
        case Unpause():
            raise Refusal("The clocks are not stopped.")
