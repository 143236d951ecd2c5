"""The events that every match has, whatever its game."""

from bisect import bisect_left
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from enfilade.engine.dice import Dice
from enfilade.engine.events import Aside, Event
from enfilade.engine.state import Chair, Decision, Force, PieceId, Record, Setup, State, T
from enfilade.engine.viewer import Viewer
from enfilade_protocol.base import Audience, Modifier, Tone, Waiting
from enfilade_protocol.narration import Die, Heading, Narration, Remark, Roll, Verdict
from enfilade_protocol.prompts import Pick, Prompt
from enfilade_protocol.views import Result

_PLAIN: Verdict = "plain"
_STEP = attrgetter("step")


@dataclass(frozen=True, slots=True)
class Opened(Event):
    """The first event of every log. It commits the server to a seed."""

    setup: Setup
    seed_hash: str

    def first_state(self, table: T) -> State[T]:
        return State(table, Record(self.setup, self.seed_hash, (Chair(),) * self.setup.players))


@dataclass(frozen=True, slots=True)
class Seated(Aside):
    seat: int
    name: str
    bot: str | None
    force: Force

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.seat, name=self.name, bot=self.bot, force=self.force)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text=f"{self.name} takes seat {self.seat + 1}.", seat=self.seat)


@dataclass(frozen=True, slots=True)
class WaitingSet(Aside):
    seat: int
    command: str
    waiting: Waiting

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_command(self.seat, self.command, waiting=self.waiting)


@dataclass(frozen=True, slots=True)
class Preferred(Aside):
    seat: int
    command: str
    key: str
    value: str

    def reduce(self, state: State[T]) -> State[T]:
        preferences = {**state.record.chairs[self.seat].preferences, self.key: self.value}
        return state.with_command(self.seat, self.command, preferences=preferences)


@dataclass(frozen=True, slots=True)
class StepBegan(Event):
    rules: int

    def reduce(self, state: State[T]) -> State[T]:
        record, step = state.record, state.step + 1
        revocable = map(record.revocable, range(len(record.chairs)))
        needed = min([each[0].step for each in revocable if each], default=step)
        checkpoints = {**state.checkpoints, step: state.table}
        for older in range(state.oldest_step, needed):
            del checkpoints[older]
        return State(state.table, record, checkpoints, step)


@dataclass(frozen=True, slots=True)
class Rewound(Event):
    """The table goes back to where step `to` found it. The record, and so the dice, do not."""

    to: int
    reason: str

    def reduce(self, state: State[T]) -> State[T]:
        chairs = tuple(map(self._unasked, state.record.chairs))
        return replace(state.with_record(chairs=chairs), table=state.checkpoints[self.to])

    def _unasked(self, chair: Chair) -> Chair:
        standing = bisect_left(chair.decisions, self.to, key=_STEP)
        decided = chair.decided - len(chair.decisions[standing:])
        return replace(chair, prompt=None, decisions=chair.decisions[:standing], decided=decided)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Remark(text=self.reason, tone="warning")


@dataclass(frozen=True, slots=True)
class Asked(Event):
    prompt: Prompt

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_chair(self.prompt.seat, prompt=self.prompt, asked=self.prompt.id)


@dataclass(frozen=True, slots=True)
class Answered(Event):
    """Sealed: no audience hears of it, only of what the step then does."""

    seat: int
    command: str
    picks: tuple[Pick, ...]
    nonce: str

    def reduce(self, state: State[T]) -> State[T]:
        chair = state.record.chairs[self.seat]
        recent = chair.decisions[bisect_left(chair.decisions, state.oldest_step, key=_STEP) :]
        return state.with_command(
            self.seat,
            self.command,
            prompt=None,
            nonce=self.nonce,
            decided=chair.decided + 1,
            decisions=(*recent, Decision(state.step, state.record.public_frames)),
        )


@dataclass(frozen=True, slots=True)
class Checked(Event):
    """The step has looked for a reaction, whether or not anything could react."""

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_record(telling_step=state.step)


