"""Filling a match's seats, and handing them on."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from enfilade.bots import find_bot
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Commit, Referee
from enfilade.engine.state import Force
from enfilade.rooms import invites
from enfilade.rooms.invites import ANY_SEAT
from enfilade.rooms.node import Node
from enfilade.rooms.places import (
    Charter,
    Pass,
    Place,
    digest,
    fingerprint,
    fresh_secret,
)
from enfilade.rooms.room import Room
from enfilade.rooms.rows import Move
from enfilade.store.interface import Unavailable
from enfilade_protocol.lobby import AddBot, BotSeat, Guest, Join

JOIN_ATTEMPTS = 4

Sitter = Callable[[Referee[Any]], tuple[int, Commit[Any]]]
"""Gives someone a seat in the match as it stands, or raises `Refusal`."""


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a newcomer is told once. The store keeps only hashes of the secrets."""

    match: str
    place: Place
    credential: str | None = field(repr=False)
    invite: str = field(default="", repr=False)


async def join(node: Node, match: str, request: Join, person: str) -> Ticket:
    room = await node.room(match)
    is_open = room.charter.terms.public and not room.charter.reserved
    invite = ANY_SEAT
    if request.invite or not is_open:
        invite = await invites.find(node, room, request.invite or "")
    name = invite.name or request.guest.name
    if invite.role == "referee":
        held = Pass(role="referee", name=name)
        credential = await held.keep(node.store, match, fresh_secret(), person)
        return Ticket(match, Place("referee", name=name), credential)

    def sitter(referee: Referee[Any]) -> tuple[int, Commit[Any]]:
        invites.require_unused(room, invite)
        if invite.seat is not None and invite.substitute:
            return invite.seat, referee.substitute(invite.seat, name)
        guest = Guest(name=name, force=invite.force or request.guest.force)
        seat = request.seat if invite.seat is None else invite.seat
        return seat_guest(referee, room.charter, guest, seat)

    place, credential = await sit(node, room, sitter, person)
    return Ticket(match, place, credential, (request.invite or "") if invite == ANY_SEAT else "")


async def sit(
    node: Node, room: Room, sitter: Sitter, person: str, previous: str | None = None
) -> tuple[Place, str]:
    """The new place and its credential.

    A write that went unanswered may have taken a seat, so it is looked for and tried again.
    """
    credential = fresh_secret()
    held = Pass(holder=fingerprint(credential), previous=previous)

    async def propose(referee: Referee[Any]) -> Move | None:
        if held.place(room.holders):
            return None
        seat, commit = await asyncio.to_thread(sitter, referee)
        await held.keep(node.store, room.match, credential, person)
        return Move(commit, seat, credential=digest(credential))

    for attempt in range(1, JOIN_ATTEMPTS + 1):
        try:
            await room.settle(propose)
            break
        except Unavailable:
            if attempt == JOIN_ATTEMPTS:
                raise
            await asyncio.sleep(attempt * node.pace.tick)
    place = held.place(room.holders)
    assert place is not None, "the move that was settled filled a seat"
    return place, credential


async def add_bot(node: Node, match: str, request: AddBot) -> None:
    room = await node.room(match)
    if await invites.find(node, room, request.invite) != ANY_SEAT:
        raise Refusal("That invite is for a person.", "forbidden")
    await room.settle(lambda it: asyncio.to_thread(seat_bot, it, room.charter, request.bot))


async def readmit(node: Node, room: Room, place: Place) -> Ticket:
    """Another credential for a place, for another device."""
    again = Pass(role=place.role, holder=place.holder, name=place.name)
    credential = await again.keep(node.store, room.match, fresh_secret())
    return Ticket(room.match, place, credential, await invites.to_empty_seats(node, room, place))


def seat_guest(
    referee: Referee[Any], charter: Charter, guest: Guest, seat: int | None
) -> tuple[int, Commit[Any]]:
    if seat is None:
        chairs = referee.state.record.chairs
        seat = next((seat for seat, chair in enumerate(chairs) if chair.name is None), None)
    if seat is None:
        raise Refusal("Every seat is taken.")
    return seat, referee.seat(seat, guest.name, _force(referee, charter, seat, guest.force))


def seat_bot(referee: Referee[Any], charter: Charter, bot: BotSeat) -> Move:
    find_bot(bot.bot)
    name, force = f"{bot.bot.title()} {bot.seat + 1}", _force(referee, charter, bot.seat, bot.force)
    return Move(referee.seat(bot.seat, name, force, bot.bot), bot.seat)


def _force(referee: Referee[Any], charter: Charter, seat: int, wanted: Force | None) -> Force:
    if seat < len(charter.forces):
        return charter.forces[seat]
    if wanted is None:
        return secrets.choice(referee.game.ready_forces(referee.state.record.setup))
    return wanted
