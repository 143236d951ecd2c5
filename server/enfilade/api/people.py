"""The routes for a caller's account, matches and webhook."""

from http import HTTPStatus

from fastapi import Request, Response

from enfilade.api.limits import client_of
from enfilade.api.requests import (
    COOKIE,
    api_router,
    caller,
    caller_or_new_guest,
    device_of,
    origin_of,
    read_body,
    remember_device,
)
from enfilade.api.site import Site, ThisSite
from enfilade.engine.errors import Refusal
from enfilade.rooms import accounts, listing
from enfilade.rooms.accounts import Person
from enfilade.store import people
from enfilade_protocol.lobby import Listing
from enfilade_protocol.people import Login, Me, NewPassword, Webhook

router = api_router()


@router.get("/me")
async def me(site: ThisSite, request: Request) -> Me:
    return await _describe(site, await caller(site, request))


@router.get("/me/matches")
async def my_matches(site: ThisSite, request: Request) -> Listing:
    person, origin = await caller(site, request), origin_of(site, request)
    found = await listing.matches_of(site.node.store, person.id, origin) if person else []
    return Listing(matches=tuple(found))


@router.put("/me/webhook")
async def set_webhook(site: ThisSite, request: Request, response: Response) -> Me:
    url = (await read_body(request, Webhook)).url or None
    if url:
        site.settings.webhooks.check(url)
    site.limits.saves.spend(client_of(request))
    person = await caller_or_new_guest(site, request, response)
    await people.set_webhook(site.node.store, person.id, url)
    return await _describe(site, person)


@router.put("/me/password")
async def change_password(site: ThisSite, request: Request, response: Response) -> Me:
    change, person = await read_body(request, NewPassword), await caller(site, request)
    if not (person and person.account):
        raise Refusal("Sign in to change your password.", "forbidden")
    _count_guess(site, request, person.account)
    secret = await accounts.change_password(site.node.store, person.account, change)
    return await _welcome(site, request, response, secret)


@router.post("/accounts", status_code=HTTPStatus.CREATED)
async def sign_up(site: ThisSite, request: Request, response: Response) -> Me:
    login = await read_body(request, Login)
    site.limits.sign_ins.spend(client_of(request))
    secret = await accounts.sign_up(site.node.store, login, device_of(request))
    return await _welcome(site, request, response, secret)


@router.post("/session")
async def sign_in(site: ThisSite, request: Request, response: Response) -> Me:
    login = await read_body(request, Login)
    _count_guess(site, request, login.name)
    secret = await accounts.sign_in(site.node.store, login, device_of(request))
    return await _welcome(site, request, response, secret)


@router.delete("/session")
async def sign_out(site: ThisSite, request: Request, response: Response) -> Me:
    """A guest keeps the cookie, which is their only way back to what they have."""
    person, device = await caller(site, request), device_of(request)
    if not (person and person.account and device):
        return await _describe(site, person)
    await accounts.sign_out(site.node.store, device)
    response.delete_cookie(COOKIE)
    return await _describe(site, None)


def _count_guess(site: Site, request: Request, name: str) -> None:
    site.limits.sign_ins.spend(client_of(request))
    site.limits.guesses.spend(accounts.handle_of(name))


async def _welcome(site: Site, request: Request, response: Response, secret: str) -> Me:
    remember_device(request, response, secret)
    return await _describe(site, await accounts.identify(site.node.store, secret))


async def _describe(site: Site, person: Person | None) -> Me:
    return Me(
        account=person.account if person else None,
        webhook=person is not None and await people.has_webhook(site.node.store, person.id),
        webhook_hosts=tuple(site.settings.webhooks.hosts),
    )