@dataclass(frozen=True, slots=True)
class Drawn(Event):
    """Fresh dice, before anything is made of them."""

    dice: Dice

    def reduce(self, state: State[T]) -> State[T]:
        used = self.dice.index + len(self.dice.faces)
        drawn = {**state.record.drawn, self.dice.stream: used}
        return state.with_record(drawn=drawn, telling_step=state.step)


@dataclass(frozen=True, slots=True)
class Redrawn(Event):
    """Dice of a rewound step, used again so that a change of rules is never a reroll."""

    dice: Dice

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_record(telling_step=state.step)


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """What drawn dice meant. Only its seat hears of a secret roll, or of `private_terms`."""

    text: str
    seat: int | None
    dice: Dice
    piece: PieceId | None = None
    verdicts: tuple[Verdict, ...] = ()
    terms: tuple[Modifier, ...] = ()
    goal: str = ""
    outcome: str = ""
    private_terms: bool = False
    cancelled_by: int | None = None
    """The opposing face that beat the cancelled dice."""

    def tell(self, state: State[Any], viewer: Viewer) -> Narration | None:
        if self.dice.stream != "public" and not viewer.knows(self.dice.stream):
            return None
        in_full = not self.private_terms or (self.seat is not None and viewer.knows(self.seat))
        verdicts = (in_full and self.verdicts) or (_PLAIN,) * len(self.dice.faces)
        beaten = {"cancelled": self.cancelled_by}
        return Roll(
            text=self.text,
            seat=self.seat,
            piece=self.piece and viewer.handle(self.piece),
            sides=self.dice.sides,
            dice=tuple(
                Die(face=face, verdict=verdict, cancelled_by=beaten.get(verdict))
                for face, verdict in zip(self.dice.faces, verdicts, strict=False)
            ),
            terms=self.terms if in_full else (),
            goal=self.goal if in_full else "",
            outcome=self.outcome if in_full else "",
            draw=self.dice.index,
        )


@dataclass(frozen=True, slots=True)
class Noted(Event):
    """Something that changes nothing but should be said, to all or `only_to` one seat."""

    text: str
    seat: int | None = None
    tone: Tone = "plain"
    only_to: int | None = None

    def tell(self, state: State[Any], viewer: Viewer) -> Narration | None:
        if self.only_to is not None and not viewer.knows(self.only_to):
            return None
        return Remark(text=self.text, seat=self.seat, tone=self.tone)


@dataclass(frozen=True, slots=True)
class Appeared(Event):
    """Pieces are seen for the first time, and take the next public numbers."""

    pieces: tuple[PieceId, ...]

    def reduce(self, state: State[T]) -> State[T]:
        known = state.record.public_numbers
        fresh = {piece: number for number, piece in enumerate(self.pieces, len(known) + 1)}
        return state.with_record(public_numbers={**known, **fresh}, telling_step=state.step)


@dataclass(frozen=True, slots=True)
class Ended(Event):
    result: Result

    def reduce(self, state: State[T]) -> State[T]:
        chairs = tuple(replace(chair, prompt=None) for chair in state.record.chairs)
        return state.with_record(result=self.result, chairs=chairs)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration:
        return Heading(text=self.result.verdict)


@dataclass(frozen=True, slots=True)
class Closed(Event):
    """Opens the seed, and states the hash of the match's summary."""

    seed: str
    summary_version: int
    summary_hash: str

    def reduce(self, state: State[T]) -> State[T]:
        return state.with_record(seed=self.seed)


@dataclass(frozen=True, slots=True)
class Shown(Aside):
    """The last event of every command: the audiences that it gave a frame."""

    audiences: tuple[Audience, ...]

    def reduce(self, state: State[T]) -> State[T]:
        shown = dict(state.record.frames_shown)
        for audience in self.audiences:
            shown[audience] = shown.get(audience, 0) + 1
        return state.with_record(frames_shown=shown)
