"""How much one client may ask of one node."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network

from starlette.requests import HTTPConnection

from enfilade.api.settings import Settings
from enfilade.engine.errors import Refusal

MOST_CLIENTS_REMEMBERED = 100_000
GUESSES_PER_NAME = 10


class TooMuch(Refusal):
    """The same request will do once the client has slowed down."""

    def __init__(self, limit: str) -> None:
        super().__init__(f"The limit is {limit}. Try again shortly.", "try_again")


class Rate:
    """A token bucket for each client: `most` at once, refilled evenly over `seconds`."""

    def __init__(self, most: int, seconds: float, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str = "") -> None:
        now = time.monotonic()
        tokens, then = self._buckets.get(client, (self._most, now))
        tokens = min(self._most, tokens + (now - then) * self._most / self._seconds)
        if tokens < 1:
            raise TooMuch(f"{self._most} {self._what}")
        self._buckets[client] = tokens - 1, now
        self._buckets.move_to_end(client)
        if len(self._buckets) > MOST_CLIENTS_REMEMBERED:
            self._buckets.popitem(last=False)


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.requests = Rate(settings.requests_per_minute, 60, "requests a minute")
        self.replays = Rate(settings.replays_per_minute, 60, "replays and logs a minute")
        self.matches = Rate(settings.matches_per_hour, 3600, "matches an hour")
        self.saves = Rate(settings.saves_per_hour, 3600, "seats, invites and saved items an hour")
        self.uploads = Rate(settings.uploads_per_hour, 3600, "uploaded logs an hour")
        self.sign_ins = Rate(settings.sign_ins_per_minute, 60, "sign-ins a minute")
        self.guesses = Rate(GUESSES_PER_NAME, 600, "sign-ins to one account in ten minutes")
        self.talk = Rate(settings.talk_per_minute, 60, "lines and pings a minute")
        self.one_upload = asyncio.Lock()
        self._settings = settings
        self._sockets: Counter[str] = Counter()

    @property
    def open_sockets(self) -> int:
        return self._sockets.total()

    @contextmanager
    def socket(self, client: str) -> Iterator[Rate]:
        """Counts an open socket, and gives the rate at which it may send."""
        if self._sockets[client] >= (most := self._settings.sockets_per_client):
            raise TooMuch(f"{most} sockets from one address")
        self.requests.spend(client)
        self._sockets[client] += 1
        try:
            yield Rate(self._settings.messages_per_second, 1, "messages a second")
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]


def client_of(connection: HTTPConnection) -> str:
    """An address or, since one subscriber has a whole IPv6 network, that network."""
    host = connection.client.host if connection.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
