"""The parts of a view that every match has, whatever its game."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from enfilade.engine.conduct.clocks import clock_views
from enfilade.engine.conduct.motions import motion_views
from enfilade.engine.game import Game
from enfilade.engine.preferences import Preference
from enfilade.engine.state import Record, State
from enfilade.engine.viewer import Part, Viewer, part
from enfilade_protocol.base import Stage, Waiting
from enfilade_protocol.views import Entity, MatchView, Result, SeatView

SeatFacts = tuple[str | None, str | None, Waiting, bool, bool]

_SEAT_FACTS = attrgetter("name", "bot", "waiting", "away", "resigned")


def match_parts(game: Game[Any], state: State[Any]) -> Iterator[Part]:
    record = state.record
    deciding = tuple([seat for seat, chair in enumerate(record.chairs) if chair.prompt])
    course = record.stage, deciding, record.result, record.seed_hash, record.seed
    yield part(_match, game, record.setup.scenario, *course)
    yield part(_seats, seat_facts(record))
    yield part(_conduct, record if record.setup.clock or record.motions else None)
    for seat, chair in enumerate(record.chairs):
        offered = tuple(game.preferences(state.table, seat))
        yield part(_preferences, seat, offered, chair.preferences)


def seat_facts(record: Record) -> tuple[SeatFacts, ...]:
    """All that anyone is shown of who sits where."""
    return tuple(map(_SEAT_FACTS, record.chairs))


def seat_views(facts: Iterable[SeatFacts]) -> Iterator[SeatView]:
    for seat, (name, bot, waiting, away, resigned) in enumerate(facts):
        yield SeatView(
            id=f"seat:{seat}",
            seat=seat,
            name=name,
            bot=bool(bot),
            waiting=waiting,
            away=away,
            resigned=resigned,
        )


def _match(
    viewer: Viewer,
    game: Game[Any],
    scenario: str,
    stage: Stage,
    deciding: tuple[int, ...],
    result: Result | None,
    seed_hash: str,
    seed: str | None,
) -> Iterator[Entity]:
    yield MatchView(
        game=game.info.title,
        scenario=game.titles.get(scenario, scenario),
        stage=stage,
        deciding=deciding,
        result=result,
        seed_hash=seed_hash,
        seed=seed,
    )


def _seats(viewer: Viewer, facts: tuple[SeatFacts, ...]) -> Iterator[Entity]:
    return seat_views(facts)


def _conduct(viewer: Viewer, record: Record | None) -> Iterator[Entity]:
    if record:
        yield from clock_views(record)
        yield from motion_views(record)


def _preferences(
    viewer: Viewer, seat: int, offered: tuple[Preference, ...], chosen: Mapping[str, str]
) -> Iterator[Entity]:
    if offered and viewer.knows(seat) and viewer.audience != "all":
        for preference in offered:
            yield preference.show(viewer, chosen.get(preference.key))
