"""Notes which special rules make a difference while matches are played."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from enfilade.engine.events import Event
from enfilade.engine.hooks import Adjust, Gather, Hook, Rule, Rulebook
from enfilade.engine.journal import Journal


class RuleWatch:
    """A rule fires when an answer of its own adds something, changes a value, asks or emits."""

    def __init__(self, rules: Rulebook) -> None:
        self.fired: Counter[str] = Counter()
        self._rules = rules
        self._emitted = 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        emit = Journal.emit

        def counting(journal: Journal[Any], event: Event) -> None:
            self._emitted += 1
            emit(journal, event)

        with ExitStack() as stack:
            stack.enter_context(patch.object(Journal, "emit", counting))
            for rule in self._rules:
                for hook in dict.fromkeys(rule.hooks):
                    watched = [self._watched(rule, hook, each) for each in hook.answers[rule.name]]
                    stack.enter_context(patch.dict(hook.answers, {rule.name: watched}))
            yield

    def _watched(self, rule: Rule, hook: Hook[Any], answer: Callable[..., Any]) -> Any:
        match hook:
            case Gather():
                return partial(self._gather, rule, answer)
            case Adjust():
                return partial(self._adjust, rule, answer)
        return partial(self._step, rule, answer)

    def _gather(self, rule: Rule, answer: Callable[..., Any], *arguments: Any) -> list[Any]:
        added = list(answer(*arguments))
        self.fired[rule.name] += bool(added)
        return added

    def _adjust(self, rule: Rule, answer: Callable[..., Any], *arguments: Any) -> Any:
        value = answer(*arguments)
        self.fired[rule.name] += value != arguments[-1]
        return value

    def _step(self, rule: Rule, answer: Callable[..., Any], *arguments: Any) -> Any:
        """A question counts as an event, since the engine emits one to ask it."""
        before, value = self._emitted, None
        if isinstance(step := answer(*arguments), Generator):
            value = yield from step
        revised = len(arguments) == 3 and value != arguments[-1]
        self.fired[rule.name] += self._emitted > before or revised
        return value
