"""One live match on one node. The store decides the order of its commands; this is a cache."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import structlog

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import NewerRules, Refusal
from enfilade.engine.game import GameFinder
from enfilade.engine.history import History, abridged
from enfilade.engine.projection import PROJECTION_VERSION, tell
from enfilade.engine.referee import Referee
from enfilade.engine.state import Record
from enfilade.rooms import metrics
from enfilade.rooms.chat import Chat, Listener, Note
from enfilade.rooms.feed import Feed, Outbox
from enfilade.rooms.gallery import Gallery
from enfilade.rooms.listing import card_changes, listing_of
from enfilade.rooms.pace import Pace
from enfilade.rooms.places import REPLACED, Charter, Place
from enfilade.rooms.rows import Move
from enfilade.rooms.traffic import Traffic
from enfilade.store.interface import Append, Keys, Row, Store, Unavailable
from enfilade_protocol.base import Audience
from enfilade_protocol.codec import encode
from enfilade_protocol.logfile import read_row
from enfilade_protocol.messages import Frame, Paused, Resume, Welcome

R = TypeVar("R")

FAULT = "The server met a fault in its rules, so the match is paused. Nothing has been lost."

log = structlog.get_logger()


Proposal = Callable[[Referee[Any]], Awaitable[Move | None]]
"""Gives a move on the match as it stands, or None if none is needed. It may be asked again."""


def _holder_in(row: Row) -> dict[int, str]:
    return {row.seat: row.credential.hex()} if row.credential and row.seat is not None else {}


class Room:
    """Its lock is the match's queue: the referee is used by one caller at a time, in order.

    A caller must not be cancelled while others still use the room, or a thread could outlive
    its turn at the lock.
    """

    def __init__(
        self,
        match: str,
        keys: Keys,
        rows: Sequence[Row],
        find_game: GameFinder,
        store: Store,
        pace: Pace,
        traffic: Traffic,
        on_write: Callable[["Room", Record], None],
    ) -> None:
        self.match = match
        self.keys = keys
        self.charter = Charter.model_validate_json(keys.charter)
        """As it was when the room was loaded: a seal may have been lifted since."""
        self.holders: dict[int, str] = {}
        self.galleries: dict[Audience, Gallery] = {}
        self.paused: str | None = None
        self._store, self._pace, self._on_write = store, pace, on_write
        self._traffic = traffic
        history = History(find_game, abridged(row.events for row in rows))
        self.game = history.game
        self._referee = Referee.load(history, keys.seed)
        self._feeds = {
            audience: Feed(self.record.frames_shown.get(audience, 0), story)
            for audience, story in tell(history.moments, self.record.audiences).items()
        }
        over = self.record.stage == "over"
        self.chat = Chat(match, store, over)
        self.rulings: set[str] = set()
        """The ids of the commands in the log that came from no seat."""
        for row in rows:
            self._note_sender(row)
        self._taken_up = False
        self._lock = asyncio.Lock()
        self._last_used = time.monotonic()

    @property
    def record(self) -> Record:
        return self._referee.state.record

    @property
    def length(self) -> int:
        return self._referee.next_seq

    @property
    def idle_seconds(self) -> float:
        if self._lock.locked() or self.chat.listeners:
            return 0
        return time.monotonic() - self._last_used

    def touch(self) -> None:
        self._last_used = time.monotonic()

    def is_attended(self, seat: int) -> bool:
        return bool(self._feeds[seat].outboxes)

    async def enter(self, outbox: Outbox, place: Place, resume: Resume | None) -> None:
        """Welcomes a socket, brings it up to date, and from then on sends it every frame."""
        gallery = self._gallery(place)
        welcome = Welcome(
            projection=PROJECTION_VERSION,
            seat=place.seat,
            role=place.role,
            now=unix_ms(),
            delay=gallery.delay if gallery else 0,
        )
        await self.chat.refresh()
        if gallery:
            await gallery.enter(outbox, encode(welcome))
        else:
            await self._enter_live(outbox, place, resume, encode(welcome))
        self.chat.enter(outbox, Listener(place, delayed=gallery is not None))

    def leave(self, outbox: Outbox) -> None:
        self.touch()
        self.chat.listeners.pop(outbox, None)
        for feed in self._feeds.values():
            feed.outboxes.discard(outbox)
        for gallery in self.galleries.values():
            gallery.leave(outbox)

    async def post(self, note: Note) -> None:
        await self.chat.post(note)
        self._on_write(self, self.record)

    def seat_at(self, place: Place) -> int:
        if place.seat is None:
            raise Refusal("Spectators may only watch.", "forbidden")
        if self.holders[place.seat] != place.holder:
            raise Refusal(REPLACED, "forbidden")
        return place.seat

    async def consult(self, question: Callable[[Referee[Any]], R], *, brief: bool = False) -> R:
        """Asks the referee something that changes nothing.

        It is asked off the event loop, unless it is as `brief` as a command.
        """
        self.touch()
        await self._traffic.admit_enquiry()
        async with self._lock:
            if brief:
                return question(self._referee)
            return await asyncio.to_thread(question, self._referee)

    async def settle(self, propose: Proposal) -> None:
        """Appends the proposal's move. If another node was first, it catches up and asks again."""
        async with self._lock:
            await self._traffic.admit_command()
            while True:
                began = self._last_used = time.monotonic()
                try:
                    with self._pausing_on_faults():
                        replayed = self._referee.resume()
                        move = Move(replayed) if replayed else await propose(self._referee)
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if move is None:
                    return
                after, judged_in = move.commit.head.state.record, time.monotonic() - began
                if hush := self._pace.hush(self.record, after, judged_in):
                    await asyncio.sleep(hush)
                if await self._append(move) and not replayed:
                    return

    async def take_up(self) -> None:
        """Resumes the open step before the room's first use: later rules may play it again."""

        async def nothing(_: Referee[Any]) -> None:
            return None

        if not self._taken_up:
            with suppress(Refusal):  # The room is paused, and tells those who enter.
                await self.settle(nothing)
            self._taken_up = True

    async def refresh(self) -> None:
        """Takes in whatever other nodes have written."""
        async with self._lock:
            await self._catch_up()

    def _gallery(self, place: Place) -> Gallery | None:
        audience: Audience = "spectator"
        delay = self.charter.terms.delay if place.role in ("spectator", "commentator") else 0
        if place.role == "commentator":
            if not self.record.commentary:
                raise Refusal("The players have not allowed commentators.", "forbidden")
            audience, delay = "all", max(delay, self._pace.commentary_delay)
        if delay and audience not in self.galleries:
            referee = self._referee
            self.galleries[audience] = Gallery(
                self.match, self.game, audience, delay, self._store, lambda: referee.next_seq
            )
        return self.galleries[audience] if delay else None

    async def _enter_live(
        self, outbox: Outbox, place: Place, resume: Resume | None, welcome: bytes
    ) -> None:
        async with self._lock:
            audience: Audience = "spectator" if place.seat is None else self.seat_at(place)
            feed = self._feeds[audience]
            backlog = feed.missed(resume)
            if backlog is None:
                backlog = [feed.opening(lambda: self._referee.snapshot(audience))]
            if self.paused:
                backlog.append(encode(Paused(reason=self.paused)))
            for data in welcome, *backlog:
                outbox.put(data)
            feed.outboxes.add(outbox)

    async def _append(self, move: Move) -> bool:
        commit, row, listing = move.commit, move.row(), None
        before, after = self.record, commit.head.state.record
        if row.credential or card_changes(before, after):
            listing = listing_of(after, self.holders | _holder_in(row), self.charter)
        alarms, had_alarms = self._pace.alarms(after), bool(self._pace.alarms(before))
        append = Append(self.match, row, alarms, listing, had_alarms)
        began = time.monotonic()
        with self._traffic:
            written = await self._store.append(append)
        metrics.APPENDS.observe(time.monotonic() - began)
        if written:
            self._referee.confirm(commit)
            self._show(row, commit.frames)
            self._on_write(self, before)
        else:
            metrics.CONFLICTS.inc()
            if not await self._catch_up():
                raise Unavailable(f"The store has lost rows of match {self.match}.")
        return written

    async def _catch_up(self) -> bool:
        rows = await self._store.rows(self.match, self.length)
        for row in rows:
            with self._pausing_on_faults():
                self._show(row, self._referee.follow(read_row(row.events)))
            await asyncio.sleep(0)
        return bool(rows)

    def _show(self, row: Row, frames: dict[Audience, Frame]) -> None:
        self.paused = None
        self._note_sender(row)
        for audience, frame in frames.items():
            self._feeds[audience].show(frame)
        if self.record.stage == "over":
            self.chat.open_up()

    def _note_sender(self, row: Row) -> None:
        for seat, holder in _holder_in(row).items():
            self.holders[seat] = holder
            for outbox in self._feeds[seat].outboxes:
                outbox.dismiss()
        if row.seat is None and row.command:
            self.rulings.add(row.command)

    @contextmanager
    def _pausing_on_faults(self) -> Iterator[None]:
        """The last commit stands. An error's own words could hold a secret, so are not sent."""
        try:
            yield
        except (Refusal, Unavailable):
            raise
        except Exception as error:
            reason = str(error) if isinstance(error, NewerRules) else FAULT
            if self.paused != reason:
                self.paused = reason
                metrics.PAUSES.inc()
                log.error("match_paused", match=self.match, seq=self.length, exc_info=error)
                for feed in self._feeds.values():
                    feed.send(encode(Paused(reason=reason)))
            raise Refusal(reason) from None
