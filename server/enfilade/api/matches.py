"""The routes by which matches are found, made and joined."""

from contextlib import nullcontext
from http import HTTPStatus

from fastapi import Request, Response

from enfilade.api.limits import client_of
from enfilade.api.requests import (
    api_router,
    caller_or_new_guest,
    current_room,
    origin_of,
    places_of_caller,
    read_body,
)
from enfilade.api.site import Site, ThisSite
from enfilade.engine.errors import Refusal
from enfilade.rooms import access, founding, invites, listing, seating
from enfilade.rooms.listing import Card, page
from enfilade.rooms.places import Place
from enfilade_protocol import lobby
from enfilade_protocol.base import Stage

router = api_router()


@router.get("/games")
async def games(site: ThisSite) -> lobby.Offering:
    return site.offering


@router.get("/matches")
async def public_matches(
    site: ThisSite, request: Request, stage: Stage = "seating", before: int = 2**63 - 1
) -> lobby.Listing:
    before, origin = max(0, min(before, 2**63 - 1)), origin_of(site, request)
    found = await listing.public_matches(site.node.store, stage, before, origin)
    return lobby.Listing(matches=tuple(found))


@router.post("/matches", status_code=HTTPStatus.CREATED)
async def create_match(site: ThisSite, request: Request, response: Response) -> lobby.Admission:
    wanted = await read_body(request, lobby.NewMatch)
    site.limits.matches.spend(client_of(request))
    person = await caller_or_new_guest(site, request, response)
    return _admission(site, request, await founding.create_match(site.node, wanted, person.id))


@router.get("/matches/{match}")
async def match_info(site: ThisSite, request: Request, match: str) -> lobby.MatchInfo:
    room = await current_room(site, match)
    charter = await access.charter_of(site.node.store, match)
    return Card.of(room.record, {}).info(match, charter, origin_of(site, request))


@router.post("/matches/{match}/seats", status_code=HTTPStatus.CREATED)
async def take_seat(
    site: ThisSite, request: Request, response: Response, match: str
) -> lobby.Admission:
    wanted = await read_body(request, lobby.Join)
    site.limits.saves.spend(client_of(request))
    person = await caller_or_new_guest(site, request, response)
    return _admission(site, request, await seating.join(site.node, match, wanted, person.id))


@router.post("/matches/{match}/bots", status_code=HTTPStatus.CREATED)
async def add_bot(site: ThisSite, request: Request, match: str) -> lobby.MatchInfo:
    await seating.add_bot(site.node, match, await read_body(request, lobby.AddBot))
    return await match_info(site, request, match)


@router.post("/matches/{match}/admissions", status_code=HTTPStatus.CREATED)
async def reenter(site: ThisSite, request: Request, match: str) -> lobby.Admission:
    wanted, room = await read_body(request, lobby.Reenter), await current_room(site, match)
    places = await places_of_caller(site, request, room)
    place = _first([each for each in places if wanted.seat in (None, each.seat)])
    site.limits.saves.spend(client_of(request))
    return _admission(site, request, await seating.readmit(site.node, room, place))


@router.post("/matches/{match}/invites", status_code=HTTPStatus.CREATED)
async def invite(site: ThisSite, request: Request, match: str) -> lobby.Invitation:
    wanted, room = await read_body(request, lobby.NewInvite), await current_room(site, match)
    site.limits.saves.spend(client_of(request))
    places = await places_of_caller(site, request, room)
    secret = await invites.make(site.node, room, places, wanted)
    return lobby.Invitation(invite=secret, invite_url=_invite_url(site, request, match, secret))


@router.post("/matches/{match}/invites/read")
async def read_invite(site: ThisSite, request: Request, match: str) -> lobby.InviteInfo:
    wanted, room = await read_body(request, lobby.ReadInvite), await current_room(site, match)
    return await invites.describe(site.node, room, wanted.invite)


@router.post("/matches/{match}/release")
async def release(site: ThisSite, request: Request, match: str) -> lobby.MatchInfo:
    await read_body(request, lobby.Release)
    places = await places_of_caller(site, request, await current_room(site, match))
    await access.release(site.node.store, match, places)
    return await match_info(site, request, match)


@router.post("/matches/{match}/rematch", status_code=HTTPStatus.CREATED)
async def rematch(
    site: ThisSite, request: Request, response: Response, match: str
) -> lobby.Admission:
    wanted, room = await read_body(request, lobby.Rematch), await current_room(site, match)
    place = _first(await places_of_caller(site, request, room))
    site.limits.matches.spend(client_of(request))
    person = await caller_or_new_guest(site, request, response)
    ticket = await founding.rematch(site.node, room, place, wanted, person.id)
    return _admission(site, request, ticket)


@router.post("/matches/{match}/forks", status_code=HTTPStatus.CREATED)
async def fork(site: ThisSite, request: Request, response: Response, match: str) -> lobby.Admission:
    wanted, room = await read_body(request, lobby.Fork), await current_room(site, match)
    for rate in site.limits.replays, site.limits.matches:
        rate.spend(client_of(request))
    places = await places_of_caller(site, request, room)
    access.require_unsealed(await access.charter_of(site.node.store, match), places, "all")
    person = await caller_or_new_guest(site, request, response)
    async with site.limits.one_upload if room.charter.uploaded else nullcontext():
        ticket = await founding.fork(site.node, room, wanted, person.id)
    return _admission(site, request, ticket)


def _first(places: list[Place]) -> Place:
    if not places:
        raise Refusal("You have no such place in this match.", "forbidden")
    return places[0]


def _admission(site: Site, request: Request, ticket: seating.Ticket) -> lobby.Admission:
    return lobby.Admission(
        match=ticket.match,
        role=ticket.place.role,
        seat=ticket.place.seat,
        credential=ticket.credential,
        invite=ticket.invite,
        invite_url=ticket.invite and _invite_url(site, request, ticket.match, ticket.invite),
        watch_url=page(origin_of(site, request), ticket.match, "watch"),
    )


def _invite_url(site: Site, request: Request, match: str, invite: str) -> str:
    """The invite is in the fragment, which a browser sends to no server and no proxy logs."""
    return page(origin_of(site, request), match, f"join#{invite}")
