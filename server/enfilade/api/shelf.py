"""The routes for saved rosters and maps. An item's id is random, and is also its link."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Request, Response

from enfilade.api.limits import client_of
from enfilade.api.requests import SECRET, api_router, caller, caller_or_new_guest, read_body
from enfilade.api.site import Site, ThisSite
from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.rooms.places import fresh_secret
from enfilade.store import people
from enfilade_protocol.people import Keepsake, Shelf, ShelfEntry

MOST_ITEMS = 200

MISSING = "There is no such roster or map. Check the link."
NOT_YOURS = "There is no such roster or map on your shelf."

router = api_router()


async def _well_formed(item: str) -> str:
    if not SECRET.fullmatch(item):
        raise Refusal(MISSING, "not_found")
    return item


ItemId = Annotated[str, Depends(_well_formed)]


@router.get("/shelf")
async def my_shelf(site: ThisSite, request: Request) -> Shelf:
    person = await caller(site, request)
    labels = await people.shelf_of(site.node.store, person.id) if person else []
    return Shelf(entries=tuple(map(_entry, labels)))


@router.post("/shelf", status_code=HTTPStatus.CREATED)
async def shelve(site: ThisSite, request: Request, response: Response) -> ShelfEntry:
    label, content = await _read_item(site, request, fresh_secret())
    person = await caller_or_new_guest(site, request, response)
    if not await people.shelve(site.node.store, person.id, label, content, MOST_ITEMS):
        raise Refusal(f"A shelf holds {MOST_ITEMS} rosters and maps. Delete one first.")
    return _entry(label)


@router.get("/shelf/{item}")
async def read_item(site: ThisSite, item: ItemId) -> Keepsake:
    content = await people.shelved(site.node.store, item)
    if content is None:
        raise Refusal(MISSING, "not_found")
    return Keepsake.model_validate_json(content)


@router.put("/shelf/{item}")
async def replace_item(site: ThisSite, request: Request, item: ItemId) -> ShelfEntry:
    label, content = await _read_item(site, request, item)
    person = await caller(site, request)
    if not (person and await people.reshelve(site.node.store, person.id, label, content)):
        raise Refusal(NOT_YOURS, "not_found")
    return _entry(label)


@router.delete("/shelf/{item}", status_code=HTTPStatus.NO_CONTENT)
async def delete_item(site: ThisSite, request: Request, item: ItemId) -> None:
    person = await caller(site, request)
    if not (person and await people.unshelve(site.node.store, person.id, item)):
        raise Refusal(NOT_YOURS, "not_found")


async def _read_item(site: Site, request: Request, item: str) -> tuple[people.Label, str]:
    kept = await read_body(request, Keepsake)
    site.limits.saves.spend(client_of(request))
    return people.Label(item, kept.kind, kept.game, kept.name, unix_ms()), kept.model_dump_json()


def _entry(label: people.Label) -> ShelfEntry:
    return ShelfEntry.model_validate(label._asdict())
