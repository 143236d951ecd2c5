"""The parts of a view that every match has, whatever its game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from enfilade.engine.conduct.clocks import clock_views
from enfilade.engine.conduct.motions import motion_views
from enfilade.engine.game import Game
from enfilade.engine.preferences import Preference
from enfilade.engine.state import Record, State
from enfilade.engine.viewer import Part, Viewer, as_it_is, part
from enfilade_protocol.base import Waiting
from enfilade_protocol.views import Entity, MatchView, SeatView


def match_parts(game: Game[Any], state: State[Any]) -> Iterator[Part]:
    record = state.record
    yield part(_match, game, record)
    yield part(as_it_is, *seat_views(record))
    if record.setup.clock or record.motions:
        yield part(_conduct, record)
    for seat, chair in enumerate(record.chairs):
        for preference in game.preferences(state.table, seat):
            yield part(_preference, seat, preference, chair.preferences.get(preference.key))


def seat_views(record: Record) -> Iterator[SeatView]:
    for seat, chair in enumerate(record.chairs):
        yield _seat_view(
            seat, chair.name, bool(chair.bot), chair.waiting, chair.away, chair.resigned
        )


def _match(viewer: Viewer, game: Game[Any], record: Record) -> Iterator[Entity]:
    scenario = record.setup.scenario
    yield MatchView(
        game=game.info.title,
        scenario=game.titles.get(scenario, scenario),
        stage=record.stage,
        deciding=[seat for seat, chair in enumerate(record.chairs) if chair.prompt],
        result=record.result,
        seed_hash=record.seed_hash,
        seed=record.seed,
    )


def _conduct(viewer: Viewer, record: Record) -> Iterator[Entity]:
    yield from clock_views(record)
    yield from motion_views(record)


@lru_cache(maxsize=8192)
def _seat_view(
    seat: int, name: str | None, bot: bool, waiting: Waiting, away: bool, resigned: bool
) -> SeatView:
    return SeatView(
        id=f"seat:{seat}",
        seat=seat,
        name=name,
        bot=bot,
        waiting=waiting,
        away=away,
        resigned=resigned,
    )


def _preference(
    viewer: Viewer, seat: int, preference: Preference, value: str | None
) -> Iterator[Entity]:
    if viewer.knows(seat) and viewer.audience != "all":
        yield preference.show(viewer, value)
