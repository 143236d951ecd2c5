"""The routes by which matches are found, made, joined and, once over, read."""

from http import HTTPStatus
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from enfilade.api.limits import client_of
from enfilade.api.site import Site, ThisSite
from enfilade.engine.errors import Refusal
from enfilade.engine.history import parse_audience
from enfilade.engine.projection import seat_views
from enfilade.rooms import archive, seating
from enfilade_protocol.base import Model, explain
from enfilade_protocol.lobby import AddBot, Admission, Join, MatchInfo, NewMatch, Offering

MOST_BODY_BYTES = 64 * 1024

M = TypeVar("M", bound=Model)


async def _count_request(site: ThisSite, request: Request) -> None:
    site.limits.requests.spend(client_of(request))


async def _count_replay(site: ThisSite, request: Request) -> None:
    """Reading a whole match costs far more than any other request."""
    site.limits.replays.spend(client_of(request))


router = APIRouter(prefix="/api", dependencies=[Depends(_count_request)])


@router.get("/games")
async def games(site: ThisSite) -> Offering:
    return site.offering


@router.post("/matches", status_code=HTTPStatus.CREATED)
async def create_match(site: ThisSite, request: Request) -> Admission:
    wanted = await _read(request, NewMatch)
    site.limits.matches.spend(client_of(request))
    return _admission(site, request, await seating.create_match(site.node, wanted))


@router.get("/matches/{match}")
async def match_info(site: ThisSite, request: Request, match: str) -> MatchInfo:
    room = await site.node.room(match)
    await room.refresh()
    record = room.record
    return MatchInfo(
        match=match,
        game=record.setup.game,
        scenario=record.setup.scenario,
        stage=record.stage,
        seats=tuple(seat_views(record)),
        result=record.result,
        watch_url=_page(site, request, match, "watch"),
    )


@router.post("/matches/{match}/seats", status_code=HTTPStatus.CREATED)
async def take_seat(site: ThisSite, request: Request, match: str) -> Admission:
    ticket = await seating.join(site.node, match, await _read(request, Join))
    return _admission(site, request, ticket)


@router.post("/matches/{match}/bots", status_code=HTTPStatus.CREATED)
async def add_bot(site: ThisSite, request: Request, match: str) -> MatchInfo:
    await seating.add_bot(site.node, match, await _read(request, AddBot))
    return await match_info(site, request, match)


@router.get("/matches/{match}/replay", dependencies=[Depends(_count_replay)])
async def replay(
    site: ThisSite, match: str, audience: Annotated[str, Query(alias="as")] = "all"
) -> Response:
    node = site.node
    frames = await archive.replay(node.store, node.find_game, match, parse_audience(audience))
    return Response(frames, media_type="application/vnd.msgpack")


@router.get("/matches/{match}/log", dependencies=[Depends(_count_replay)])
async def download_log(site: ThisSite, match: str) -> Response:
    return Response(
        await archive.export_log(site.node.store, match),
        media_type="application/jsonl",
        headers={"Content-Disposition": f'attachment; filename="enfilade-{match}.jsonl"'},
    )


async def _read(request: Request, model: type[M]) -> M:
    """Insisting on JSON keeps other sites' pages out: a browser would have to ask leave first."""
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "The body must be application/json.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BODY_BYTES:
                reason = f"A request may hold {MOST_BODY_BYTES} bytes."
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        return model.model_validate_json(body)
    except ClientDisconnect:
        raise Refusal("The request was cut short.", "malformed") from None
    except ValidationError as error:
        raise Refusal(explain(error), "malformed") from None


def _admission(site: Site, request: Request, ticket: seating.Ticket) -> Admission:
    """The invite is in the fragment, which a browser sends to no server and no proxy logs."""
    return Admission(
        match=ticket.match,
        role="spectator" if ticket.seat is None else "player",
        seat=ticket.seat,
        credential=ticket.credential,
        invite=ticket.invite,
        invite_url=_page(site, request, ticket.match, f"join#{ticket.invite}"),
        watch_url=_page(site, request, ticket.match, "watch"),
    )


def _page(site: Site, request: Request, match: str, page: str) -> str:
    base = site.settings.public_url or str(request.base_url).rstrip("/")
    return f"{base}/m/{match}/{page}"
