"""A match's websocket: a hello, then requests one way and frames and replies the other."""

import asyncio
import re
from contextlib import suppress
from typing import assert_never

from fastapi import WebSocket, WebSocketDisconnect, status
from starlette.types import ASGIApp, Receive, Scope, Send

from enfilade.api.limits import Rate, client_of
from enfilade.api.line import Line
from enfilade.api.problems import diagnose
from enfilade.api.requests import current_room
from enfilade.api.site import Site
from enfilade.engine.errors import Refusal
from enfilade.rooms import access, commanding
from enfilade.rooms.places import REPLACED, Place
from enfilade.rooms.room import Room
from enfilade.rooms.talking import talk
from enfilade_protocol import messages
from enfilade_protocol.base import PROTOCOL_VERSION, Told
from enfilade_protocol.codec import Malformed, decode_client_message, encode
from enfilade_protocol.conduct import Correct
from enfilade_protocol.talk import Gesture, Say

HELLO_SECONDS = 10

SOCKET_PATH = re.compile(r"/api/matches/([^/]+)/socket")


class Sockets:
    """Takes websockets past the framework, whose layers cost each message time and each socket
    memory."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (path := SOCKET_PATH.fullmatch(scope["path"])):
            await _serve(self._site, WebSocket(scope, receive, send), path[1])
        else:
            await self._app(scope, receive, send)


async def _serve(site: Site, websocket: WebSocket, match: str) -> None:
    if not _from_our_page(site, websocket):
        await websocket.close()
        return
    with suppress(WebSocketDisconnect):
        await websocket.accept()
        try:
            with site.limits.socket(client_of(websocket)) as rate:
                await _attend(site, websocket, match, rate)
        except WebSocketDisconnect:
            raise
        except Exception as error:
            await websocket.send_bytes(_refused(error, None))
            await websocket.close(status.WS_1008_POLICY_VIOLATION)


def _from_our_page(site: Site, websocket: WebSocket) -> bool:
    """Only browsers send an origin, and a page cannot forge it."""
    origin, host = websocket.headers.get("origin"), websocket.headers.get("host")
    return origin in (None, site.settings.public_url, f"http://{host}", f"https://{host}")


async def _attend(site: Site, websocket: WebSocket, match: str, rate: Rate) -> None:
    line = Line.of(websocket)
    hello = await _hello(line)
    room = await current_room(site, match)
    place = await access.place_of_socket(site.node, room, hello)
    try:
        await room.enter(line, place, hello.resume)
        conversation = _Conversation(site, client_of(websocket), room, place, rate)
        # In a task of its own, or each message would wake every layer of the framework.
        await asyncio.create_task(conversation.hold(line))
    except WebSocketDisconnect:
        if line.dismissed:
            raise Refusal(REPLACED, "forbidden") from None
    finally:
        room.leave(line)
        line.flush()


async def _hello(line: Line) -> messages.Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = decode_client_message(await line.next_message())
    except TimeoutError:
        raise Refusal(f"No hello came within {HELLO_SECONDS} seconds.", "try_again") from None
    if not isinstance(hello, messages.Hello):
        raise Malformed("The first message must be a hello.", hello.id)
    if hello.protocol != PROTOCOL_VERSION:
        reason = f"This server speaks protocol {PROTOCOL_VERSION}, not {hello.protocol}."
        raise Malformed(f"{reason} Reload the page.")
    return hello


def _refused(error: Exception, message_id: str | None) -> bytes:
    _, problem = diagnose(error)
    message_id = error.id if isinstance(error, Malformed) else message_id
    return encode(messages.Refused(id=message_id, code=problem.code, reason=problem.reason))


class _Conversation:
    """Requests are answered in order, on the same line as frames, and so after them."""

    def __init__(self, site: Site, client: str, room: Room, place: Place, rate: Rate) -> None:
        self._client, self._room, self._place = client, room, place
        self._rate, self._talk = rate, site.limits.talk

    async def hold(self, line: Line) -> None:
        """Until the client leaves, stalls or is dismissed. A request under way is finished."""
        while True:
            try:
                request = decode_client_message(await line.next_message())
                if isinstance(request, messages.Hello):
                    raise Malformed("This socket has said hello already.")
            except Malformed as error:
                line.put(_refused(error, None))
            else:
                line.put(await self._reply(request))

    async def _reply(self, request: messages.Request) -> bytes:
        try:
            self._rate.spend()
            return encode(await self._carry_out(request))
        except Exception as error:
            return _refused(error, request.id)

    async def _carry_out(self, request: messages.Request) -> Told:
        room, place = self._room, self._place
        match request:
            case _ if isinstance(request, messages.Command):
                await commanding.give(room, place, request)
            case messages.Ping():
                pass
            case Say() | Gesture():
                # Spectators have no name to count by, and could otherwise open more sockets.
                self._talk.spend(place.holder or f"{room.match} {self._client}")
                await talk(room, place, request)
            case Correct():
                await commanding.correct(room, place, request)
            case _:
                return await self._consult(room.seat_at(place), request)
        return messages.Accepted(id=request.id)

    async def _consult(self, seat: int, request: messages.Enquiry) -> Told:
        room = self._room
        match request:
            case messages.AskOptions(prompt=prompt, question=question, piece=piece):
                options = await room.consult(
                    lambda it: it.options(seat, prompt, question, piece), brief=piece is not None
                )
                return messages.Offered(id=request.id, options=options)
            case messages.AskPreview(prompt=prompt, question=question, pick=pick):
                preview = await room.consult(
                    lambda it: it.preview(seat, prompt, question, pick), brief=True
                )
                return messages.Previewed(id=request.id, preview=preview)
            case messages.AskRoute(prompt=prompt, question=question, option=option):
                path = request.parameter, request.waypoints
                route = await room.consult(
                    lambda it: it.route(seat, prompt, question, option, *path)
                )
                return messages.Routed(id=request.id, route=route)
            case messages.AskSight(survey=survey):
                sight = await room.consult(lambda it: it.survey(seat, survey))
                return messages.Sighted(id=request.id, sight=sight)
            case _:
                assert_never(request)
