"""Who may see what: a caller's places in a match, and an organiser's seal on its secrets."""

from collections.abc import Iterable

from enfilade.engine.errors import Refusal
from enfilade.rooms.node import Node, find_keys
from enfilade.rooms.places import REPLACED, Charter, Pass, Place, find_pass, fingerprint
from enfilade.rooms.room import Room
from enfilade.store import lobby
from enfilade.store.interface import Store
from enfilade_protocol.base import Audience
from enfilade_protocol.messages import Hello


async def place_of(node: Node, room: Room, credential: str) -> Place:
    """The room must be up to date, or a seat that another node has filled would be refused."""
    holder = fingerprint(credential)
    if place := Pass(holder=holder).place(room.holders):
        return place
    found = await find_pass(node.store, room.match, holder)
    if found and (place := found.place(room.holders)):
        return place
    if found and not found.invite:
        raise Refusal(REPLACED, "forbidden")
    raise Refusal("That credential holds no seat in this match.", "forbidden")


async def places_of(node: Node, room: Room, person: str) -> list[Place]:
    held = map(Pass.model_validate_json, await lobby.passes_of(node.store, room.match, person))
    places = filter(None, (each.place(room.holders) for each in held))
    return sorted(places, key=lambda place: (place.seat is None, place.seat, place.role))


async def place_of_socket(node: Node, room: Room, hello: Hello) -> Place:
    """Commentators see all that a seal hides, so under one they must be the organiser's people."""
    if not hello.commentator:
        return await place_of(node, room, hello.credential) if hello.credential else Place()
    if await is_sealed(node.store, room) and not (
        hello.credential and (await place_of(node, room, hello.credential)).officiates
    ):
        reason = "This match is sealed. To commentate, ask its organiser for a referee's invite."
        raise Refusal(reason, "forbidden")
    return Place("commentator")


async def charter_of(store: Store, match: str) -> Charter:
    return Charter.model_validate_json((await find_keys(store, match)).charter)


async def is_sealed(store: Store, room: Room) -> bool:
    """Another node may have lifted the seal."""
    return room.charter.terms.sealed and (await charter_of(store, room.match)).terms.sealed


def require_unsealed(charter: Charter, places: Iterable[Place], audience: Audience) -> None:
    """A seal hides nothing from the organiser, nor from anyone what they saw at the time."""
    entitled = any(place.role == "organiser" or place.seat == audience for place in places)
    if charter.terms.sealed and audience != "spectator" and not entitled:
        raise Refusal("The organiser has sealed this log until the event is over.", "forbidden")


async def release(store: Store, match: str, places: Iterable[Place]) -> None:
    if not any(place.role == "organiser" for place in places):
        raise Refusal("Only the organiser may release the log.", "forbidden")
    charter = await charter_of(store, match)
    terms = charter.terms.model_copy(update={"sealed": False})
    await lobby.set_charter(
        store, match, charter.model_copy(update={"terms": terms}).model_dump_json()
    )
