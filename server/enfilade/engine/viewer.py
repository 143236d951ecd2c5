"""One audience's side of the table: what it may know, and what it calls each piece."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from enfilade.engine.state import PieceId, Record, owner_of
from enfilade_protocol.base import Audience

P = ParamSpec("P")
V = TypeVar("V")

Memory = dict[Hashable, tuple[object, Any]]
"""Entities already built. Each keeps its sources alive, so that their `id` stays theirs."""


class Unseen(Exception):
    """Something tried to show an audience a piece that has never been on the table."""


class Viewer:
    def __init__(self, record: Record, audience: Audience, earlier: Memory | None = None) -> None:
        self.audience = audience
        self.memory: Memory = {}
        self._record = record
        self._earlier = earlier or {}

    def knows(self, seat: int) -> bool:
        """Whether this audience shares the seat's secrets."""
        return self.audience in (seat, "all")

    def player(self, seat: int) -> str:
        return self._record.chairs[seat].name or f"Seat {seat + 1}"

    def handle(self, piece: PieceId) -> str:
        """The piece's id on the wire. Others know it only by the order in which it appeared."""
        if self.knows(owner_of(piece)):
            return piece
        if piece not in self._record.public_numbers:
            raise Unseen(piece)
        return f"p{self._record.public_numbers[piece]}"

    def handles(self, pieces: Iterable[PieceId]) -> dict[str, PieceId]:
        """Pieces by handle, in public order."""
        return {self.handle(piece): piece for piece in in_public_order(self._record, pieces)}

    def once(
        self, build: Callable[Concatenate["Viewer", P], V], *sources: P.args, **named: P.kwargs
    ) -> V:
        """`build(self, *sources)`, reused from the last view while the sources are the same."""
        key = (build, *map(id, sources), *map(id, named.values()))
        kept = self._earlier.get(key) or ((sources, named), build(self, *sources, **named))
        self.memory[key] = kept
        return cast(V, kept[1])


def in_public_order(record: Record, pieces: Iterable[PieceId]) -> list[PieceId]:
    """Pieces in an order that says nothing of their rosters; those not yet seen come last."""
    numbers = record.public_numbers
    return sorted(pieces, key=lambda piece: numbers.get(piece, len(numbers) + 1))
