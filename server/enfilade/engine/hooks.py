"""Hooks: the points at which a sequence lets special rules speak, without naming any of them.

A sequence declares a hook beside the code that calls it, and calls it with the pieces whose rules
should be heard. A rule answers hooks, and each answer is given the piece that bears the rule:

    @MIMETISM.on(SHOT_AT)
    def _harder_to_hit(bearer: Trooper, shot: Shot) -> Iterable[Modifier]:
        yield Modifier(label="Mimetism", value=-3)
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from enfilade.engine.match import Step


class Bearer(Protocol):
    @property
    def rules(self) -> Sequence[str]:
        """The names of the rules in force for this piece, in the order in which they speak."""


B = TypeVar("B", bound=Bearer)
C = TypeVar("C")
V = TypeVar("V")
H = TypeVar("H")


class Hook(Generic[H]):
    """A point whose answers are functions of type `H`."""

    def __init__(self) -> None:
        self.answers: defaultdict[str, list[H]] = defaultdict(list)
        self._deaf_to = self.answers.keys().isdisjoint

    def concerns(self, bearer: Bearer) -> bool:
        """Whether any of the bearer's rules answers. Most often none does."""
        return not self._deaf_to(bearer.rules)

    def concerned(self, bearers: Iterable[B]) -> list[B]:
        return [bearer for bearer in bearers if not self._deaf_to(bearer.rules)]

    def answers_of(self, rules: Iterable[str]) -> list[H]:
        answers = self.answers
        return [answer for rule in rules if rule in answers for answer in answers[rule]]

    def _heard(self, bearers: Iterable[B]) -> Iterator[tuple[B, H]]:
        for bearer in bearers:
            if not self._deaf_to(bearer.rules):
                for answer in self.answers_of(bearer.rules):
                    yield bearer, answer


class Gather(Hook[Callable[[B, C], Iterable[V]]], Generic[B, C, V]):
    """Every rule adds what it has: modifiers, extra options, reasons to refuse."""

    def __call__(self, bearers: Iterable[B], context: C) -> list[V]:
        values: list[V] = []
        for bearer in bearers:
            if not self._deaf_to(bearer.rules):
                for answer in self.answers_of(bearer.rules):
                    values += answer(bearer, context)
        return values


class Adjust(Hook[Callable[[B, C, V], V]], Generic[B, C, V]):
    """A value passes through each rule in turn: a Burst, an armour value, a yes or no."""

    def __call__(self, bearers: Iterable[B], context: C, value: V) -> V:
        for bearer in bearers:
            if not self._deaf_to(bearer.rules):
                for answer in self.answers_of(bearer.rules):
                    value = answer(bearer, context, value)
        return value


class Trigger(Hook[Callable[[B, C], Step[None] | None]], Generic[B, C]):
    """Something has happened, and each rule may emit events and ask questions in turn."""

    def __call__(self, bearers: Iterable[B], context: C) -> Step[None]:
        for bearer, answer in self._heard(bearers):
            yield from answer(bearer, context) or ()


@dataclass(eq=False)
class Rule:
    """A named special rule. `summary` is what players read, and `grants` what comes with it."""

    name: str
    summary: str
    grants: tuple["Rule", ...] = ()
    hooks: list[Hook[Any]] = field(default_factory=list)

    def on(self, hook: Hook[H]) -> Callable[[H], H]:
        def register(answer: H) -> H:
            hook.answers[self.name].append(answer)
            self.hooks.append(hook)
            return answer

        return register


class Rulebook:
    """One game's special rules, by name."""

    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {}

    def define(self, name: str, summary: str, *, grants: Iterable[Rule] = ()) -> Rule:
        if name in self._rules:
            raise ValueError(f"The rule {name!r} is defined twice.")
        self._rules[name] = Rule(name, summary, tuple(grants))
        return self._rules[name]

    def __getitem__(self, name: str) -> Rule:
        return self._rules[name]

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def summary(self, name: str) -> str:
        """A rule's summary; empty for a name that only an old log still uses."""
        return self._rules[name].summary if name in self._rules else ""

    def expand(self, names: Iterable[str]) -> tuple[str, ...]:
        """The names and all that they grant. Raises `ValueError` for a rule that does nothing."""
        expanded: dict[str, None] = {}
        for name in names:
            rule = self._rules.get(name)
            if rule is None or not (rule.hooks or rule.grants):
                raise ValueError(f"The special rule {name!r} is not implemented.")
            expanded |= dict.fromkeys((name, *self.expand(each.name for each in rule.grants)))
        return tuple(expanded)
