"""What a step is, and everything that it may do."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from enfilade.engine.asking import Ask, Option, Question
from enfilade.engine.dice import Dice
from enfilade.engine.events import Event
from enfilade.engine.journal import Journal
from enfilade.engine.match_events import Appeared, Checked, Ended
from enfilade.engine.state import Force, PieceId, Setup, T
from enfilade.engine.viewer import Viewer, in_public_order
from enfilade_protocol.base import Point, Waiting
from enfilade_protocol.prompts import Pick

R = TypeVar("R")

Step = Generator[Sequence[Ask[Any]], Mapping[int, list[Any]], R]
"""Part of the sequence of play that may wait for players. Call it with `yield from`."""


class Match(Generic[T]):
    """A step's only door to the world.

    A step must do the same whenever it is run on the same state, answers and dice: that is how it
    is resumed. So it keeps nothing outside its own locals, and never iterates over a set.
    """

    def __init__(self, journal: Journal[T]) -> None:
        self._journal = journal

    @property
    def table(self) -> T:
        return self._journal.state.table

    @property
    def setup(self) -> Setup:
        return self._journal.state.record.setup

    @property
    def seats(self) -> range:
        return range(self.setup.players)

    def player(self, seat: int) -> str:
        return self._journal.state.record.chairs[seat].name or ""

    def force(self, seat: int) -> Force:
        return self._journal.state.record.chairs[seat].force

    def emit(self, *events: Event) -> None:
        for event in events:
            self._journal.emit(self._among_stayers(event) if isinstance(event, Ended) else event)

    def roll(self, count: int, sides: int, *, secret_to: int | None = None) -> Dice:
        """Draws dice. Nobody sees them until a `Rolled` event says what they meant."""
        return self._journal.draw("public" if secret_to is None else secret_to, count, sides)

    def introduce(self, places: Mapping[PieceId, Point]) -> None:
        """Gives public ids, by position, to those of these pieces that have none yet.

        Call it before the event that first shows them to another seat.
        """
        known = self._journal.state.record.public_numbers
        if fresh := sorted(
            (piece for piece in places if piece not in known), key=places.__getitem__
        ):
            self.emit(Appeared(tuple(fresh)))

    def in_public_order(self, pieces: Iterable[PieceId]) -> list[PieceId]:
        """The order in which to treat pieces wherever another seat could notice the order."""
        return in_public_order(self._journal.state.record, pieces)

    def waiting(self, seat: int) -> Waiting:
        return self._journal.state.record.chairs[seat].waiting

    def window_opens(self, seat: int, *, visibly_able: bool) -> bool:
        """Whether the seat is asked to react. `visibly_able` must rest on public facts alone."""
        if self._journal.state.record.telling_step != self._journal.state.step:
            self.emit(Checked())
        waiting = self.waiting(seat)
        return waiting == "always" or (waiting == "when_possible" and visibly_able)

    def preference(self, seat: int, key: str) -> str | None:
        """What the seat has set a `Preference` to, if anything."""
        return self._journal.state.record.chairs[seat].preferences.get(key)

    def by_default(self, seat: int, option: Option[R]) -> R:
        """What the option declares with every parameter left at its default."""
        viewer = Viewer(self._journal.state.record, seat)
        return option.read(Pick(option=option.handle(viewer)), viewer)

    def choose(
        self, seat: int, title: str, options: Sequence[Option[R]], *, reaction: bool = False
    ) -> Step[R]:
        """Asks one seat one question."""
        (choice,) = yield from self.ask(Ask(seat, title, [Question(title, options)], reaction))
        return choice

    def ask(self, ask: Ask[R]) -> Step[list[R]]:
        """Asks one seat several questions."""
        answers = yield from self.ask_all([ask])
        return answers[ask.seat]

    def ask_all(self, asks: Sequence[Ask[R]]) -> Step[dict[int, list[R]]]:
        """Asks several seats at once. The answers stay sealed until all are in: by seat."""
        answers = (yield asks) if asks else {}
        return dict(sorted(answers.items()))

    def _among_stayers(self, ended: Ended) -> Ended:
        """A seat that has resigned does not win by what a bot did with its pieces."""
        chairs, result = self._journal.state.record.chairs, ended.result
        if not any(chairs[seat].resigned for seat in result.winners):
            return ended
        totals = {each.seat: each.total for each in result.scores if not chairs[each.seat].resigned}
        best = tuple(seat for seat, total in totals.items() if total == max(totals.values()))
        winners = tuple(seat for seat in result.winners if not chairs[seat].resigned) or best
        verdict = f"Best of those who stayed: {' and '.join(map(self.player, winners))}."
        return Ended(result.changed(winners=winners, verdict=verdict))


StepFunction = Callable[[Match[T]], Step[None] | None]
"""A whole step. One that asks nothing need not be a generator."""
