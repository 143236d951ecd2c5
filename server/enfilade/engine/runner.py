"""Runs steps from one prompt to the next, and takes up an open step from the log."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from enfilade.engine.asking import Ask
from enfilade.engine.errors import Divergence, Refusal
from enfilade.engine.events import Aside, Event
from enfilade.engine.game import Game
from enfilade.engine.journal import Journal
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import (
    Answered,
    Asked,
    Drawn,
    Redrawn,
    Rewound,
    StepBegan,
)
from enfilade.engine.state import Record, T
from enfilade.engine.viewer import Viewer

MOST_SILENT_STEPS = 1_000


class Runner(Generic[T]):
    """A waiting generator. It is only a cache: whatever it holds, the log can give again."""

    def __init__(self, game: Game[T], journal: Journal[T]) -> None:
        self.journal = journal
        self.asks: dict[int, Ask[Any]] = {}
        self.game = game
        self._step: Step[None] | None = None
        self._declarations: dict[int, list[Any]] = {}

    @property
    def record(self) -> Record:
        return self.journal.state.record

    @property
    def step(self) -> int:
        return self.journal.state.step

    def viewer(self, seat: int) -> Viewer:
        return Viewer(self.journal.state.record, seat)

    def start(self) -> None:
        """Runs steps until one asks something, or the match ends."""
        for _ in range(MOST_SILENT_STEPS):
            if self.asks or self.journal.state.record.stage != "playing":
                return
            self.journal.emit(StepBegan(self.game.rules_version))
            self._begin()
        raise RuntimeError(f"{MOST_SILENT_STEPS} steps have run, and none has asked anything.")

    def read(self, answer: Answered) -> list[Any]:
        """The answer's declarations. Changes nothing; raises `Refusal` if it is not legal."""
        return self.asks[answer.seat].read(answer.picks, self.viewer(answer.seat))

    def answer(self, answer: Answered, declarations: list[Any]) -> None:
        """Seals an answer; with the last one awaited, the step goes on."""
        self.journal.emit(answer)
        self._declarations[answer.seat] = declarations
        del self.asks[answer.seat]
        if not self.asks:
            self._send(self._declarations)
            self.start()

    def resume(self) -> None:
        """Runs the open step again, and checks it against the journal's recorded events."""
        recorded = self.journal.recorded
        self.journal.emit(recorded[0])
        self._begin()
        while recorded:
            match event := recorded[0]:
                case Answered() if (declarations := self._reread(event)) is not None:
                    self.answer(event, declarations)
                case Aside():
                    self.journal.emit(event)
                case _:
                    raise Divergence(f"The step cannot repeat the log's {type(event).__name__}.")
        if self.journal.take() or not self.asks:
            raise Divergence("The step goes on past the end of the log.")

    def rewind(self, step: int, reason: str, changes: Sequence[Event] = ()) -> None:
        """Plays on from where a step found the table, once any changes are made to it."""
        for event in (Rewound(step, reason), *changes):
            self.journal.emit(event)
        self.asks = {}
        self.start()

    def play_again(self, events: Sequence[Event]) -> None:
        """Rewinds the open step, and reuses its answers and dice as far as they still fit."""
        journal, step = self.journal, self.step
        journal.spare.extend(event.dice for event in events if isinstance(event, Drawn | Redrawn))
        self.rewind(step, "The rules were corrected, so this step is played again.")
        for answer in (event for event in events if isinstance(event, Answered)):
            if self.step != step + 1 or (declarations := self._reread(answer)) is None:
                break
            self.answer(answer, declarations)
        journal.spare.clear()

    def _reread(self, answer: Answered) -> list[Any] | None:
        try:
            return self.read(answer) if answer.seat in self.asks else None
        except Refusal:
            return None

    def _begin(self) -> None:
        self._step = self.game.next_step(self.journal.state.table)(Match(self.journal))
        self._send(None)

    def _send(self, declarations: Mapping[int, list[Any]] | None) -> None:
        if self._step is None:
            return
        try:
            asks = next(self._step) if declarations is None else self._step.send(declarations)
        except StopIteration:
            self._step = None
            return
        self._declarations = {}
        self.asks = {ask.seat: ask for ask in sorted(asks, key=lambda ask: ask.seat)}
        if len(self.asks) < len(asks):
            raise ValueError("A seat can have only one prompt at a time.")
        for seat, ask in self.asks.items():
            prompt_id = self.journal.state.record.chairs[seat].asked + 1
            self.journal.emit(Asked(ask.show(prompt_id, self.viewer(seat))))
