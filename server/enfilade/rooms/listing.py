"""Matches as lists show them, so that no list has to load a log."""

from collections.abc import Mapping
from typing import Literal

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.match_view import seat_facts, seat_views
from enfilade.engine.state import Record
from enfilade.rooms.places import Charter, Pass
from enfilade.store import lobby
from enfilade.store.interface import Listing, Store
from enfilade_protocol.base import Model, Stage
from enfilade_protocol.conduct import Clock
from enfilade_protocol.lobby import Listed, MatchInfo
from enfilade_protocol.views import Result, SeatView

LOBBY_PAGE = 50
MOST_OF_MINE = 200


class Card(Model):
    """All of it is public but `holders`."""

    version: Literal[1] = 1
    game: str
    scenario: str
    settings: dict[str, str]
    clock: Clock | None
    stage: Stage
    seats: tuple[SeatView, ...]
    result: Result | None
    commentary: bool
    holders: dict[int, str]

    @classmethod
    def of(cls, record: Record, holders: Mapping[int, str]) -> "Card":
        return cls(
            game=record.setup.game,
            scenario=record.setup.scenario,
            settings=record.setup.settings,
            clock=record.setup.clock,
            stage=record.stage,
            seats=tuple(seat_views(seat_facts(record))),
            result=record.result,
            commentary=record.commentary,
            holders=dict(holders),
        )

    def info(self, match: str, charter: Charter, origin: str) -> MatchInfo:
        return MatchInfo(
            match=match,
            watch_url=page(origin, match, "watch"),
            terms=charter.terms,
            open=self.stage == "seating" and charter.terms.public and not charter.reserved,
            forked=bool(charter.forces),
            **self.model_dump(exclude={"version", "holders"}),
        )


def listing_of(record: Record, holders: Mapping[int, str], charter: Charter) -> Listing:
    public = charter.terms.public and not record.called_off
    return Listing(record.stage, public, unix_ms(), Card.of(record, holders).model_dump_json())


def page(origin: str, match: str, name: str) -> str:
    return f"{origin}/m/{match}/{name}"


def card_changes(before: Record, after: Record) -> bool:
    """Asked of every command, and so cheaper than making two cards."""
    was, now = ((each.result, each.commentary, seat_facts(each)) for each in (before, after))
    return was != now


def deciding_bits(record: Record) -> int:
    """Bit `n` is set if play waits for a person in seat `n`."""
    chairs = enumerate(record.chairs)
    return sum(1 << seat for seat, chair in chairs if chair.prompt and not chair.bot)


async def public_matches(store: Store, stage: Stage, before: int, origin: str) -> list[Listed]:
    found = await lobby.public_matches(store, stage, before, LOBBY_PAGE)
    return [_listed(each, Card.model_validate_json(each.card), origin) for each in found]


async def matches_of(store: Store, person: str, origin: str) -> list[Listed]:
    mine = []
    for found in await lobby.matches_of(store, person, MOST_OF_MINE):
        card = Card.model_validate_json(found.card)
        if place := Pass.model_validate_json(found.held).place(card.holders):
            your_move = place.seat is not None and bool(found.deciding >> place.seat & 1)
            own = {"role": place.role, "seat": place.seat, "your_move": your_move}
            mine.append(_listed(found, card, origin).model_copy(update=own))
    return sorted(mine, key=lambda listed: not listed.your_move)


def _listed(found: lobby.Found, card: Card, origin: str) -> Listed:
    charter = Charter.model_validate_json(found.charter)
    return Listed(info=card.info(found.match, charter, origin), since=found.since)
