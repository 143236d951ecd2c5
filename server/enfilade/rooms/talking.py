"""What someone says in a match, made into a note for its chat."""

from typing import Any

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Referee
from enfilade.rooms.chat import Note
from enfilade.rooms.places import Place
from enfilade.rooms.room import Room
from enfilade_protocol.talk import Gesture, Line, Say, Speaker


async def talk(room: Room, place: Place, said: Say | Gesture) -> None:
    speaker = _speaker(room, place, said.name)
    text, points = (said.text, ()) if isinstance(said, Say) else ("", said.points)
    line = Line(speaker=speaker, channel=said.channel, text=text, at=unix_ms())
    team = await room.consult(lambda it: _team(it, place.seat)) if said.channel == "team" else ()
    await room.post(Note(id=said.id, line=line, points=points, team=team))


async def offer_rematch(room: Room, place: Place, rematch: str) -> None:
    speaker, text = _speaker(room, place, None), "Ready for a rematch."
    line = Line(speaker=speaker, channel="table", text=text, at=unix_ms(), rematch=rematch)
    await room.post(Note(id="a rematch", line=line))


def _speaker(room: Room, place: Place, claimed: str | None) -> Speaker:
    name = place.name or claimed or "Spectator"
    if place.seat is not None:
        name = room.record.chairs[room.seat_at(place)].name or ""
    return Speaker(role=place.role, seat=place.seat, name=name)


def _team(referee: Referee[Any], seat: int | None) -> tuple[int, ...]:
    if seat is None or not (team := referee.game.team(referee.state, seat)):
        raise Refusal("You are not in a team.")
    return team
