"""The one filter on everything outbound: from states and events to each audience's frames.

Whatever is shown is built for the spectators first, and again only for the seats that the building
asked about. So what is public is built once, however many audiences there are.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from enfilade.engine.events import Moment
from enfilade.engine.game import Game
from enfilade.engine.match_view import match_parts
from enfilade.engine.state import Record, State
from enfilade.engine.viewer import Part, Viewer
from enfilade_protocol.base import Audience
from enfilade_protocol.messages import Frame, Patch, Snapshot
from enfilade_protocol.narration import Narration
from enfilade_protocol.views import Entity

PROJECTION_VERSION = 1
"""Raised whenever the same log would give other frames, so that clients start afresh."""

Audiences = tuple[Audience, ...]
"""Any one audience, or some seats and then the spectators."""


class _Built(NamedTuple):
    """It keeps its `part` alive, so that the `id` of each source stays that source's."""

    part: Part
    common: list[Entity]
    own: dict[Audience | None, list[Entity]]


@dataclass(frozen=True, slots=True)
class Projection:
    """What some audiences have been shown so far. `counts` holds the number of each last frame."""

    game: Game[Any]
    counts: Mapping[Audience, int]
    record: Record | None
    built: dict[tuple[int, ...], _Built]

    @classmethod
    def blank(cls, game: Game[Any], audiences: Audiences) -> "Projection":
        return cls(game, dict.fromkeys(audiences, 0), None, {})

    @classmethod
    def at(cls, game: Game[Any], audiences: Audiences, state: State[Any]) -> "Projection":
        """As it is once the frames that led to a state have been shown."""
        counts = {each: state.record.frames_shown.get(each, 0) for each in audiences}
        built, _ = cls.blank(game, audiences)._build(state)
        return cls(game, counts, state.record, built)

    def after(self, moments: Sequence[Moment]) -> tuple["Projection", dict[Audience, Frame]]:
        """The views after one command, and a frame for each audience that notices anything."""
        state = moments[-1].state
        record, counts, frames = state.record, dict(self.counts), {}
        built, fresh = self._build(state)
        gone = [self.built[key] for key in self.built.keys() - built.keys()]
        told = tell(moments, tuple(counts))
        apart = {seat for each in (*gone, *fresh) for seat in each.own}
        common = _patch(_seen(gone, None), _seen(fresh, None))
        for audience, events in told.items():
            patch = common
            if audience in apart:
                patch = _patch(_seen(gone, audience), _seen(fresh, audience))
            prompt = record.prompt_for(audience)
            asked_anew = prompt is not (self.record and self.record.prompt_for(audience))
            if events or asked_anew or patch.add or patch.amend or patch.remove:
                n = counts[audience] = counts[audience] + 1
                frames[audience] = Frame(n=n, events=events, patch=patch, prompt=prompt)
        return Projection(self.game, counts, record, built), frames

    def snapshot(self, audience: Audience) -> Snapshot:
        """The audience's whole view, without the story."""
        entities = sorted(_seen(self.built.values(), audience).values(), key=attrgetter("id"))
        prompt = self.record and self.record.prompt_for(audience)
        return Snapshot(n=self.counts[audience], events=(), entities=entities, prompt=prompt)

    def _build(self, state: State[Any]) -> tuple[dict[tuple[int, ...], _Built], list[_Built]]:
        """Every part of the state's view, and those of them that are new."""
        *seats, last = self.counts
        record, earlier, built, fresh = state.record, self.built, {}, []
        for part in (*match_parts(self.game, state), *self.game.view(state.table)):
            key = tuple(map(id, part))
            if not (each := earlier.get(key)):
                build, *sources = part
                viewer = Viewer(record, last)
                each = _Built(part, list(build(viewer, *sources)), {})
                for seat in viewer.asked.intersection(seats):
                    each.own[seat] = list(build(Viewer(record, seat), *sources))
                fresh.append(each)
            built[key] = each
        return built, fresh


def tell(moments: Iterable[Moment], audiences: Audiences) -> dict[Audience, list[Narration]]:
    """What each audience hears of the moments."""
    told: dict[Audience, list[Narration]] = {audience: [] for audience in audiences}
    for event, state in moments:
        viewer = Viewer(state.record, audiences[-1])
        common = event.tell(state, viewer)
        if common is None and not viewer.asked:
            continue
        for audience, story in told.items():
            heard = common
            if audience in viewer.asked and audience != audiences[-1]:
                heard = event.tell(state, Viewer(state.record, audience))
            if heard is not None:
                story.append(heard)
    return told


def _seen(built: Iterable[_Built], audience: Audience | None) -> dict[str, Entity]:
    return {entity.id: entity for _, common, own in built for entity in own.get(audience, common)}


def _patch(before: dict[str, Entity], after: dict[str, Entity]) -> Patch:
    add, amend = [], {}
    for key in sorted(after):
        new, old = after[key], before.pop(key, None)
        if old is None or old.kind != new.kind:
            add.append(new)
        elif old is not new:
            was = vars(old)
            if fields := {name: now for name, now in vars(new).items() if now != was[name]}:
                amend[key] = fields
    return Patch(add=add, amend=amend, remove=sorted(before))
