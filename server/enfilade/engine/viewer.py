"""One audience's side of the table: what it may know, and what it calls each piece."""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec

from enfilade.engine.state import PieceId, Record, owner_of
from enfilade_protocol.base import Audience
from enfilade_protocol.views import Entity

P = ParamSpec("P")

Part = tuple[Any, ...]
"""Some of a view: a function that builds entities for a viewer, and what it builds them from."""


class Unseen(Exception):
    """Something tried to show an audience a piece that has never been on the table."""


class Viewer:
    """It notes the seats that it is `asked` about: to every other seat, all that was built with
    it would look the same."""

    __slots__ = ("_audience", "_record", "asked")

    def __init__(self, record: Record, audience: Audience) -> None:
        self.asked: set[int] = set()
        self._audience = audience
        self._record = record

    @property
    def audience(self) -> Audience:
        self.asked.update(range(len(self._record.chairs)))
        return self._audience

    def knows(self, seat: int) -> bool:
        """Whether this audience shares the seat's secrets."""
        self.asked.add(seat)
        return self._audience in (seat, "all")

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

    def sees(self, parts: Iterable[Part]) -> list[Entity]:
        return [entity for build, *sources in parts for entity in build(self, *sources)]


def part(
    build: Callable[Concatenate[Viewer, P], Iterable[Entity]], *sources: P.args, **_: P.kwargs
) -> Part:
    """`build(viewer, *sources)` runs again only when a source is no longer equal to what it was,
    or a seat has changed hands.

    So `build` must read nothing else, and the narrower its sources are, the less it runs.
    """
    return build, *sources


def as_it_is(viewer: Viewer, *entities: Entity) -> Iterable[Entity]:
    """Builds a part from entities that anyone may see."""
    return entities


def in_public_order(record: Record, pieces: Iterable[PieceId]) -> list[PieceId]:
    """Pieces in an order that says nothing of their rosters; those not yet seen come last."""
    numbers = record.public_numbers
    return sorted(pieces, key=lambda piece: numbers.get(piece, len(numbers) + 1))
