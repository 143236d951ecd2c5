"""The one filter on everything outbound: from states and events to each audience's frames.

Whatever is shown is built for the spectators first, and again only for the seats that the building
asked about. So what is public is built once, however many audiences there are.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count, starmap, zip_longest
from operator import attrgetter, ne
from typing import Any

from msgspec.structs import asdict, astuple

from enfilade.engine.events import Moment
from enfilade.engine.game import Game
from enfilade.engine.match_view import match_parts
from enfilade.engine.state import Frozen, Record, State
from enfilade.engine.viewer import Part, Viewer
from enfilade_protocol.base import Audience
from enfilade_protocol.messages import Frame, Patch, Snapshot
from enfilade_protocol.narration import Narration
from enfilade_protocol.views import Entity

PROJECTION_VERSION = 1
"""Raised whenever the same log would give other frames, so that clients start afresh."""

Audiences = tuple[Audience, ...]
"""Any one audience, or some seats and then the spectators."""


class _Built(Frozen, frozen=True):
    """A part's entities as most see them, and for the seats that may see them otherwise."""

    common: list[Entity]
    own: dict[Audience | None, list[Entity]]


class Projection(Frozen, frozen=True):
    """What some audiences have been shown so far. `counts` holds the number of each last frame.

    A part is not `built` until it changes or a snapshot is taken: a client that resumes on another
    node needs neither.
    """

    game: Game[Any]
    counts: Mapping[Audience, int]
    record: Record | None
    parts: list[Part]
    built: list[_Built | None]

    @classmethod
    def blank(cls, game: Game[Any], audiences: Audiences) -> "Projection":
        return cls(game, dict.fromkeys(audiences, 0), None, [], [])

    @classmethod
    def at(cls, game: Game[Any], audiences: Audiences, state: State[Any]) -> "Projection":
        """As it is once the frames that led to a state have been shown."""
        counts = {each: state.record.frames_shown.get(each, 0) for each in audiences}
        parts = _parts(game, state)
        return cls(game, counts, state.record, parts, [None] * len(parts))

    def after(self, moments: Sequence[Moment]) -> tuple["Projection", dict[Audience, Frame]]:
        """The views after one command, and a frame for each audience that notices anything."""
        state = moments[-1].state
        record, counts, frames = state.record, dict(self.counts), {}
        parts = _parts(self.game, state)
        built, gone, fresh = self._rebuild(parts, record)
        apart = {seat for each in gone + fresh for seat in each.own}
        common = _patch(gone, fresh, None)
        for audience, events in tell(moments, tuple(counts)).items():
            patch = _patch(gone, fresh, audience) if audience in apart else common
            prompt = record.prompt_for(audience)
            asked_anew = prompt is not (self.record and self.record.prompt_for(audience))
            if events or asked_anew or patch.add or patch.amend or patch.remove:
                n = counts[audience] = counts[audience] + 1
                frames[audience] = Frame(n=n, events=tuple(events), patch=patch, prompt=prompt)
        return Projection(self.game, counts, record, parts, built), frames

    def snapshot(self, audience: Audience) -> Snapshot:
        """The audience's whole view, without the story."""
        entities = tuple(sorted(_seen(self._all_built(), audience).values(), key=attrgetter("id")))
        prompt = self.record.prompt_for(audience) if self.record else None
        return Snapshot(n=self.counts[audience], events=(), entities=entities, prompt=prompt)

    def _rebuild(
        self, parts: list[Part], record: Record
    ) -> tuple[list[_Built | None], list[_Built], list[_Built]]:
        """All that the parts give, what is gone, and what is new. Most are as and where they were.

        One that has only moved in the list is known by having the very same sources. Any may have
        asked its viewer for a player's name.
        """
        if self.record is None or self.record.names != record.names:
            fresh = [_build(part, record, tuple(self.counts)) for part in parts]
            return [*fresh], self._all_built(), fresh
        changed = list(compress(count(), starmap(ne, zip_longest(self.parts, parts))))
        gone = {_identity(self.parts[n]): self._built(n) for n in changed if n < len(self.parts)}
        built, fresh = self.built[: len(parts)], []
        for n in changed:
            if n < len(parts):
                if not (each := gone.pop(_identity(parts[n]), None)):
                    each = _build(parts[n], record, tuple(self.counts))
                    fresh.append(each)
                built[n : n + 1] = [each]
        return built, list(gone.values()), fresh

    def _built(self, n: int) -> _Built:
        assert self.record is not None
        built = self.built[n] = self.built[n] or _build(self.parts[n], self.record, (*self.counts,))
        return built

    def _all_built(self) -> list[_Built]:
        return [self._built(n) for n in range(len(self.parts))]


def _parts(game: Game[Any], state: State[Any]) -> list[Part]:
    return [*match_parts(game, state), *game.view(state.table)]


def _identity(part: Part) -> tuple[int, ...]:
    return tuple(map(id, part))


def _build(part: Part, record: Record, audiences: Audiences) -> _Built:
    build, sources, viewer = part[0], part[1:], Viewer(record, audiences[-1])
    built = _Built(list(build(viewer, *sources)), {})
    for seat in viewer.asked.intersection(audiences[:-1]):
        built.own[seat] = list(build(Viewer(record, seat), *sources))
    return built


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


def _seen(built: list[_Built], audience: Audience | None) -> dict[str, Entity]:
    return {entity.id: entity for each in built for entity in each.own.get(audience, each.common)}


def _patch(gone: list[_Built], fresh: list[_Built], audience: Audience | None) -> Patch:
    before, add, amend = _seen(gone, audience), [], {}
    for key, new in sorted(_seen(fresh, audience).items()):
        old = before.pop(key, None)
        if old is None or old.kind != new.kind:
            add.append(new)
        elif old is not new:
            now = asdict(new)
            if fields := dict(compress(now.items(), map(ne, now.values(), astuple(old)))):
                amend[key] = fields
    return Patch(add=tuple(add), amend=amend, remove=tuple(sorted(before)))
