"""From the referee's commits to the store's rows, and back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.game import GameFinder
from enfilade.engine.history import History
from enfilade.engine.referee import Commit
from enfilade.rooms.listing import deciding_bits
from enfilade.store.interface import Row
from enfilade_protocol.logfile import Entry, read_row


class Move(NamedTuple):
    """A commit that is not stored yet, with the seat that it comes from or that it fills."""

    commit: Commit[Any]
    seat: int | None = None
    command: str | None = None
    credential: bytes | None = None

    def row(self) -> Row:
        commit, seat, command, credential = self
        deciding = deciding_bits(commit.head.state.record)
        return Row(commit.seq, commit.row, seat, command, credential, unix_ms(), deciding)


def read_entries(rows: Iterable[Row]) -> list[Entry]:
    return [entry for row in rows for entry in read_row(row.events)]


def read_history(find_game: GameFinder, rows: Iterable[Row]) -> History:
    return History(find_game, read_entries(rows))
