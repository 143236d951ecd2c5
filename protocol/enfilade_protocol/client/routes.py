"""The HTTP routes by which matches are found, made, joined and read."""

from typing import Self, TypeVar

import httpx
from pydantic import TypeAdapter

from enfilade_protocol import lobby, messages
from enfilade_protocol.base import Model, Stage
from enfilade_protocol.client.declined import Declined
from enfilade_protocol.codec import unpack
from enfilade_protocol.people import Login, Me

M = TypeVar("M", bound=Model)


class Lobby:
    """The HTTP routes of the server at `url`. Use it with `async with`.

    It keeps the server's cookie as a browser does, so one `Lobby` is one person on one device.
    """

    def __init__(self, url: str) -> None:
        self.http = httpx.AsyncClient(base_url=f"{url.rstrip('/')}/api", timeout=60)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.aclose()

    async def games(self) -> lobby.Offering:
        return await self.call("GET /games", lobby.Offering)

    async def public_matches(self, stage: Stage = "seating") -> tuple[lobby.Listed, ...]:
        return (await self.call(f"GET /matches?stage={stage}", lobby.Listing)).matches

    async def my_matches(self) -> tuple[lobby.Listed, ...]:
        return (await self.call("GET /me/matches", lobby.Listing)).matches

    async def sign_up(self, name: str, password: str) -> Me:
        return await self.call("POST /accounts", Me, Login(name=name, password=password))

    async def sign_in(self, name: str, password: str) -> Me:
        return await self.call("POST /session", Me, Login(name=name, password=password))

    async def create(self, wanted: lobby.NewMatch) -> lobby.Admission:
        return await self.call("POST /matches", lobby.Admission, wanted)

    async def info(self, match: str) -> lobby.MatchInfo:
        return await self.call(f"GET /matches/{match}", lobby.MatchInfo)

    async def join(self, match: str, invite: str | None, guest: lobby.Guest) -> lobby.Admission:
        wanted = lobby.Join(invite=invite, guest=guest)
        return await self.call(f"POST /matches/{match}/seats", lobby.Admission, wanted)

    async def add_bot(self, match: str, invite: str, bot: lobby.BotSeat) -> lobby.MatchInfo:
        wanted = lobby.AddBot(invite=invite, bot=bot)
        return await self.call(f"POST /matches/{match}/bots", lobby.MatchInfo, wanted)

    async def reenter(self, match: str, seat: int | None = None) -> lobby.Admission:
        wanted = lobby.Reenter(seat=seat)
        return await self.call(f"POST /matches/{match}/admissions", lobby.Admission, wanted)

    async def invite(self, match: str, wanted: lobby.NewInvite) -> lobby.Invitation:
        return await self.call(f"POST /matches/{match}/invites", lobby.Invitation, wanted)

    async def rematch(self, match: str, force: lobby.Force | None = None) -> lobby.Admission:
        wanted = lobby.Rematch(force=force)
        return await self.call(f"POST /matches/{match}/rematch", lobby.Admission, wanted)

    async def fork(self, match: str, wanted: lobby.Fork) -> lobby.Admission:
        return await self.call(f"POST /matches/{match}/forks", lobby.Admission, wanted)

    async def replay(self, match: str, audience: str = "all") -> list[messages.Frame]:
        """`audience` is "all", "spectator" or "seat:N"."""
        frames = unpack(await self._fetch(f"GET /matches/{match}/replay?as={audience}"))
        return TypeAdapter(list[messages.Frame]).validate_python(frames)

    async def log(self, match: str) -> bytes:
        return await self._fetch(f"GET /matches/{match}/log")

    async def call(self, route: str, reply: type[M], body: Model | None = None) -> M:
        """Any route that gives JSON, such as "GET /shelf"."""
        return reply.model_validate_json(await self._fetch(route, body))

    async def _fetch(self, route: str, body: Model | None = None) -> bytes:
        method, _, path = route.partition(" ")
        response = await self.http.request(method, path, json=body.model_dump() if body else None)
        if response.is_error and response.headers.get("content-type") == "application/json":
            problem = lobby.Problem.model_validate_json(response.content)
            raise Declined(problem.code, problem.reason)
        return response.raise_for_status().content
