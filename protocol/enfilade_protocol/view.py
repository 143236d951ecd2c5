"""One audience's picture of a match, kept up to date from snapshots and frames."""

from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import asdict
from pydantic import TypeAdapter

from enfilade_protocol.messages import Frame, Snapshot
from enfilade_protocol.prompts import Prompt
from enfilade_protocol.views import Entity, MatchView

E = TypeVar("E", bound=Entity)

_ENTITY: TypeAdapter[Entity] = TypeAdapter(Entity)


@dataclass
class View:
    n: int = 0
    entities: dict[str, Entity] = field(default_factory=dict)
    prompt: Prompt | None = None

    @classmethod
    def of(cls, snapshot: Snapshot) -> "View":
        return cls(snapshot.n, {entity.id: entity for entity in snapshot.entities}, snapshot.prompt)

    def apply(self, frame: Frame) -> None:
        if frame.n != self.n + 1:
            raise ValueError(f"Frame {frame.n} does not follow frame {self.n}.")
        for key in frame.patch.remove:
            del self.entities[key]
        for key, fields in frame.patch.amend.items():
            self.entities[key] = _ENTITY.validate_python(asdict(self.entities[key]) | fields)
        self.entities.update((entity.id, entity) for entity in frame.patch.add)
        self.n, self.prompt = frame.n, frame.prompt

    def every(self, kind: type[E]) -> list[E]:
        """The entities of one kind, in order of id."""
        found = [entity for entity in self.entities.values() if isinstance(entity, kind)]
        return sorted(found, key=lambda entity: entity.id)

    @property
    def match(self) -> MatchView:
        return self.every(MatchView)[0]
