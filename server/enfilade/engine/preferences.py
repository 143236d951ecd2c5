"""What a seat may settle beforehand, so as not to be asked. No other seat learns of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade_protocol.views import Leaning, PreferenceView


@dataclass(frozen=True)
class Preference:
    """`leanings` gives each value's label, and the first is the default.

    A step reads it with `Match.preference(seat, key)`. The key is at most 50 characters.
    """

    key: str
    group: str
    label: str
    leanings: Mapping[str, str]
    hint: str = ""
    piece: PieceId | None = None

    @property
    def id(self) -> str:
        return f"preference:{self.key}"

    def show(self, viewer: Viewer, value: str | None) -> PreferenceView:
        return PreferenceView(
            id=self.id,
            group=self.group,
            label=self.label,
            hint=self.hint,
            piece=self.piece and viewer.handle(self.piece),
            leanings=tuple(Leaning(id=key, label=label) for key, label in self.leanings.items()),
            value=value or next(iter(self.leanings)),
        )
