"""Judges one match's commands. Each gives a commit, which counts once it is confirmed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from enfilade.engine.asking import Ask
from enfilade.engine.conduct import leaving, motions
from enfilade.engine.conduct.clocks import keep_time, unix_ms
from enfilade.engine.conduct.commands import conduct, require_allowance
from enfilade.engine.conduct.events import Substituted
from enfilade.engine.dice import DiceSource, hash_seed, seeded_dice
from enfilade.engine.errors import Divergence, NewerRules, Refusal
from enfilade.engine.events import Event
from enfilade.engine.game import SUMMARY_VERSION, Game
from enfilade.engine.head import Head
from enfilade.engine.history import History, fold
from enfilade.engine.journal import Journal
from enfilade.engine.match_events import (
    Answered,
    Closed,
    Opened,
    Preferred,
    Seated,
    Shown,
    StepBegan,
    WaitingSet,
)
from enfilade.engine.projection import Projection
from enfilade.engine.runner import Runner
from enfilade.engine.state import Force, Setup, State, T
from enfilade.engine.viewer import Viewer
from enfilade_protocol.base import Audience, Point
from enfilade_protocol.conduct import Correction
from enfilade_protocol.logfile import Entry
from enfilade_protocol.messages import Answer, Command, Frame, Prefer, SetWaiting, Snapshot
from enfilade_protocol.prompts import Option, Pick, Preview, Prompt, Route
from enfilade_protocol.sight import Sight, Survey


class Commit(NamedTuple, Generic[T]):
    """One command's outcome. Store `row` as number `seq`, confirm, and only then send `frames`."""

    seq: int
    row: bytes
    frames: dict[Audience, Frame]
    head: Head[T]
    projection: Projection


