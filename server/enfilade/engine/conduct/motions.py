"""Proposals that need consent: takebacks, draws, pauses, corrections, a bot for an absentee."""

from collections.abc import Iterator
from typing import Any

from enfilade.engine.conduct import takebacks
from enfilade.engine.conduct.events import (
    Agreed,
    CommentaryAllowed,
    Minded,
    MotionClosed,
    PauseSet,
    Proposed,
)
from enfilade.engine.conduct.leaving import MINDER, end_early
from enfilade.engine.errors import Refusal
from enfilade.engine.game import Remedy
from enfilade.engine.runner import Runner
from enfilade.engine.state import Motion, Record
from enfilade.engine.viewer import Viewer
from enfilade_protocol.base import Audience
from enfilade_protocol.conduct import Correction, MotionView, Propose, Vote


def propose(runner: Runner[Any], seat: int, proposal: Propose, now: int) -> None:
    record = runner.record
    motion = _motion(runner, seat, proposal)
    for earlier in record.motions:
        if earlier.seat == seat:
            runner.journal.emit(MotionClosed(earlier.number))
    if motion.kind == "takeback" and takebacks.is_harmless(record, motion, now):
        takebacks.undo_alone(runner, motion, now)
    else:
        runner.journal.emit(Proposed(motion))


def vote(runner: Runner[Any], seat: int, ballot: Vote) -> None:
    record = runner.record
    motion = next((each for each in record.motions if each.number == ballot.motion), None)
    if motion is None:
        raise Refusal("That proposal is no longer open.", "stale")
    if seat not in awaiting(record, motion) and (ballot.agree or seat != motion.seat):
        raise Refusal("That proposal is not waiting for you.")
    if ballot.agree:
        runner.journal.emit(Agreed(seat, motion.number))
    else:
        deed = "withdraws the proposal" if seat == motion.seat else "declines"
        runner.journal.emit(MotionClosed(motion.number, f"{record.chairs[seat].name} {deed}."))


def settle_motions(runner: Runner[Any]) -> None:
    """After every command: drops the proposals that play has passed, and carries the agreed."""
    for motion in runner.record.motions:
        if _has_lapsed(runner, motion):
            runner.journal.emit(MotionClosed(motion.number))
        elif _is_agreed(runner.record, motion):
            runner.journal.emit(MotionClosed(motion.number))
            _carry(runner, motion)
            return settle_motions(runner)
    return None


def correct(runner: Runner[Any], audience: Audience, correction: Correction, by: str) -> None:
    """The open step rests on the table as it was, so it starts afresh on the corrected one."""
    remedy = _remedy(runner, audience, correction)
    runner.rewind(runner.step, f"Corrected by {by}: {remedy.text}.", remedy.events)


def awaiting(record: Record, motion: Motion) -> tuple[int, ...]:
    """Bots consent to anything, but a minder gives up none of its player's secrets or chances.

    One player alone may not hand the only other's pieces to a bot, so then the absentee is asked.
    """
    personal = motion.kind not in ("pause", "mind")
    voters = [
        seat
        for seat, chair in enumerate(record.chairs)
        if seat != motion.seat
        and not chair.resigned
        and (not chair.bot or (personal and chair.away))
    ]
    others = [seat for seat in voters if seat != motion.absentee]
    return tuple(seat for seat in others or voters if seat not in motion.agreed)


def motion_views(record: Record) -> Iterator[MotionView]:
    for each in record.motions:
        yield MotionView(
            id=f"motion:{each.number}",
            number=each.number,
            seat=each.seat,
            text=each.text,
            awaiting=awaiting(record, each),
        )


def _motion(runner: Runner[Any], seat: int, proposal: Propose) -> Motion:
    record = runner.record
    chairs, absentee, correction = record.chairs, proposal.seat, proposal.correction

    def motion(text: str, **details: Any) -> Motion:
        return Motion(record.proposed + 1, seat, proposal.motion, text, **details)

    match proposal.motion:
        case "takeback" if (step := takebacks.last_decision(record, seat)) is not None:
            return motion("to take back their last decision", step=step)
        case "draw" if not any(chair.bot and not chair.away for chair in chairs):
            return motion("a draw")
        case "pause" if record.setup.clock and not record.paused:
            return motion("to stop the clocks")
        case "commentary" if not record.commentary:
            return motion("that commentators see everything, after a delay")
        case "mind" if absentee is not None and absentee != seat and _is_person(record, absentee):
            text = f"that a bot play for {chairs[absentee].name}"
            return motion(text, absentee=absentee, decided=chairs[absentee].decided)
        case "correct" if correction:
            text = f"a correction: {_remedy(runner, seat, correction).text}"
            return motion(text, step=runner.step, correction=correction)
    raise Refusal(_IMPOSSIBLE[proposal.motion])


_IMPOSSIBLE = {
    "takeback": "You have made no decision that is recent enough to be taken back.",
    "draw": "Bots do not agree to draws.",
    "pause": "No clock is running.",
    "commentary": "Commentators are already allowed.",
    "mind": "Name the seat of another person.",
    "correct": "Say what is to be corrected.",
}


def _is_person(record: Record, seat: int) -> bool:
    return seat < len(record.chairs) and not record.chairs[seat].bot


def _is_agreed(record: Record, motion: Motion) -> bool:
    """A majority seats a bot, or two absent players would each block the vote on the other."""
    silent = len(awaiting(record, motion))
    return not silent or (motion.kind == "mind" and 1 + len(motion.agreed) > silent)


def _has_lapsed(runner: Runner[Any], motion: Motion) -> bool:
    chairs = runner.record.chairs
    if runner.record.stage == "over" or chairs[motion.seat].resigned:
        return True
    match motion:
        case Motion(kind="takeback"):
            return takebacks.last_decision(runner.record, motion.seat) != motion.step
        case Motion(kind="correct"):
            return motion.step != runner.step
        case Motion(absentee=int(absentee)):
            return bool(chairs[absentee].bot) or chairs[absentee].decided != motion.decided
    return False


def _carry(runner: Runner[Any], motion: Motion) -> None:
    emit = runner.journal.emit
    match motion:
        case Motion(kind="takeback"):
            takebacks.take_back(runner, motion)
        case Motion(kind="draw"):
            end_early(runner, (), "The players agree to a draw.")
        case Motion(kind="pause"):
            emit(PauseSet(paused=True))
        case Motion(kind="commentary"):
            emit(CommentaryAllowed())
        case Motion(absentee=int(absentee)):
            emit(Minded(absentee, MINDER))
        case Motion(correction=Correction() as correction):
            correct(runner, motion.seat, correction, "consent")


def _remedy(runner: Runner[Any], audience: Audience, correction: Correction) -> Remedy:
    state = runner.journal.state
    piece = (
        Viewer(state.record, audience).handles(state.record.public_numbers).get(correction.piece)
    )
    if runner.game.remedy is None:
        raise Refusal("This game takes no corrections.")
    if piece is None:
        raise Refusal("Only a piece that everyone can see may be corrected.")
    return runner.game.remedy(state.checkpoints[state.step], piece, correction)
