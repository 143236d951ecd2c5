"""What every HTTP route does: count the request, read its body, and find out who is calling."""

import re
from http import HTTPStatus
from typing import TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from enfilade.api.limits import client_of
from enfilade.api.site import Site, ThisSite
from enfilade.engine.errors import Refusal
from enfilade.rooms import access, accounts
from enfilade.rooms.accounts import Person
from enfilade.rooms.places import Place, fresh_secret
from enfilade.rooms.room import Room
from enfilade_protocol.base import Model, explain

MOST_BODY_BYTES = 64 * 1024
COOKIE = "enfilade"
COOKIE_SECONDS = 400 * 24 * 3600
SECRET = re.compile(r"[0-9a-f]{32}")

M = TypeVar("M", bound=Model)


def api_router() -> APIRouter:
    async def count(site: ThisSite, request: Request) -> None:
        site.limits.requests.spend(client_of(request))

    return APIRouter(prefix="/api", dependencies=[Depends(count)])


async def read_body(request: Request, model: type[M], most: int = MOST_BODY_BYTES) -> M:
    try:
        return model.model_validate_json(await read_bytes(request, "application/json", most))
    except ValidationError as error:
        raise Refusal(explain(error), "malformed") from None


async def read_bytes(request: Request, media_type: str, most: int) -> bytearray:
    """Insisting on the type keeps other sites' pages out: a browser would have to ask leave."""
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != media_type:
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"The body must be {media_type}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                reason = f"A request may hold {most} bytes."
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    except ClientDisconnect:
        raise Refusal("The request was cut short.", "malformed") from None
    return body


def origin_of(site: Site, request: Request) -> str:
    return site.settings.public_url or str(request.base_url).rstrip("/")


def device_of(request: Request) -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else None


def remember_device(request: Request, response: Response, secret: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, secret, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax"
    )


async def caller(site: Site, request: Request) -> Person | None:
    secret = device_of(request)
    return await accounts.identify(site.node.store, secret) if secret else None


async def caller_or_new_guest(site: Site, request: Request, response: Response) -> Person:
    secret = device_of(request) or fresh_secret()
    remember_device(request, response, secret)
    return await accounts.identify(site.node.store, secret)


async def current_room(site: Site, match: str) -> Room:
    room = await site.node.room(match)
    await room.refresh()
    return room


async def places_of_caller(site: Site, request: Request, room: Room) -> list[Place]:
    """By the credential that is given, or else by the cookie. Seats come first."""
    scheme, _, credential = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [await access.place_of(site.node, room, credential.strip())]
    person = await caller(site, request)
    return await access.places_of(site.node, room, person.id) if person else []
