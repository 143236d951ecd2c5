"""One match's chat and gestures: notes in the store, numbered like its log but no part of it."""

import asyncio
from collections import Counter
from typing import Literal, NamedTuple

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.rooms.feed import Outbox
from enfilade.rooms.places import Place
from enfilade.store import lobby
from enfilade.store.interface import Store
from enfilade_protocol.base import Model, Point, Role
from enfilade_protocol.codec import encode
from enfilade_protocol.talk import Channel, Gestured, Heard, Line, Speaker

LINES_SHOWN = 200
MOST_NOTES = 2_000
"""Lines, and as many gestures, for each seat. Those with no seat share them by role."""
GESTURE_MS = 10_000

SPEAKERS: dict[Channel, tuple[Role, ...]] = {
    "table": ("player", "referee", "organiser"),
    "team": ("player",),
    "spectators": ("spectator", "commentator", "referee", "organiser"),
}


class Listener(NamedTuple):
    place: Place
    delayed: bool


class Note(Model):
    """A line or, with `points`, a gesture. `team` is the speaker's side as it was."""

    version: Literal[1] = 1
    id: str
    line: Line
    points: tuple[Point, ...] = ()
    team: tuple[int, ...] = ()

    @property
    def allowance(self) -> tuple[Role, int | None, bool]:
        return self.line.speaker.role, self.line.speaker.seat, bool(self.points)

    def reaches(self, listener: Listener, *, over: bool) -> bool:
        match self.line.channel:
            case "table":
                return over or not listener.delayed
            case "team":
                return listener.place.seat in self.team
            case "spectators":
                return over or listener.place.role != "player"

    def message(self) -> Heard | Gestured:
        if not self.points:
            return Heard(lines=(self.line,))
        return Gestured(speaker=self.line.speaker, channel=self.line.channel, points=self.points)


class Chat:
    def __init__(self, match: str, store: Store, over: bool) -> None:
        self.length = 0
        self.listeners: dict[Outbox, Listener] = {}
        self._match, self._store, self._over = match, store, over
        self._lines: list[Note] = []
        self._posted: set[tuple[Speaker, str]] = set()
        self._spent: Counter[object] = Counter()
        self._lock = asyncio.Lock()

    def enter(self, outbox: Outbox, listener: Listener) -> None:
        self.listeners[outbox] = listener
        self._retell(outbox)

    def open_up(self) -> None:
        """The match is over, so what was kept from players and late watchers is told."""
        if not self._over:
            self._over = True
            for outbox in self.listeners:
                self._retell(outbox)

    async def post(self, note: Note) -> None:
        """Returns once the note is stored, whether by this call or an earlier one."""
        speaker, channel = note.line.speaker, note.line.channel
        if speaker.role not in SPEAKERS[channel]:
            raise Refusal(f"The {channel} channel is not open to you.", "forbidden")
        async with self._lock:
            while (speaker, note.id) not in self._posted:
                if self._spent[note.allowance] >= MOST_NOTES:
                    what = "pings and measurements" if note.points else "lines of chat"
                    raise Refusal(f"The limit is {MOST_NOTES:,} {what} in one match.")
                if await lobby.add_note(
                    self._store, self._match, self.length, note.model_dump_json()
                ):
                    self._take_in(note)
                else:
                    await self._catch_up()

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> None:
        for body in await lobby.notes(self._store, self._match, self.length):
            self._take_in(Note.model_validate_json(body))

    def _take_in(self, note: Note) -> None:
        self.length += 1
        self._posted.add((note.line.speaker, note.id))
        self._spent[note.allowance] += 1
        if not note.points:
            self._lines.append(note)
        elif note.line.at < unix_ms() - GESTURE_MS:
            return
        data = encode(note.message())
        for outbox, listener in self.listeners.items():
            if note.reaches(listener, over=self._over):
                outbox.put(data)

    def _retell(self, outbox: Outbox) -> None:
        listener = self.listeners[outbox]
        if lines := [each.line for each in self._lines if each.reaches(listener, over=self._over)]:
            outbox.put(encode(Heard(lines=tuple(lines[-LINES_SHOWN:]), afresh=True)))
