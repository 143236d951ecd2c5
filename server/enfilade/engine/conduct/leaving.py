"""Resigning, stepping away, and running out of time."""

from typing import Any

from enfilade.engine.conduct.clocks import is_missed, ran_out_in_outage
from enfilade.engine.conduct.events import Minded, Reprieved, Resigned, TimedOut
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match
from enfilade.engine.match_events import Answered, Ended
from enfilade.engine.runner import Runner
from enfilade_protocol.prompts import default_picks
from enfilade_protocol.views import Result

MINDER = "tactician"


def step_away(runner: Runner[Any], seat: int, *, away: bool) -> None:
    chair = runner.record.chairs[seat]
    if chair.away == away:
        raise Refusal("A bot already minds your seat." if away else "You already have your seat.")
    runner.journal.emit(Minded(seat, MINDER if away else None))


def resign(runner: Runner[Any], seat: int) -> None:
    """While two sides are left the match goes on, and a bot plays the pieces left behind."""
    runner.journal.emit(Resigned(seat))
    record, state = runner.record, runner.journal.state
    staying = [each for each, chair in enumerate(record.chairs) if not chair.resigned]
    if len({runner.game.team(state, each) or (each,) for each in staying}) > 1:
        runner.journal.emit(Minded(seat, MINDER))
        return
    names = " and ".join(record.chairs[each].name or "" for each in staying)
    verdict = f"{names} {'win' if staying[1:] else 'wins'} by resignation."
    end_early(runner, tuple(staying), verdict)


def end_early(runner: Runner[Any], winners: tuple[int, ...], verdict: str) -> None:
    scores = tuple(runner.game.scores(Match(runner.journal)))
    runner.journal.emit(Ended(Result(winners=winners, verdict=verdict, scores=scores)))


def call_off(runner: Runner[Any], by: str | None) -> None:
    verdict = f"{by} calls the match off."
    runner.journal.emit(Ended(Result(winners=(), verdict=verdict, scores=())))


def time_out(runner: Runner[Any], seat: int, prompt_id: int, now: int, serving_since: int) -> None:
    """Plays the default, unless an outage is to blame.

    A bot then minds the seat, if this is the second in a row or a bot has been proposed for it.
    """
    chair = runner.record.chairs[seat]
    if not (chair.prompt and chair.timer and chair.timer.prompt == prompt_id) or chair.bot:
        raise Refusal("That decision is not waiting on a clock.", "stale")
    if now < chair.timer.deadline:
        raise Refusal("There is still time for that decision.", "try_again")
    if ran_out_in_outage(chair.timer, now, serving_since):
        runner.journal.emit(Reprieved(seat))
        return
    runner.journal.emit(TimedOut(seat, prompt_id))
    if chair.timed_out == prompt_id - 1 or is_missed(runner.record, seat):
        runner.journal.emit(Minded(seat, MINDER))
    answer = Answered(seat, f"time out {prompt_id}", default_picks(chair.prompt), chair.nonce)
    try:
        declarations = runner.read(answer)
    except Refusal as refusal:
        raise RuntimeError("A prompt refuses its own default.") from refusal
    runner.answer(answer, declarations)
