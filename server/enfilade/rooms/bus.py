"""How a node tells the others that a match has moved. A notice only hurries: it may be lost."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Notice(NamedTuple):
    """The match has at least `length` rows, and so many `notes`."""

    match: str
    length: int
    notes: int = 0


Subscriber = Callable[[Notice], None]


class Bus(Protocol):
    @property
    def connected(self) -> bool:
        """Whether notices can be expected to arrive."""

    def publish(self, notice: Notice) -> None:
        """Never waits, and never fails."""

    def subscribe(self, subscriber: Subscriber) -> None: ...


class LocalBus:
    """The bus within one process."""

    connected = True

    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []

    def publish(self, notice: Notice) -> None:
        for subscriber in self._subscribers:
            subscriber(notice)

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.append(subscriber)
