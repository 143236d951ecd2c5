"""The Deployment Phase. Each step is one batch, so that no pause tells what is held back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust, Gather, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Pieces, Placeable, Placed, Placement, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.turn import Deployed
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.sequence.concealment import set_down
from enfilade.games.infinity.sequence.scene import ZONE_OF_CONTROL
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Trooper
from enfilade.geometry import (
    MM,
    Blocker,
    Cylinder,
    Obstacles,
    Point,
    Polygon,
    horizontal_gap,
    nearest_standing_place,
)
from enfilade.tabletop import check_deployment, suggest_deployment

POINTS_PER_SPOT = 12
"""Suggested spots are drawn from as many as the game's size gives, whatever the army's."""


@dataclass(frozen=True, slots=True)
class Stance:
    """How a trooper is deployed."""

    presence: Presence = "model"
    guise: str = ""


Batch = tuple[Trooper, ...]
"""Pieces as they would stand, in the order of their places."""

PREPARES: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper's army is about to deploy. A piece that it adds deploys near it, and when it does."""

STANCES: Gather[Trooper, Table, Alternative[Stance]] = Gather()
"""The ways to deploy a piece other than as a model, the most secret first."""

ZONES: Adjust[Trooper, Table, Polygon] = Adjust()
"""Where a trooper may deploy, starting from its side's Deployment Zone."""

AMENDS_BATCH: Adjust[Trooper, Table, Batch] = Adjust()
"""A batch, as the rules of each piece that waits would have it. They may raise `Refusal`."""

PLACED: Trigger[Trooper, Match[Table]] = Trigger()
"""A trooper has just been deployed, even if hidden."""


def deploy(match: Match[Table]) -> Step[None]:
    """The follow-up is asked whether or not a trooper was kept back."""
    seat = match.table.to_deploy[0]
    follow_up = match.table.armies[seat].deployed
    if not follow_up:
        yield from PREPARES(match.table.force(seat), match)
    table = match.table
    waiting = [
        piece
        for piece in table.pieces(seat)
        if piece.presence == table[piece.placed_by or piece.id].presence == "undeployed"
    ]
    nothing: Option[Batch] = plain_option("Finish deploying", "pass", ())
    title = "Deploy your last trooper" if follow_up else "Deploy your troopers"
    batch = yield from match.choose(seat, title, [_option(match, waiting) if waiting else nothing])
    for each in batch:
        set_down(match, each, each.at, each.facing, each.presence, each.guise, prone=each.prone)
    yield from PLACED([match.table[each.id] for each in batch], match)
    match.emit(Deployed(seat))


def is_near(one: Trooper, other: Trooper) -> bool:
    apart = max(horizontal_gap(one.body, other.body), abs(one.at[2] - other.at[2]))
    return apart <= ZONE_OF_CONTROL


def _option(match: Match[Table], waiting: Sequence[Trooper]) -> Option[Batch]:
    table, seat = match.table, waiting[0].seat
    edge = table.armies[seat].edge or 0
    home, taken = table.scenario.zone(edge), _obstacles(table, seat)
    zones = {
        piece.id: ZONES([table[piece.placed_by or piece.id]], table, home) for piece in waiting
    }
    spots = _suggest(match, waiting, home, taken)
    placeables = [
        Placeable(piece.id, spots[piece.id], 270 if edge else 90, _stances(table, piece))
        for piece in waiting
    ]
    offered_zones = tuple(dict.fromkeys(zones.values()))
    placement = Placement("spots", "Where each trooper stands", placeables, offered_zones)
    troopers = [each.id for each in waiting if each.role == "trooper"]
    reserve = Pieces("reserve", "Keep back until last", troopers, least=0)
    agile = [each.id for each in waiting if not each.profile.is_machine]
    prone = Pieces("prone", "Deploy Prone", agile, least=0, most=len(agile))
    may_keep_back = seat in table.to_deploy[1:]
    may_lie = table.scenario.full_rules and bool(agile)

    def declare(values: Values) -> Batch:
        kept_back = values[reserve] if may_keep_back else ()
        lying = values[prone] if may_lie else ()
        placed = (_as_placed(table, each, each.piece in lying) for each in values[placement])
        batch = tuple(t for t in placed if t.id not in kept_back and t.presence != "undeployed")
        batch = AMENDS_BATCH(waiting, table, batch)
        for count, each in enumerate(batch):
            around = replace(taken, crossable=(*taken.crossable, *(t.body for t in batch[:count])))
            check_deployment(table.terrain, [zones[each.id]], [(each.true_name, each.body)], around)
        return batch

    extras = [reserve] * may_keep_back + [prone] * may_lie
    return Option("Deploy", "Deploy", "move", declare, [placement, *extras])


def _as_placed(table: Table, placed: Placed[Stance], prone: bool) -> Trooper:
    stance = placed.mode or Stance()
    piece = replace(table[placed.piece], at=placed.at, facing=placed.facing, prone=prone)
    return replace(piece, presence=stance.presence, guise=stance.guise)


def _obstacles(table: Table, seat: int) -> Obstacles:
    """Nobody deploys in base contact with an enemy."""
    enemies = tuple(Blocker(each.body, 2 * MM) for each in table.standing if each.seat != seat)
    allies = (each for each in table.pieces(seat) if each.on_table or each.presence == "hidden")
    return Obstacles(enemies, tuple(each.body for each in allies))


def _stances(table: Table, piece: Trooper) -> list[Alternative[Stance]]:
    secret = STANCES([piece], table)
    as_model = secret and piece.role == "trooper"
    return [*secret, Alternative(Stance(), "Model")] if as_model else secret


def _suggest(
    match: Match[Table], waiting: Sequence[Trooper], zone: Polygon, taken: Obstacles
) -> dict[PieceId, Point]:
    """Shuffled by a secret die, or a known list would tell the enemy who stands where.

    Those likely to be hidden draw last, so that they move nobody else's spot.
    """
    table, seat = match.table, waiting[0].seat
    count = max(table.scenario.points // POINTS_PER_SPOT, len(waiting))
    ordinary = Cylinder((0, 0, 0), Profile("").radius, Profile("").height)
    spots = suggest_deployment(table.terrain, zone, [ordinary] * count)
    if table.scenario.full_rules:
        Random(match.roll(1, 2**30, secret_to=seat).total).shuffle(spots)

    def draw_order(piece: Trooper) -> tuple[bool, bool, str, int]:
        stance = next((each.value for each in STANCES([piece], table)), Stance())
        looks = stance.guise + piece.profile.name + "".join(w.name for w in piece.profile.weapons)
        return stance.presence == "hidden", bool(piece.placed_by), looks, piece.group

    drawn: dict[PieceId, Trooper] = {}
    for piece in sorted(waiting, key=draw_order):
        owner = drawn.get(piece.placed_by or "")

        def suits(at: Point, piece: Trooper = piece, owner: Trooper | None = owner) -> bool:
            return owner is None or is_near(owner, replace(piece, at=at))

        wanted = next(filter(suits, spots), owner.at if owner else spots[0])
        spots = [spot for spot in spots if spot != wanted]
        body = piece.body.moved_to(wanted)
        at = nearest_standing_place(table.terrain, body, taken, inside=zone, accept=suits)
        drawn[piece.id] = replace(piece, at=at or wanted)
        taken = replace(taken, crossable=(*taken.crossable, drawn[piece.id].body))
    return {piece: each.at for piece, each in drawn.items()}