class Referee(Generic[T]):
    """Everything that it shows comes from the last confirmed commit.

    A commit that is never confirmed leaves no trace, and neither does a step that raises.
    """

    def __init__(self, game: Game[T], seed: str, head: Head[T], dice: DiceSource | None) -> None:
        self.game = game
        self.now: Callable[[], int] = unix_ms
        self._seed = seed
        self._dice = dice or seeded_dice(seed)
        self._head = head
        self._runner: Runner[T] | None = None
        self._projection: Projection | None = None

    @classmethod
    def open(
        cls,
        game: Game[T],
        setup: Setup,
        seed: str,
        dice: DiceSource | None = None,
        position: Iterable[Event] = (),
    ) -> tuple["Referee[T]", Commit[T]]:
        """A match with empty seats, and its first commit. A fork starts from a `position`."""
        opened = Opened(game.complete(setup), hash_seed(seed))
        referee = cls(game, seed, Head(opened.first_state(game.empty_table)), dice)
        referee._projection = Projection.blank(game, referee.state.record.audiences)
        runner = referee._current_runner()
        for event in (opened, *position):
            runner.journal.emit(event)
        return referee, referee._commit(runner)

    @classmethod
    def load(cls, history: History, seed: str, dice: DiceSource | None = None) -> "Referee[Any]":
        return Referee(history.game, seed, history.head, dice)

    @property
    def state(self) -> State[T]:
        return self._head.state

    @property
    def next_seq(self) -> int:
        return self._head.seq

    def snapshot(self, audience: Audience) -> Snapshot:
        """The view of a seat or of the spectators, without the story."""
        return self._shown().snapshot(audience)

    def seat(self, seat: int, name: str, force: Force, bot: str | None = None) -> Commit[T]:
        """Fills an empty seat. With the last one, play begins."""
        record = self.state.record
        if record.called_off:
            raise Refusal("The match was called off.", "stale")
        if seat >= len(record.chairs) or record.chairs[seat].name is not None:
            raise Refusal(f"Seat {seat + 1} is not free.")
        self.game.check_force(record.setup, force)
        runner = self._current_runner()
        runner.journal.emit(Seated(seat, name, bot, force))
        runner.start()
        return self._commit(runner)

    def judge(self, seat: int, command: Command) -> Commit[T] | None:
        """The command's commit, or None if it is in the log already. Raises `Refusal`."""
        if command.id in self.state.record.chairs[seat].commands:
            return None
        if self.state.record.stage == "over":
            raise Refusal("The match is over.", "stale")
        require_allowance(self.state.record.chairs[seat], command)
        now, runner = self.now(), self._current_runner()
        match command:
            case SetWaiting():
                runner.journal.emit(WaitingSet(seat, command.id, command.waiting))
            case Prefer():
                runner.journal.emit(self._preferred(seat, command))
            case Answer():
                self._open_ask(seat, command.prompt)
                answer = Answered(seat, command.id, command.picks, command.nonce)
                runner.answer(answer, runner.read(answer))
            case _:
                conduct(runner, seat, command, now)
        return self._commit(runner, now)

    def time_out(self, seat: int, prompt: int, serving_since: int = 0) -> Commit[T]:
        """Raises `Refusal`: stale if that clock has stopped, and try again if it has time left."""
        now, runner = self.now(), self._playing_runner()
        leaving.time_out(runner, seat, prompt, now, serving_since)
        return self._commit(runner, now)

    def substitute(self, seat: int, name: str) -> Commit[T]:
        """Gives a seat, as it stands, to another person."""
        runner = self._playing_runner()
        chairs = runner.record.chairs
        if seat >= len(chairs) or chairs[seat].resigned:
            raise Refusal(f"Seat {seat + 1} is not in play.")
        runner.journal.emit(Substituted(seat, name, chairs[seat].name or ""))
        return self._commit(runner)

    def correct(self, correction: Correction) -> Commit[T]:
        """A correction by a referee, who names the piece as spectators know it."""
        runner = self._playing_runner()
        motions.correct(runner, "spectator", correction, "the referee")
        return self._commit(runner)

    def call_off(self, organiser: str) -> Commit[T]:
        """Ends a match that still has an empty seat."""
        if self.state.record.stage != "seating":
            raise Refusal("Only a match that has not begun can be called off.", "stale")
        runner = self._current_runner()
        leaving.call_off(runner, organiser)
        return self._commit(runner)

    def options(
        self, seat: int, prompt: int, question: int, piece: str | None
    ) -> tuple[Option, ...]:
        """The options of one of a question's folded pieces, or of them all."""
        viewer = Viewer(self.state.record, seat)
        return self._open_ask(seat, prompt).question(question).unfold(piece, viewer)

    def whole(self, prompt: Prompt) -> Prompt:
        """An open prompt with nothing left folded."""
        return prompt.unfolded(
            {n: self.options(prompt.seat, prompt.id, n, None) for n in prompt.folded}
        )

    def preview(self, seat: int, prompt: int, question: int, pick: Pick) -> Preview:
        return self._open_ask(seat, prompt).preview(question, pick, Viewer(self.state.record, seat))

    def route(
        self,
        seat: int,
        prompt: int,
        question: int,
        option: str,
        parameter: str,
        waypoints: Sequence[Point],
    ) -> Route:
        ask, viewer = self._open_ask(seat, prompt), Viewer(self.state.record, seat)
        return ask.question(question).option(option, viewer).route(parameter, waypoints)

    def survey(self, seat: int, survey: Survey) -> Sight:
        if self.game.survey is None:
            raise Refusal("This game has no sight tool.")
        return self.game.survey(self.state.table, Viewer(self.state.record, seat), survey)

    def resume(self) -> Commit[T] | None:
        """Takes up the open step, and gives a commit if newer rules must play it again.

        Raises `Divergence` if the rules that wrote the step cannot repeat it, and `NewerRules`
        if those rules are later than ours.
        """
        try:
            self._current_runner()
        except Divergence:
            if self._step_rules() == self.game.rules_version:
                raise
            runner = self._runner = Runner(self.game, Journal(self.state, self._dice))
            runner.play_again(self._head.step_events)
            return self._commit(runner)
        return None

    def confirm(self, commit: Commit[T]) -> None:
        """The commit is durable: it becomes what everyone sees."""
        if commit.seq != self._head.seq:
            raise ValueError(f"Commit {commit.seq} does not follow commit {self._head.seq - 1}.")
        self._head, self._projection = commit.head, commit.projection

    def follow(self, entries: Sequence[Entry]) -> dict[Audience, Frame]:
        """Takes in the next row, which someone else wrote, and gives its frames."""
        if entries[0].seq != self._head.seq:
            raise ValueError(f"Row {entries[0].seq} does not follow row {self._head.seq - 1}.")
        moments = list(fold(self.game, self.state, entries))
        projection, frames = self._shown().after(moments)
        self._head, self._projection = self._head.read(moments, entries[-1]), projection
        return frames

    def _preferred(self, seat: int, command: Prefer) -> Preferred:
        for preference in self.game.preferences(self.state.table, seat):
            if preference.id == command.preference and command.value in preference.leanings:
                return Preferred(seat, command.id, preference.key, command.value)
        raise Refusal("You have no such preference, or it has no such value.")

    def _open_ask(self, seat: int, prompt_id: int) -> Ask[Any]:
        chair = self.state.record.chairs[seat]
        if chair.prompt is None or chair.prompt.id != prompt_id:
            if 0 < prompt_id <= chair.asked:
                raise Refusal("That decision has already been made.", "stale")
            raise Refusal("That decision is not yours to make just now.", "stale")
        return self._current_runner().asks[seat]

    def _step_rules(self) -> int:
        began = self._head.step_events[0]
        assert isinstance(began, StepBegan)
        return began.rules

    def _playing_runner(self) -> Runner[T]:
        if self.state.record.stage != "playing":
            raise Refusal("The match is not being played.", "stale")
        return self._current_runner()

    def _current_runner(self) -> Runner[T]:
        """The runner at the confirmed state, rebuilt from the log if it has run ahead or broken."""
        head = self._head
        if self._runner is None or self._runner.journal.state is not head.state:
            if head.before_step is None or head.state.record.stage == "over":
                runner = Runner(self.game, Journal(head.state, self._dice))
            elif self._step_rules() > self.game.rules_version:
                raise NewerRules("This match is being played under later rules than this server's.")
            else:
                runner = Runner(self.game, Journal(head.before_step, self._dice, head.step_events))
                runner.resume()
                runner.journal.state = head.state
            self._runner = runner
        return self._runner

    def _shown(self) -> Projection:
        if self._projection is None:
            self._projection = Projection.at(self.game, self.state.record.audiences, self.state)
        return self._projection

    def _commit(self, runner: Runner[T], now: int | None = None) -> Commit[T]:
        """An answer's `now` is from before it was judged, lest clocks tell how long that took."""
        journal = runner.journal
        motions.settle_motions(runner)
        for event in keep_time(runner.record, self.now() if now is None else now):
            journal.emit(event)
        if journal.state.record.stage == "over":
            journal.emit(Closed(self._seed, SUMMARY_VERSION, self.game.summary_hash(journal.state)))
        moments = journal.take()
        projection, frames = self._shown().after(moments)
        journal.emit(Shown(tuple(frames)))
        head, row = self._head.write(moments + journal.take())
        return Commit(self._head.seq, row, frames, head, projection)
