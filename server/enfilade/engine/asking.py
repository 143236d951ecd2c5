"""How a step asks: options that turn a player's values into the step's own declarations."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Generic, TypeVar

from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Parameter, Path, Values, slug
from enfilade.engine.state import Frozen, PieceId
from enfilade.engine.viewer import Viewer
from enfilade_protocol import prompts as wire
from enfilade_protocol.base import Point

R_co = TypeVar("R_co", covariant=True)
R = TypeVar("R")


class Option(Frozen, Generic[R_co], frozen=True):
    """Something that a seat may do.

    `declare` serves preview and validation alike: it gives the declaration or raises `Refusal`.
    It and `preview` change nothing, and use only what the seat knows. The `id` and `piece`
    together are unique in their question. A preview names pieces by their private ids.
    """

    id: str
    label: str
    intent: wire.Intent
    declare: Callable[[Values], R_co]
    parameters: Sequence[Parameter[Any]] = ()
    piece: PieceId | None = None
    hint: str = ""
    barred: str | None = None
    preview: Callable[[Any], wire.Preview] | None = None

    def handle(self, viewer: Viewer) -> str:
        return f"{slug(self.id)}:{viewer.handle(self.piece)}" if self.piece else slug(self.id)

    def show(self, viewer: Viewer) -> wire.Option:
        return wire.Option(
            id=self.handle(viewer),
            label=self.label,
            intent=self.intent,
            hint=self.hint,
            piece=self.piece and viewer.handle(self.piece),
            parameters=tuple(parameter.show(viewer) for parameter in self.parameters),
            barred=self.barred,
        )

    def read(self, pick: wire.Pick, viewer: Viewer) -> R_co:
        if self.barred:
            raise Refusal(self.barred)
        if unknown := pick.values.keys() - {parameter.name for parameter in self.parameters}:
            raise Refusal(f"{self.label} has no parameter {min(unknown)!r}.", "malformed")
        values = {}
        for parameter in self.parameters:
            given = pick.values.get(parameter.name)
            value = parameter.show(viewer).default if given is None else given
            values[parameter] = parameter.read(value, viewer)
        return self.declare(Values(values))

    def route(self, parameter: str, waypoints: Sequence[Point]) -> wire.Route:
        for each in self.parameters:
            if each.name == parameter and isinstance(each, Path):
                return each.find(waypoints)
        raise Refusal(f"{self.label} has no path called {parameter!r}.", "malformed")


def plain_option(
    label: str, intent: wire.Intent, result: R, *, piece: PieceId | None = None, hint: str = ""
) -> Option[R]:
    """An option with no parameters, whose id is its label."""
    return Option(label, label, intent, lambda _: result, piece=piece, hint=hint)


def barred_option(
    label: str, intent: wire.Intent, reason: str, *, piece: PieceId | None = None
) -> Option[Any]:
    """An option that is listed only to say why it cannot be taken."""
    return Option(label, label, intent, lambda _: None, piece=piece, barred=reason)


@dataclass(frozen=True)
class Question(Generic[R_co]):
    """One decision. With no `default`, that is its first option that passes, or is open.

    Where only one of many pieces will act, give each one's options as `folded`: they are worked
    out when the player asks for them, or picks one. Each must be tagged with its piece. For a
    pick, `shortlist(piece, id)` may give just those that are likely to have that id, as a slug.
    """

    label: str
    options: Sequence[Option[R_co]]
    piece: PieceId | None = None
    default: Option[R_co] | None = None
    folded: Mapping[PieceId, Callable[[], Sequence[Option[R_co]]]] = field(default_factory=dict)
    shortlist: Callable[[PieceId, str], Iterable[Option[R_co]]] | None = None
    _unfolded: dict[PieceId, Sequence[Option[R_co]]] = field(default_factory=dict, init=False)
    _last_read: list[tuple[wire.Pick, R_co]] = field(default_factory=list, init=False)

    def show(self, viewer: Viewer) -> wire.Question:
        options = tuple(option.show(viewer) for option in self.options)
        open_options = [option for option in options if not option.barred]
        if not open_options or len({option.id for option in options}) < len(options):
            raise ValueError(f"{self.label!r} needs an open option, and distinct option ids.")
        default = next((each for each in open_options if each.intent == "pass"), open_options[0])
        chosen = self.default.handle(viewer) if self.default else default.id
        piece = self.piece and viewer.handle(self.piece)
        folded = tuple(map(viewer.handle, self.folded))
        return wire.Question(
            label=self.label, piece=piece, options=options, default=chosen, folded=folded
        )

    def unfold(self, piece: str | None, viewer: Viewer) -> tuple[wire.Option, ...]:
        """The options of the folded piece with this handle, or of them all."""
        if piece is not None and piece not in map(viewer.handle, self.folded):
            raise Refusal(f"{self.label}: that piece has no further options.")
        return tuple(option.show(viewer) for option in self._folded_options(piece, viewer))

    def option(self, handle: str, viewer: Viewer) -> Option[R_co]:
        wanted, _, piece = handle.partition(":")
        for option in chain(self.options, self._folded_options(piece, viewer, wanted)):
            if slug(option.id) == wanted and option.handle(viewer) == handle:
                return option
        raise Refusal(f"{self.label}: that is not one of the options.")

    def read(self, pick: wire.Pick, viewer: Viewer) -> R_co:
        """An answer is most often the pick that was last previewed, and is not judged again."""
        if not self._last_read or self._last_read[0][0] != pick:
            self._last_read[:] = [(pick, self.option(pick.option, viewer).read(pick, viewer))]
        return self._last_read[0][1]

    def _folded_options(
        self, handle: str | None, viewer: Viewer, wanted: str = ""
    ) -> Iterator[Option[R_co]]:
        for piece, work_out in self.folded.items():
            if handle in (None, viewer.handle(piece)):
                if piece not in self._unfolded:
                    if wanted and self.shortlist:
                        yield from self.shortlist(piece, wanted)
                    self._unfolded[piece] = work_out()
                yield from self._unfolded[piece]


@dataclass(frozen=True)
class Ask(Generic[R_co]):
    """All that one seat must decide at once. `check` may refuse the declarations as a whole."""

    seat: int
    title: str
    questions: Sequence[Question[R_co]]
    reaction: bool = False
    check: Callable[[Sequence[Any]], None] | None = None

    def show(self, prompt_id: int, viewer: Viewer) -> wire.Prompt:
        return wire.Prompt(
            id=prompt_id,
            seat=self.seat,
            title=self.title,
            reaction=self.reaction,
            questions=tuple(question.show(viewer) for question in self.questions),
        )

    def read(self, picks: Sequence[wire.Pick], viewer: Viewer) -> list[R_co]:
        if len(picks) != len(self.questions):
            reason = f"The prompt needs {len(self.questions)} picks, not {len(picks)}."
            raise Refusal(reason, "malformed")
        declarations = [
            question.read(pick, viewer)
            for question, pick in zip(self.questions, picks, strict=True)
        ]
        if self.check:
            self.check(declarations)
        return declarations

    def question(self, index: int) -> Question[R_co]:
        if index >= len(self.questions):
            raise Refusal(f"The prompt has no question {index}.", "malformed")
        return self.questions[index]

    def preview(self, question: int, pick: wire.Pick, viewer: Viewer) -> wire.Preview:
        try:
            asked = self.question(question)
            option, declaration = asked.option(pick.option, viewer), asked.read(pick, viewer)
        except Refusal as refusal:
            return wire.Preview(refusal=refusal.reason)
        shown = option.preview(declaration) if option.preview else wire.Preview()
        odds = tuple(
            each.changed(piece=viewer.handle(each.piece)) if each.piece else each
            for each in shown.odds
        )
        touched = tuple(viewer.handles(shown.touched))
        return shown.changed(odds=odds, touched=touched)
