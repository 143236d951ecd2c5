"""Making matches: new ones, rematches and forks."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import structlog

from enfilade.engine.conduct import forks
from enfilade.engine.errors import Refusal
from enfilade.engine.events import Event
from enfilade.engine.history import parse_audience
from enfilade.engine.referee import Referee
from enfilade.engine.state import Setup
from enfilade.rooms import access, archive, invites, metrics, seating
from enfilade.rooms.listing import listing_of
from enfilade.rooms.node import Node
from enfilade.rooms.places import (
    REPLACED,
    Charter,
    Pass,
    Place,
    digest,
    find_pass,
    fingerprint,
    fresh_secret,
)
from enfilade.rooms.room import Room
from enfilade.rooms.rows import Move, read_history
from enfilade.rooms.seating import Ticket
from enfilade.rooms.talking import offer_rematch
from enfilade.store.interface import Keys, Row
from enfilade_protocol.lobby import BotSeat, Fork, Guest, NewMatch, Rematch, Terms

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Plan:
    """A match to be. The `host` takes `seat`, or else the first that no bot has."""

    setup: Setup
    charter: Charter
    bots: Sequence[BotSeat]
    host: Guest | None = None
    seat: int | None = None
    position: Sequence[Event] = ()


async def create_match(node: Node, wanted: NewMatch, person: str) -> Ticket:
    terms = wanted.terms
    if terms.organiser and wanted.host:
        raise Refusal("An organiser holds the players' lists, and so may not host as a player.")
    if terms.sealed and not terms.organiser:
        raise Refusal("Only a match with an organiser can keep its log sealed.")
    table_seed = secrets.randbits(31) if wanted.table_seed is None else wanted.table_seed
    setup = Setup(
        wanted.game,
        wanted.scenario,
        wanted.players,
        table_seed,
        wanted.settings,
        wanted.clock,
        wanted.map,
    )
    charter = Charter(terms=terms, reserved=bool(terms.organiser))
    return await _found(
        node, fresh_secret(), Plan(setup, charter, wanted.bots, wanted.host), person
    )


async def fork(node: Node, room: Room, wanted: Fork, person: str) -> Ticket:
    audience = parse_audience(wanted.audience)
    rows = await archive.finished_rows(node.store, room.match)

    def find_position() -> list[Event]:
        history = read_history(node.find_game, rows)
        moments = forks.moments_until(history, audience, wanted.frame)
        if room.charter.uploaded:
            forks.require_played_by_rules(history, moments)
        return forks.position_before_open_step(moments)

    position = await asyncio.to_thread(find_position)
    setup = replace(room.record.setup, clock=wanted.clock)
    charter = Charter(forces=tuple(chair.force for chair in room.record.chairs))
    plan = Plan(setup, charter, wanted.bots, Guest(name=wanted.name), wanted.seat, position)
    return await _found(node, fresh_secret(), plan, person)


async def rematch(node: Node, room: Room, place: Place, wanted: Rematch, person: str) -> Ticket:
    """Its id follows from a secret of the match before, so all who ask find the same one."""
    record, seat = room.record, place.seat
    if seat is None:
        raise Refusal("Only a player may ask for a rematch.", "forbidden")
    if record.stage != "over":
        raise Refusal("The match is not over.")
    if record.called_off:
        raise Refusal("The match was called off, so there is nobody to play again.")
    if await access.is_sealed(node.store, room):
        reason = "A rematch would show the lists, which the organiser has sealed."
        raise Refusal(reason, "forbidden")
    match = sha256(b"rematch" + room.keys.invite).hexdigest()[:32]
    if await node.store.keys(match) is None:
        await _found(node, match, _plan_rematch(room), person)
    again = await node.room(match)
    await again.refresh()
    if holder := again.holders.get(seat):
        held = await find_pass(node.store, match, holder)
        if held is None or held.previous != place.holder:
            raise Refusal(REPLACED, "forbidden")
        return await seating.readmit(node, again, Place("player", seat, holder))
    chair = record.chairs[seat]
    force = chair.force if wanted.force is None else wanted.force
    taken, credential = await seating.sit(
        node, again, lambda it: (seat, it.seat(seat, chair.name or "", force)), person, place.holder
    )
    await offer_rematch(room, place, match)
    return Ticket(match, taken, credential, await invites.to_empty_seats(node, again, taken))


def _plan_rematch(room: Room) -> Plan:
    terms = room.charter.terms
    bots = [
        BotSeat(seat=seat, bot=chair.bot, force=chair.force)
        for seat, chair in enumerate(room.record.chairs)
        if chair.bot and not chair.away
    ]
    charter = Charter(terms=Terms(public=terms.public, delay=terms.delay), reserved=True)
    return Plan(replace(room.record.setup, table_seed=secrets.randbits(31)), charter, bots)


async def _found(node: Node, match: str, plan: Plan, person: str) -> Ticket:
    invite, credential = fresh_secret(), fresh_secret()
    keys = Keys(secrets.token_hex(32), digest(invite), plan.charter.model_dump_json())
    referee, rows = await asyncio.to_thread(_first_rows, node, plan, keys.seed, credential)
    record, holder = referee.state.record, fingerprint(credential)
    holders = {row.seat: holder for row in rows if row.credential and row.seat is not None}
    listing = listing_of(record, holders, plan.charter)
    if await node.store.create(match, keys, rows, node.pace.alarms(record), listing):
        metrics.MATCHES.inc()
        log.info("match_created", match=match, game=plan.setup.game, scenario=plan.setup.scenario)
        node.announce(await node.room(match), None)
    organiser = plan.charter.terms.organiser
    held = Pass(role="organiser", name=organiser) if organiser else Pass(holder=holder)
    if place := held.place(holders):
        return Ticket(match, place, await held.keep(node.store, match, credential, person), invite)
    return Ticket(match, Place(), None, invite)


def _first_rows(
    node: Node, plan: Plan, seed: str, credential: str
) -> tuple[Referee[Any], list[Row]]:
    """The opening, the bots, and last the host."""
    game = node.find_game(plan.setup.game)
    referee, opening = Referee.open(game, plan.setup, seed, position=plan.position)
    rows: list[Row] = []

    def keep(move: Move) -> None:
        referee.confirm(move.commit)
        rows.append(move.row())

    keep(Move(opening))
    for bot in plan.bots:
        keep(seating.seat_bot(referee, plan.charter, bot))
    if plan.host:
        seat, commit = seating.seat_guest(referee, plan.charter, plan.host, plan.seat)
        keep(Move(commit, seat, credential=digest(credential)))
    return referee, rows
