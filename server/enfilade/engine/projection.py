"""The one filter on everything outbound: from states and events to an audience's frames."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from enfilade.engine.conduct.clocks import clock_views
from enfilade.engine.conduct.motions import motion_views
from enfilade.engine.events import Moment
from enfilade.engine.game import Game
from enfilade.engine.preferences import Preference
from enfilade.engine.state import Record, State
from enfilade.engine.viewer import Memory, Viewer
from enfilade_protocol.base import Audience
from enfilade_protocol.messages import Frame, Patch, Snapshot
from enfilade_protocol.narration import Narration
from enfilade_protocol.prompts import Prompt
from enfilade_protocol.views import Entity, MatchView, SeatView

PROJECTION_VERSION = 1
"""Raised whenever the same log would give other frames, so that clients start afresh."""


@dataclass(frozen=True)
class Projection:
    """What one audience has been shown so far."""

    game: Game[Any]
    audience: Audience
    n: int = 0
    entities: dict[str, Entity] = field(default_factory=dict)
    prompt: Prompt | None = None
    memory: Memory = field(default_factory=dict)

    def at(self, state: State[Any]) -> "Projection":
        """The view of a state, under the same frame number."""
        viewer = Viewer(state.record, self.audience, self.memory)
        shown = (
            *_match_entities(self.game, state.record),
            *self.game.view(state.table, viewer),
            *_preferences(self.game, state, viewer),
        )
        entities = {entity.id: entity for entity in sorted(shown, key=lambda entity: entity.id)}
        prompt = state.record.prompt_for(self.audience)
        return Projection(self.game, self.audience, self.n, entities, prompt, viewer.memory)

    def after(self, moments: list[Moment]) -> tuple["Projection", Frame | None]:
        """The view after one command, and its frame: none if the audience notices nothing."""
        view = self.at(moments[-1].state)
        events = tell(moments, self.audience)
        upsert = tuple(
            entity
            for key, entity in view.entities.items()
            if (old := self.entities.get(key)) is not entity and old != entity
        )
        remove = tuple(key for key in self.entities if key not in view.entities)
        if not (events or upsert or remove) and view.prompt is self.prompt:
            return view, None
        patch = Patch(upsert=upsert, remove=remove)
        frame = Frame(n=self.n + 1, events=events, patch=patch, prompt=view.prompt)
        return replace(view, n=frame.n), frame

    def snapshot(self, story: tuple[Narration, ...] = ()) -> Snapshot:
        entities = tuple(self.entities.values())
        return Snapshot(n=self.n, events=story, entities=entities, prompt=self.prompt)


def tell(moments: Iterable[Moment], audience: Audience) -> tuple[Narration, ...]:
    heard = (event.tell(state, Viewer(state.record, audience)) for event, state in moments)
    return tuple(narration for narration in heard if narration is not None)


def seat_views(record: Record) -> Iterator[SeatView]:
    for seat, chair in enumerate(record.chairs):
        yield SeatView(
            id=f"seat:{seat}",
            seat=seat,
            name=chair.name,
            bot=bool(chair.bot),
            waiting=chair.waiting,
            away=chair.away,
            resigned=chair.resigned,
        )


def _preferences(game: Game[Any], state: State[Any], viewer: Viewer) -> Iterator[Entity]:
    if isinstance(seat := viewer.audience, int):
        values = state.record.chairs[seat].preferences
        for preference in game.preferences(state.table, seat):
            yield viewer.once(_show_preference, preference, values.get(preference.key))


def _show_preference(viewer: Viewer, preference: Preference, value: str | None) -> Entity:
    return preference.show(viewer, value)


def _match_entities(game: Game[Any], record: Record) -> Iterator[Entity]:
    titles = {scenario.id: scenario.title for scenario in game.info.scenarios}
    yield MatchView(
        game=game.info.title,
        scenario=titles.get(record.setup.scenario, record.setup.scenario),
        stage=record.stage,
        deciding=tuple(seat for seat, chair in enumerate(record.chairs) if chair.prompt),
        result=record.result,
        seed_hash=record.seed_hash,
        seed=record.seed,
    )
    yield from seat_views(record)
    yield from clock_views(record)
    yield from motion_views(record)
