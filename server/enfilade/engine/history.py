"""Reading a log: the fold, and the frames and the story that follow from it. It runs no rule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from msgspec import Struct, json, structs

from enfilade.engine.errors import Refusal
from enfilade.engine.events import EventCodec, Moment
from enfilade.engine.game import Game, GameFinder
from enfilade.engine.head import Head
from enfilade.engine.match_events import Asked, Opened, StepBegan
from enfilade.engine.projection import Projection, tell
from enfilade.engine.state import State
from enfilade_protocol.base import Audience
from enfilade_protocol.logfile import AnyEntry, Entry, LogError, Skimmed, skim_row
from enfilade_protocol.messages import Frame
from enfilade_protocol.narration import Narration

_OPENING = EventCodec([Opened])


@contextmanager
def blaming(entry: AnyEntry) -> Iterator[None]:
    """A log is anyone's file, and events that are well formed can still contradict each other."""
    try:
        yield
    except Exception as error:
        raise _misfit(entry) from error


def _misfit(entry: AnyEntry) -> LogError:
    return LogError(f"Event {entry.n} ({entry.type}) does not fit the match.")


def fold(game: Game[Any], state: State[Any], entries: Iterable[AnyEntry]) -> Iterator[Moment]:
    """Each entry's event, with the state that it leads to."""
    for entry in entries:
        event = game.codec.load(entry)
        try:
            state = event.reduce(state)
        except Exception as error:
            raise _misfit(entry) from error
        yield Moment(event, state)


class _Gist(Struct):
    """A prompt, less its questions."""

    id: int
    seat: int
    title: str
    reaction: bool


_ASKED = json.Decoder(dict[str, _Gist])


def abridged(rows: Iterable[bytes]) -> list[AnyEntry]:
    """Without the questions of finished steps: most of a log, which only a replay needs."""
    entries = skim_row(b"".join(rows))
    last_step = next((each.n for each in reversed(entries) if each.type == StepBegan.__name__), 0)
    return [
        _unquestioned(each)
        if each.type == Asked.__name__ and each.v == Asked.VERSION and each.n < last_step
        else each
        for each in entries
    ]


def _unquestioned(asked: Skimmed) -> Entry:
    with blaming(asked):
        gist = structs.asdict(_ASKED.decode(asked.data)["prompt"])
    data = {"prompt": gist | {"questions": ()}}
    return Entry(n=asked.n, seq=asked.seq, type=asked.type, v=asked.v, data=data, hash=asked.hash)


class History:
    """A match as its log has it, finished or not."""

    def __init__(self, find_game: GameFinder, entries: Sequence[AnyEntry]) -> None:
        if not entries or entries[0].type != Opened.__name__:
            raise LogError("Event 0 must open the match.")
        opened = _OPENING.load(entries[0])
        assert isinstance(opened, Opened)
        try:
            self.game = find_game(opened.setup.game)
        except Refusal as refusal:
            raise LogError(f"Event 0 cannot be played here. {refusal.reason}") from None
        self.entries = entries
        self.moments = list(fold(self.game, opened.first_state(self.game.empty_table), entries))

    @property
    def state(self) -> State[Any]:
        return self.moments[-1].state

    @property
    def head(self) -> Head[Any]:
        return Head(self.moments[0].state).read(self.moments, self.entries[-1])

    def commands(self) -> Iterator[list[Moment]]:
        """The moments, grouped by the command that wrote them."""
        pairs = zip(self.entries, self.moments, strict=True)
        for _, group in groupby(pairs, key=lambda pair: pair[0].seq):
            yield [moment for _, moment in group]

    def frames(self, audience: Audience) -> Iterator[Frame]:
        """A replay: the very frames that the audience was sent, or would have been."""
        if isinstance(audience, int) and audience >= (players := len(self.state.record.chairs)):
            raise Refusal(f"The match has seats 0 to {players - 1}.", "not_found")
        projection = Projection.blank(self.game, (audience,))
        n = 0
        for moments in self.commands():
            with blaming(self.entries[n]):
                projection, frames = projection.after(moments)
            n += len(moments)
            yield from frames.values()

    def story(self, audience: Audience) -> tuple[Narration, ...]:
        return tuple(tell(self.moments, (audience,))[audience])


def parse_audience(text: str) -> Audience:
    """Reads "all", "spectator" or "seat:N"."""
    match text.strip().lower().split(":"):
        case ["all"]:
            return "all"
        case ["spectator"]:
            return "spectator"
        case ["seat", "0" | "1" | "2" | "3" | "4" | "5" as seat]:
            return int(seat)
    raise Refusal("The audience must be all, spectator, or seat:0 to seat:5.", "malformed")
