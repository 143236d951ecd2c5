"""Where bots think: away from the event loop, from the match's lock and, as a rule, from the GIL.

A thinker keeps its own fold of the matches that it has lately played, and is sent only the rows
that it lacks. It is never sent a seed.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from typing import Any
from zlib import crc32

import structlog

from enfilade.bots import find_bot
from enfilade.bots.bot import Counsel
from enfilade.engine.errors import Refusal
from enfilade.engine.game import GameFinder
from enfilade.engine.head import Head
from enfilade.engine.history import History, abridged, fold
from enfilade.engine.referee import Referee
from enfilade.rooms.rows import read_entries
from enfilade.store.interface import Row, Store, Turn
from enfilade_protocol.prompts import Pick

MATCHES_REMEMBERED = 64
THREADS = 2
BOTS_NICENESS = 15
"""Where cores are short, people's commands come first."""

log = structlog.get_logger()

_worker = threading.local()


@contextmanager
def open_thinkers(find_game: GameFinder, store: Store, processes: int) -> Iterator["Thinkers"]:
    """With no `processes`, bots think in threads. Each starts when it is first needed."""
    each = [_Thinker(find_game, store, apart=processes > 0) for _ in range(processes or THREADS)]
    try:
        yield Thinkers(each)
    finally:
        for thinker in each:
            thinker.close()


class Thinkers:
    def __init__(self, thinkers: Sequence["_Thinker"]) -> None:
        self._thinkers = thinkers

    async def decide(self, turn: Turn, bot: str) -> tuple[Pick, ...] | None:
        """The bot's picks, or None if it has none to offer."""
        thinker = self._thinkers[crc32(turn.match.encode()) % len(self._thinkers)]
        return await thinker.decide(turn, bot)


class _Thinker:
    def __init__(self, find_game: GameFinder, store: Store, *, apart: bool) -> None:
        self._find_game, self._store, self._apart = find_game, store, apart
        self._lock = asyncio.Lock()
        self._forget()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)

    async def decide(self, turn: Turn, bot: str) -> tuple[Pick, ...] | None:
        async with self._lock:
            rows = await self._store.rows(turn.match, self._sent.get(turn.match, 0))
            sent = self._sent.pop(turn.match, 0) + len(rows)
            while len(self._sent) >= MATCHES_REMEMBERED:
                self._sent.popitem(last=False)
            loop, task = asyncio.get_running_loop(), (turn, bot, rows, set(self._sent))
            try:
                picks = await loop.run_in_executor(self._started(), _think, *task)
            except Exception as error:
                log.error("bot_failed", match=turn.match, bot=bot, exc_info=error)
                if isinstance(error, BrokenExecutor):
                    self._forget()
                return None
            self._sent[turn.match] = sent
            return picks

    def _forget(self) -> None:
        self._sent: OrderedDict[str, int] = OrderedDict()
        self._executor: Executor | None = None

    def _started(self) -> Executor:
        if self._executor is None:
            self._executor = (
                _lowly_process(self._find_game)
                if self._apart
                else ThreadPoolExecutor(1, "bot", _begin, (self._find_game,))
            )
        return self._executor


def _lowly_process(find_game: GameFinder) -> Executor:
    """It is lowered from outside, since it takes seconds to import anything that could do so."""
    spawn = multiprocessing.get_context("spawn")
    others = spawn.active_children()
    pool = ProcessPoolExecutor(1, spawn, _begin_process, (find_game,))
    pool.submit(int)  # The first task starts the process.
    for child in spawn.active_children():
        if child not in others and child.pid and sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + BOTS_NICENESS)
    return pool


def _begin(find_game: GameFinder) -> None:
    _worker.find_game, _worker.heads = find_game, {}


def _begin_process(find_game: GameFinder) -> None:
    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    # Ctrl-C reaches the whole process group, and it is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    _begin(find_game)


def _think(turn: Turn, bot: str, rows: list[Row], others: set[str]) -> tuple[Pick, ...] | None:
    head = _read(turn.match, rows)
    _worker.heads = {match: _worker.heads[match] for match in others} | {turn.match: head}
    record = head.state.record
    prompt = record.chairs[turn.seat].prompt
    if prompt is None or prompt.id != turn.prompt:
        return None
    referee = Referee(_worker.find_game(record.setup.game), "", head, None)
    try:
        return find_bot(bot)(Counsel(referee, prompt), Random())
    except Refusal:
        return None


def _read(match: str, rows: list[Row]) -> Head[Any]:
    if rows and rows[0].seq == 0:
        return History(_worker.find_game, abridged(row.events for row in rows)).head
    entries = read_entries(rows)
    head: Head[Any] = _worker.heads[match]
    game = _worker.find_game(head.state.record.setup.game)
    return head.read(list(fold(game, head.state, entries)), entries[-1]) if entries else head
