"""The rooms of one server: loaded on demand, kept abreast of the store, unloaded when idle."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import structlog
from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.game import GameFinder
from enfilade.engine.state import Record
from enfilade.rooms.bus import Bus, Notice
from enfilade.rooms.chores import Chores
from enfilade.rooms.memory import Collector
from enfilade.rooms.pace import Pace
from enfilade.rooms.room import Room
from enfilade.rooms.standby import Standby
from enfilade.rooms.thinking import Thinkers, open_thinkers
from enfilade.rooms.traffic import Traffic
from enfilade.rooms.turns import Turns
from enfilade.rooms.webhooks import WebhookPolicy, Webhooks
from enfilade.store.interface import Keys, Store, Unavailable
from enfilade_protocol.logfile import LogError

MATCH_ID = re.compile(r"[0-9a-f]{32}")
STANDBY_POLLS = 5
MOST_LOADING = 2
"""More threads would load no faster, and would keep the event loop from the GIL."""

Chore = Callable[[], Awaitable[None]]

log = structlog.get_logger()


@asynccontextmanager
async def open_node(
    find_game: GameFinder,
    store: Store,
    bus: Bus,
    pace: Pace,
    webhooks: WebhookPolicy,
    bot_processes: int,
    standby: int,
) -> AsyncIterator["Node"]:
    """It is ready to serve once it stands by, for up to so many matches."""
    with open_thinkers(find_game, store, bot_processes) as thinkers:
        async with Chores() as chores:
            node = Node(find_game, store, bus, pace, chores, thinkers, webhooks)
            if standby:
                await node.stand_by(standby)
            yield node


async def find_keys(store: Store, match: str) -> Keys:
    keys = await store.keys(match) if MATCH_ID.fullmatch(match) else None
    if keys is None:
        raise Refusal("There is no such match. Check the link.", "not_found")
    return keys


def _lacks_notes(room: Room, notice: Notice) -> bool:
    return bool(room.chat.listeners) and room.chat.length < notice.notes


class Node:
    def __init__(
        self,
        find_game: GameFinder,
        store: Store,
        bus: Bus,
        pace: Pace,
        chores: Chores,
        thinkers: Thinkers,
        webhooks: WebhookPolicy,
    ) -> None:
        self.find_game, self.store, self.bus, self.pace = find_game, store, bus, pace
        self.rooms: dict[str, Room] = {}
        self._chores = chores
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._folding = asyncio.Semaphore(MOST_LOADING)
        self._behind: dict[str, Notice] = {}
        self._failing: set[Chore] = set()
        self._collector = Collector(self.rooms)
        self._traffic = Traffic()
        self._turns = Turns(store, pace, chores, thinkers, self.room)
        self._webhooks = Webhooks(webhooks, store, pace, chores, self.rooms, self.room)
        bus.subscribe(self._hear)
        chores.start(self._repeat(self._turns.renew_and_claim, lambda: pace.tick))
        chores.start(self._repeat(self._advance_galleries, lambda: pace.tick))
        chores.start(self._repeat(self._collector.collect_young, lambda: pace.tick))
        chores.start(self._repeat(self._webhooks.send_due, lambda: pace.poll))
        chores.start(self._repeat(self._sweep, lambda: pace.poll if bus.connected else pace.tick))

    async def room(self, match: str) -> Room:
        room = self.rooms.get(match) or await self._load_once(match)
        room.touch()  # Unloaded before its caller had entered, it would hear of no more moves.
        await room.take_up()
        return room

    async def stand_by(self, most: int) -> None:
        standby = Standby(self.store, self.pace, most, self.rooms, self._load_once)
        with suppress(Unavailable):
            await standby.fill()
        pause = STANDBY_POLLS * self.pace.poll
        self._chores.start(self._repeat(standby.fill, lambda: pause, after=pause))

    def announce(self, room: Room, before: Record | None) -> None:
        """This node has written to the match, which stood as `before` unless it is new."""
        self.bus.publish(Notice(room.match, room.length, room.chat.length))
        if before is not room.record:
            self._turns.prompt_bots(room)
            self._webhooks.watch(room, before)

    async def _load_once(self, match: str) -> Room:
        if match not in self._loading:
            self._loading[match] = asyncio.create_task(self._load(match))
            self._loading[match].add_done_callback(lambda _: self._loading.pop(match))
        return await asyncio.shield(self._loading[match])

    async def _load(self, match: str) -> Room:
        keys, rows = await find_keys(self.store, match), await self.store.rows(match)

        def build() -> Room:
            return Room(
                match,
                keys,
                rows,
                self.find_game,
                self.store,
                self.pace,
                self._traffic,
                self.announce,
            )

        try:
            async with self._folding:
                room = await asyncio.to_thread(build)
        except (LogError, ValidationError) as error:
            log.error("match_unreadable", match=match, exc_info=error)
            raise Refusal("This server cannot read the match.", "try_again") from None
        self.rooms[match] = room
        return room

    def _hear(self, notice: Notice) -> None:
        room = self.rooms.get(notice.match)
        if room and (room.length < notice.length or _lacks_notes(room, notice)):
            if notice.match not in self._behind:
                self._chores.start(self._follow(room))
            self._behind[notice.match] = notice

    async def _follow(self, room: Room) -> None:
        """One reader for a room, however many notices come. The sweep makes good a failure."""
        heard = None
        try:
            with suppress(Unavailable, Refusal):
                while heard != (heard := self._behind[room.match]):
                    await room.refresh()
                    if room.chat.listeners:
                        await room.chat.refresh()
        finally:
            del self._behind[room.match]

    async def _sweep(self) -> None:
        idle = [match for match, room in self.rooms.items() if room.idle_seconds > self.pace.idle]
        for match in idle:
            del self.rooms[match]
        self._collector.note_unloaded(len(idle))
        matches = list(self.rooms)
        rows, notes = await self.store.lengths(matches), await self.store.lengths(matches, "notes")
        for match in matches:
            self._hear(Notice(match, rows[match], notes[match]))

    async def _advance_galleries(self) -> None:
        for gallery in [each for room in self.rooms.values() for each in room.galleries.values()]:
            await gallery.advance()

    async def _repeat(self, chore: Chore, interval: Callable[[], float], after: float = 0) -> None:
        await asyncio.sleep(after)
        while True:
            try:
                await chore()
            except Unavailable as error:
                if not self._failing:
                    log.warning("store_lost", reason=str(error))
                self._failing.add(chore)
            except Exception as error:
                log.error("chore_failed", exc_info=error)
            else:
                if self._failing == {chore}:
                    log.info("store_regained")
                self._failing.discard(chore)
            await asyncio.sleep(interval())
