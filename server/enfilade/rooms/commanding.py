"""Who may give which command. A call returns once its command is in the log."""

from collections.abc import Callable
from typing import Any

from enfilade.engine.conduct.commands import NOT_BEGUN, RESIGNED
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Commit, Referee
from enfilade.rooms.places import Place
from enfilade.rooms.room import Room
from enfilade.rooms.rows import Move
from enfilade_protocol.conduct import Correct, Resign
from enfilade_protocol.messages import Command


async def give(room: Room, place: Place, command: Command) -> None:
    organiser = room.charter.terms.organiser

    async def judge(referee: Referee[Any]) -> Move | None:
        seat, record = room.seat_at(place), room.record
        chair = record.chairs[seat]
        if chair.resigned and command.id not in chair.commands:
            raise Refusal(RESIGNED)
        if organiser and isinstance(command, Resign) and record.stage == "seating":
            raise Refusal(NOT_BEGUN)
        commit = referee.judge(seat, command)
        return Move(commit, seat, command.id) if commit else None

    if organiser and place.role == "organiser" and isinstance(command, Resign):
        await _rule(room, command.id, lambda referee: referee.call_off(organiser))
    else:
        await room.settle(judge)


async def correct(room: Room, place: Place, ruling: Correct) -> None:
    if not place.officiates:
        raise Refusal("Only a referee may correct without consent.", "forbidden")
    await _rule(room, ruling.id, lambda referee: referee.correct(ruling.correction))


async def _rule(room: Room, command: str, ruling: Callable[[Referee[Any]], Commit[Any]]) -> None:
    """The command of someone who has no seat."""

    async def judge(referee: Referee[Any]) -> Move | None:
        return None if command in room.rulings else Move(ruling(referee), command=command)

    await room.settle(judge)
