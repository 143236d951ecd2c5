"""The events of clocks, proposals and leaving."""

from dataclasses import dataclass
from typing import Any

from enfilade.engine.events import Aside
from enfilade.engine.state import Motion, State, T, Timer
from enfilade.engine.viewer import Viewer
from enfilade_protocol.narration import Narration, Remark


@dataclass(frozen=True, slots=True)
class Commanded(Aside):
    """A seat has sent a command, which the events after this one carry out."""

    seat: int
    command: str

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_command(self.seat, self.command)


@dataclass(frozen=True, slots=True)
class TimerSet(Aside):
    seat: int
    timer: Timer | None
    spent: int

    def reduce(self, state: State[T]) -> State[T]:
        deadlines = state.record.chairs[self.seat].deadlines
        if self.timer and state.step not in deadlines:
            recent = {step: at for step, at in deadlines.items() if step >= state.oldest_step}
            deadlines = {**recent, state.step: self.timer.deadline}
        return state.with_chair(self.seat, timer=self.timer, spent=self.spent, deadlines=deadlines)


@dataclass(frozen=True, slots=True)
class TimedOut(Aside):
    seat: int
    prompt: int

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, timed_out=self.prompt)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} runs out of time."
        return Remark(text=text, seat=self.seat, tone="warning")


@dataclass(frozen=True, slots=True)
class Reprieved(Aside):
    """A timer that ran out in an outage is dropped, and none of its time is charged."""

    seat: int

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, timer=None)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        text = f"The server was away, so {viewer.player(self.seat)}'s time starts again."
        return Remark(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class PauseSet(Aside):
    paused: bool

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_record(paused=self.paused)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text="The clocks are stopped." if self.paused else "The clocks run again.")


@dataclass(frozen=True, slots=True)
class CommentaryAllowed(Aside):
    def reduce(self, state: State[T]) -> State[T]:
        return state.with_record(commentary=True)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text="Commentators may see everything, after a delay.", tone="warning")


@dataclass(frozen=True, slots=True)
class Minded(Aside):
    """A bot minds a person's seat or, with no `bot`, gives it back."""

    seat: int
    bot: str | None

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, bot=self.bot, away=bool(self.bot), timed_out=None)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        player = viewer.player(self.seat)
        text = f"A bot plays for {player}." if self.bot else f"{player} is back."
        return Remark(text=text, seat=self.seat)


@dataclass(frozen=True, slots=True)
class Substituted(Aside):
    seat: int
    name: str
    was: str

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, name=self.name, bot=None, away=False, timed_out=None)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text=f"{self.name} takes over from {self.was}.", seat=self.seat)


@dataclass(frozen=True, slots=True)
class Resigned(Aside):
    seat: int

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, resigned=True)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text=f"{viewer.player(self.seat)} resigns.", seat=self.seat, tone="warning")


@dataclass(frozen=True, slots=True)
class Proposed(Aside):
    motion: Motion

    def reduce(self, state: State[T]) -> State[T]:
        motions = (*state.record.motions, self.motion)
        return state.with_record(motions=motions, proposed=self.motion.number)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.motion.seat)} proposes {self.motion.text}."
        return Remark(text=text, seat=self.motion.seat)


@dataclass(frozen=True, slots=True)
class Agreed(Aside):
    seat: int
    motion: int

    def reduce(self, state: State[T]) -> State[T]:
        motions = (
            each.agreed_by(self.seat) if each.number == self.motion else each
            for each in state.record.motions
        )
        return state.with_record(motions=tuple(motions))

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text=f"{viewer.player(self.seat)} agrees.", seat=self.seat)


@dataclass(frozen=True, slots=True)
class MotionClosed(Aside):
    """A proposal is carried, has lapsed, or is turned down in the words of `remark`."""

    motion: int
    remark: str = ""

    def tell(self, state: State[Any], viewer: Viewer) -> Narration | None:
        return Remark(text=self.remark) if self.remark else None

    def reduce(self, state: State[T]) -> State[T]:
        motions = (each for each in state.record.motions if each.number != self.motion)
        return state.with_record(motions=tuple(motions))
