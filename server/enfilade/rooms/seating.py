"""Making matches and filling their seats. A seat belongs to whoever holds its credential."""

import asyncio
import hmac
import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import structlog

from enfilade.bots import find_bot
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Referee
from enfilade.engine.state import Setup
from enfilade.rooms import metrics
from enfilade.rooms.node import Node
from enfilade.rooms.room import Move, Room
from enfilade.store.interface import Keys, Row, Unavailable
from enfilade_protocol.lobby import AddBot, BotSeat, Guest, Join, NewMatch

JOIN_ATTEMPTS = 4

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a newcomer is told once. The store keeps only hashes of the secrets."""

    match: str
    invite: str = field(repr=False)
    seat: int | None
    credential: str | None = field(repr=False)


def fresh_secret() -> str:
    return secrets.token_hex(16)


def digest(secret: str) -> bytes:
    """A secret is 128 random bits, so a slow hash would add nothing."""
    return sha256(secret.encode()).digest()


async def create_match(node: Node, wanted: NewMatch) -> Ticket:
    match, invite, credential = fresh_secret(), fresh_secret(), fresh_secret()
    keys = Keys(secrets.token_hex(32), digest(invite))
    referee, rows = await asyncio.to_thread(_open, node, wanted, keys.seed, credential)
    await node.store.create(match, keys, rows, node.pace.alarms(referee.state.record))
    metrics.MATCHES.inc()
    log.info("match_created", match=match, game=wanted.game, scenario=wanted.scenario)
    node.announce(await node.room(match))
    if wanted.host is None:
        return Ticket(match, invite, None, None)
    return Ticket(match, invite, rows[-1].seat, credential)


async def join(node: Node, match: str, request: Join) -> Ticket:
    """A write that went unanswered may have taken a seat, so it is looked for and tried again."""
    room, credential = await _invited(node, match, request.invite or ""), fresh_secret()
    seat: int | None = None

    async def sit(referee: Referee[Any]) -> Move | None:
        nonlocal seat
        if (seat := await node.store.seat_of(match, digest(credential))) is not None:
            return None
        move = await asyncio.to_thread(_seat_guest, referee, request.guest, credential)
        seat = move.seat
        return move

    for attempt in range(1, JOIN_ATTEMPTS + 1):
        try:
            await room.settle(sit)
            break
        except Unavailable:
            if attempt == JOIN_ATTEMPTS:
                raise
            await asyncio.sleep(attempt * node.pace.tick)
    return Ticket(match, request.invite or "", seat, credential)


async def add_bot(node: Node, match: str, request: AddBot) -> None:
    room = await _invited(node, match, request.invite)
    await room.settle(lambda referee: asyncio.to_thread(_seat_bot, referee, request.bot))


async def seat_of(node: Node, match: str, credential: str | None) -> int | None:
    """The seat that a credential holds. Without one, a client watches."""
    if credential is None:
        return None
    seat = await node.store.seat_of(match, digest(credential))
    if seat is None:
        raise Refusal("That credential holds no seat in this match.", "forbidden")
    return seat


async def _invited(node: Node, match: str, invite: str) -> Room:
    room = await node.room(match)
    if not hmac.compare_digest(room.keys.invite, digest(invite)):
        raise Refusal("That invite is not for this match. Check the link.", "forbidden")
    return room


def _open(
    node: Node, wanted: NewMatch, seed: str, credential: str
) -> tuple[Referee[Any], list[Row]]:
    """The first rows of a match: its opening, its bots, and last its host."""
    table_seed = secrets.randbits(31) if wanted.table_seed is None else wanted.table_seed
    setup = Setup(wanted.game, wanted.scenario, wanted.players, table_seed, wanted.settings)
    referee, opening = Referee.open(node.find_game(wanted.game), setup, seed)
    rows: list[Row] = []

    def keep(move: Move) -> None:
        referee.confirm(move.commit)
        rows.append(move.row)

    keep(Move(opening))
    for bot in wanted.bots:
        keep(_seat_bot(referee, bot))
    if wanted.host:
        keep(_seat_guest(referee, wanted.host, credential))
    return referee, rows


def _seat_guest(referee: Referee[Any], guest: Guest, credential: str) -> Move:
    chairs = referee.state.record.chairs
    seat = next((seat for seat, chair in enumerate(chairs) if chair.name is None), None)
    if seat is None:
        raise Refusal("Every seat is taken.")
    commit = referee.seat(seat, guest.name, guest.force or _any_force(referee))
    return Move(commit, seat, credential=digest(credential))


def _seat_bot(referee: Referee[Any], bot: BotSeat) -> Move:
    find_bot(bot.bot)
    name, force = f"{bot.bot.title()} {bot.seat + 1}", bot.force or _any_force(referee)
    return Move(referee.seat(bot.seat, name, force, bot.bot), bot.seat)


def _any_force(referee: Referee[Any]) -> str:
    return secrets.choice(referee.game.ready_forces(referee.state.record.setup))
