"""The Deployment Phase. Each step is one batch, so that no pause tells what is held back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Bearer, Gather, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import (
    Alternative,
    Choice,
    Pieces,
    Placeable,
    Placed,
    Placement,
    Values,
)
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.turn import Deployed
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.sequence.concealment import set_down
from enfilade.games.infinity.sequence.entry import (
    fall_back,
    forwards,
    home_zone,
    obstacles_to_deploy,
)
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Trooper
from enfilade.geometry import (
    Cylinder,
    Point,
    Polygon,
    base_inside,
    nearest_standing_place,
)
from enfilade.tabletop import check_deployment, suggest_deployment

POINTS_PER_SPOT = 12
"""Suggested spots are drawn from as many as the game's size gives, whatever the army's."""

_spread_over = recalled(2)(suggest_deployment)


@dataclass(frozen=True, slots=True)
class Stance:
    """How a trooper is deployed."""

    presence: Presence = "model"
    guise: str = ""


Batch = tuple[Trooper, ...]
"""Pieces as they would stand, in the order of their places."""

Plan = Callable[[Match[Table]], None]


@dataclass(frozen=True, slots=True)
class Deployment:
    batch: Batch = ()
    reserve: tuple[PieceId, ...] = ()
    plans: tuple[Plan, ...] = ()


@dataclass(slots=True)
class Placing:
    """A rule may change the `piece`, or have it fall back to the edge of its Deployment Zone.

    `table` has the rest of the batch on it.
    """

    match: Match[Table]
    table: Table
    piece: Trooper
    falls_back: bool = False


DEPLOYMENT_BEGINS: Trigger[Table, tuple[Match[Table], int]] = Trigger()
"""The given seat is about to deploy. The scenario's rules speak."""

PREPARES: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper's army is about to deploy. A piece that it adds deploys near it, and when it does."""

STANCES: Gather[Trooper, Table, Alternative[Stance]] = Gather()
"""The ways to deploy a piece other than as a model, the most secret first."""

ZONES: Adjust[Trooper, Table, tuple[Polygon, ...]] = Adjust()
"""Where a trooper may deploy, starting from its side's Deployment Zone."""

KEEPS_NEAR: Gather[Trooper, Table, PieceId] = Gather()
"""Those beside whom a trooper's spot is suggested."""

RESERVES: Adjust[Trooper, int, int] = Adjust()
"""How many troopers the given seat may keep back. Both Lieutenants speak."""

PLANS: Gather[Bearer, tuple[Table, int], Choice[Plan]] = Gather()
"""What a seat settles in secret as it deploys. The scenario's rules speak, and each trooper's."""

PLACING: Trigger[Trooper, Placing] = Trigger()
"""A piece's place has been chosen, and it has yet to be set down."""

AMENDS_BATCH: Adjust[Trooper, Table, Batch] = Adjust()
"""A batch, as the rules of each piece that waits would have it. They may raise `Refusal`."""

BARS_BATCH: Gather[Table, Batch, str] = Gather()
"""Why the scenario's rules do not allow a batch."""

PLACED: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper has just been deployed, even if hidden."""


def deploy(match: Match[Table]) -> Step[None]:
    """The follow-up is asked whether or not a trooper was kept back."""
    seat = match.table.to_deploy[0]
    follow_up = match.table.armies[seat].deployed
    if not follow_up:
        yield from DEPLOYMENT_BEGINS([match.table], (match, seat))
        yield from PREPARES(match.table.force(seat), match)
    table = match.table
    waiting = [
        piece
        for piece in table.pieces(seat)
        if piece.presence == "undeployed"
        and piece.role != "neutral"
        and (not follow_up or (piece.placed_by or piece.id) in table.armies[seat].secrets.reserve)
    ]
    nothing = plain_option("Finish deploying", "pass", Deployment())
    title = "Deploy your last trooper" if follow_up else "Deploy your troopers"
    chosen = yield from match.choose(seat, title, [_option(match, waiting) if waiting else nothing])
    write_down(match, seat, reserve=chosen.reserve)
    for plan in chosen.plans:
        plan(match)
    yield from _set_down(match, chosen.batch)
    match.emit(Deployed(seat))


def _set_down(match: Match[Table], batch: Batch) -> Step[None]:
    """A decoy is lost with its owner's marker."""
    table, placings = match.table, dict[PieceId, Placing]()
    for piece in batch:
        others = {each.id: each for each in batch if each is not piece}
        others |= {each: placing.piece for each, placing in placings.items()}
        placings[piece.id] = Placing(match, table.with_pieces(*others.values()), piece)
        yield from PLACING([piece], placings[piece.id])
    for placing in sorted(placings.values(), key=lambda each: (each.falls_back, each.piece.at)):
        piece, owner = placing.piece, placings.get(placing.piece.placed_by or "")
        if placing.falls_back:
            piece = piece.changed(at=(yield from fall_back(match, piece)), prone=False)
        if not (owner and owner.falls_back):
            set_down(
                match, piece, piece.at, piece.facing, piece.presence, piece.guise, prone=piece.prone
            )
    placed = (match.table[piece] for piece in placings)
    yield from PLACED([each for each in placed if each.presence != "undeployed"], match)


