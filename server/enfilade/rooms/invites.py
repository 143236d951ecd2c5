"""Invites: to any empty seat, or personal ones to one seat or to referee."""

import asyncio
import hmac

from enfilade.engine.errors import Refusal
from enfilade.rooms.node import Node
from enfilade.rooms.places import Pass, Place, digest, find_pass, fingerprint, fresh_secret
from enfilade.rooms.room import Room
from enfilade_protocol.lobby import InviteInfo, NewInvite

ANY_SEAT = Pass(invite=True)


async def make(node: Node, room: Room, places: list[Place], wanted: NewInvite) -> str:
    """A personal invite: the organiser's to any place, or a player's to their own seat."""
    seat, record = wanted.seat, room.record
    if not any(p.role == "organiser" or (seat is not None and p.seat == seat) for p in places):
        raise Refusal("Only the organiser, or a seat's own player, may invite to it.", "forbidden")
    if seat is None:
        made = Pass(invite=True, role="referee", name=wanted.name)
        return await made.keep(node.store, room.match, fresh_secret())
    if seat >= len(record.chairs):
        raise Refusal(f"The match has {len(record.chairs)} seats.")
    taken = record.chairs[seat].name is not None
    if taken and (record.stage != "playing" or record.chairs[seat].resigned):
        raise Refusal("A substitute can only take over a seat that is in play.")
    if wanted.force is not None:
        if taken:
            raise Refusal("A substitute plays the force that is on the table.")
        await asyncio.to_thread(room.game.check_force, record.setup, wanted.force)
    made = Pass(invite=True, holder=room.holders.get(seat), substitute=taken, **dict(wanted))
    return await made.keep(node.store, room.match, fresh_secret())


async def to_empty_seats(node: Node, room: Room, place: Place) -> str:
    """Unless the seats are an organiser's to give, anyone who waits may fill them."""
    may_invite = place.role == "organiser" or not room.charter.terms.organiser
    if room.record.stage == "seating" and may_invite:
        return await ANY_SEAT.keep(node.store, room.match, fresh_secret())
    return ""


async def describe(node: Node, room: Room, secret: str) -> InviteInfo:
    found = await find(node, room, secret)
    require_unused(room, found)
    return InviteInfo(
        role=found.role,
        seat=found.seat,
        name=found.name,
        locked=found.substitute or bool(found.force or room.charter.forces),
        substitute=found.substitute,
    )


async def find(node: Node, room: Room, secret: str) -> Pass:
    if hmac.compare_digest(room.keys.invite, digest(secret)):
        return ANY_SEAT
    found = await find_pass(node.store, room.match, fingerprint(secret))
    if found is None or not found.invite:
        raise Refusal("That invite is not for this match. Check the link.", "forbidden")
    return found


def require_unused(room: Room, invite: Pass) -> None:
    if invite.seat is not None:
        taken = room.record.chairs[invite.seat].name is not None
        if (taken, room.holders.get(invite.seat)) != (invite.substitute, invite.holder):
            raise Refusal("That invite has been used, or its seat has been filled.", "forbidden")