def _option(match: Match[Table], waiting: Sequence[Trooper]) -> Option[Deployment]:
    table, seat = match.table, waiting[0].seat
    home = home_zone(table, seat)
    zones = {p.id: ZONES([table[p.placed_by or p.id]], table, (home,)) for p in waiting}
    spots = _suggest(match, waiting, zones)
    placeables = [
        Placeable(piece.id, spots[piece.id], forwards(table, seat), stances(table, piece))
        for piece in waiting
    ]
    offered_zones = tuple(dict.fromkeys(zone for each in zones.values() for zone in each))
    placement = Placement("spots", "Where each trooper stands", placeables, offered_zones)
    troopers = [each.id for each in waiting if each.role == "trooper"]
    most = _reserves(table, seat) if seat in table.to_deploy[1:] else 0
    reserve = Pieces("reserve", "Keep back until last", troopers, least=0, most=most)
    agile = [each.id for each in waiting if each.can_lie]
    prone = Pieces("prone", "Deploy Prone", agile, least=0, most=len(agile))
    may_lie = table.scenario.full_rules and bool(agile)
    bearers: list[Bearer] = [] if table.armies[seat].deployed else [table, *waiting]
    plans = list({each.name: each for each in PLANS(bearers, (table, seat))}.values())

    def declare(values: Values) -> Deployment:
        kept_back = values[reserve] if most else ()
        lying = values[prone] if may_lie else ()
        placed = (_as_placed(table, each, each.piece in lying) for each in values[placement])
        batch = tuple(t for t in placed if t.id not in kept_back and t.presence != "undeployed")
        batch = AMENDS_BATCH(waiting, table, batch)
        for reason in BARS_BATCH([table], batch):
            raise Refusal(reason)
        crowded = table.with_pieces(*batch)
        for each in batch:
            around = obstacles_to_deploy(crowded, each, aloof=not base_inside(each.body, home))
            check_deployment(table.terrain, zones[each.id], [(each.true_name, each.body)], around)
        return Deployment(batch, kept_back, tuple(values[plan] for plan in plans))

    extras = [reserve] * bool(most) + [prone] * may_lie
    return Option("Deploy", "Deploy", "move", declare, [placement, *extras, *plans])


def _reserves(table: Table, seat: int) -> int:
    lieutenants = [table[army.lieutenant] for army in table.armies if army.lieutenant]
    return RESERVES(lieutenants, seat, 1)


def _as_placed(table: Table, placed: Placed[Stance], prone: bool) -> Trooper:
    stance = placed.mode or Stance()
    piece = table[placed.piece].changed(at=placed.at, facing=placed.facing, prone=prone)
    return piece.changed(presence=stance.presence, guise=stance.guise)


def stances(table: Table, piece: Trooper) -> list[Alternative[Stance]]:
    secret = STANCES([piece], table)
    if not secret or piece.role != "trooper":
        return secret
    secret.sort(key=lambda each: each.value.presence != "undeployed")
    return [*secret, Alternative(Stance(), "Model")]


def _suggest(
    match: Match[Table], waiting: Sequence[Trooper], zones: Mapping[PieceId, Sequence[Polygon]]
) -> dict[PieceId, Point]:
    """Shuffled by a secret die, or a known list would tell the enemy who stands where.

    Those likely to stay unseen draw last, so that they move nobody else's spot.
    """
    table, seat = match.table, waiting[0].seat
    zone = home_zone(table, seat)
    count = max(table.scenario.points // POINTS_PER_SPOT, len(waiting))
    ordinary = Cylinder((0, 0, 0), Profile("").radius, Profile("").height)
    spots = list(_spread_over(table.terrain, zone, (ordinary,) * count))
    if table.scenario.full_rules:
        Random(match.roll(1, 2**30, secret_to=seat).total).shuffle(spots)

    def draw_order(piece: Trooper) -> tuple[bool, bool, str, int]:
        stance = next((each.value for each in stances(table, piece)), Stance())
        looks = stance.guise + piece.profile.name + "".join(w.name for w in piece.profile.weapons)
        unseen = stance.presence in ("hidden", "undeployed")
        return unseen, bool(piece.placed_by), looks, piece.group

    drawn: dict[PieceId, Trooper] = {}
    for piece in sorted(waiting, key=draw_order):
        companions = (piece.placed_by, *KEEPS_NEAR([piece], table))
        owner = next((drawn[each] for each in companions if each in drawn), None)

        def suits(at: Point, piece: Trooper = piece, owner: Trooper | None = owner) -> bool:
            there = piece.changed(at=at)
            aboard = any(item.encloses(there.body) for item in table.scenery)
            return not aboard and (owner is None or in_zone_of_control(owner.body, there.body))

        wanted = next(filter(suits, spots), owner.at if owner else spots[0])
        spots = [spot for spot in spots if spot != wanted]
        body = piece.body.moved_to(wanted)
        inside = zones[piece.id][0]
        around = obstacles_to_deploy(table.with_pieces(*drawn.values()), piece, aloof=True)
        at = nearest_standing_place(table.terrain, body, around, inside=inside, accept=suits)
        drawn[piece.id] = piece.changed(at=at or wanted, presence="model")
    return {piece: each.at for piece, each in drawn.items()}
