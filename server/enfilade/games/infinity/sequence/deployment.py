"""The Deployment Phase. Each step is one batch, so that no pause tells what is held back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Pieces, Placeable, Placed, Placement, Values
from enfilade.games.infinity.events.turn import Deployed
from enfilade.games.infinity.sequence.concealment import set_down
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Trooper
from enfilade.geometry import Obstacles, Point, Polygon
from enfilade.tabletop import check_deployment, suggest_deployment

SPARE_SPOTS = 10
"""Suggested spots are drawn from this many, however many troopers there are."""


@dataclass(frozen=True, slots=True)
class Stance:
    """How a trooper is deployed."""

    presence: Presence = "model"
    guise: str = ""


Batch = tuple[Placed[Stance], ...]

STANCES: Gather[Trooper, Table, Alternative[Stance]] = Gather()
"""The ways to deploy a trooper other than as a model, the most secret first."""


def deploy(match: Match[Table]) -> Step[None]:
    """The follow-up is asked whether or not a trooper was kept back."""
    table, seat = match.table, match.table.to_deploy[0]
    waiting = [trooper for trooper in table.force(seat) if trooper.presence == "undeployed"]
    nothing: Option[Batch] = plain_option("Finish deploying", "pass", ())
    title = "Deploy your last trooper" if table.armies[seat].deployed else "Deploy your troopers"
    batch = yield from match.choose(seat, title, [_option(match, waiting) if waiting else nothing])
    for placed in batch:
        stance = placed.mode or Stance()
        trooper = table[placed.piece]
        set_down(match, trooper, placed.at, placed.facing, stance.presence, stance.guise)
    match.emit(Deployed(seat))


def _option(match: Match[Table], waiting: Sequence[Trooper]) -> Option[Batch]:
    table, seat = match.table, waiting[0].seat
    edge = table.armies[seat].edge or 0
    zone = table.scenario.zone(edge)
    taken = Obstacles(crossable=tuple(trooper.body for trooper in table.standing))
    spots = _suggest(match, waiting, zone, taken)
    placeables = [
        Placeable(trooper.id, spot, 270 if edge else 90, _stances(table, trooper))
        for trooper, spot in zip(waiting, spots, strict=True)
    ]
    placement = Placement("spots", "Where each trooper stands", placeables, (zone,))
    reserve = Pieces("reserve", "Keep back until last", [each.id for each in waiting], least=0)
    may_keep_back = seat in table.to_deploy[1:]

    def declare(values: Values) -> Batch:
        kept_back = values[reserve] if may_keep_back else ()
        batch = tuple(placed for placed in values[placement] if placed.piece not in kept_back)
        troopers = [replace(table[placed.piece], at=placed.at) for placed in batch]
        check_deployment(table.terrain, [zone], [(t.name, t.body) for t in troopers], taken)
        return batch

    return Option(
        "Deploy", "Deploy", "move", declare, [placement, reserve] if may_keep_back else [placement]
    )


def _stances(table: Table, trooper: Trooper) -> list[Alternative[Stance]]:
    secret = STANCES([trooper], table)
    return [*secret, Alternative(Stance(), "Model")] if secret else []


def _suggest(
    match: Match[Table], waiting: Sequence[Trooper], zone: Polygon, taken: Obstacles
) -> list[Point]:
    """Shuffled by a secret die, or a known list would tell the enemy who stands where.

    Those likely to be hidden draw last, so that they move nobody else's spot.
    """
    table, seat = match.table, waiting[0].seat
    widest = max((trooper.body for trooper in waiting), key=lambda body: body.radius)
    count = SPARE_SPOTS if table.scenario.full_rules else 0
    spots = suggest_deployment(table.terrain, zone, [widest] * max(count, len(waiting)), taken)
    if table.scenario.full_rules:
        Random(match.roll(1, 2**30, secret_to=seat).total).shuffle(spots)

    def draw_order(trooper: Trooper) -> tuple[bool, str, str]:
        stance = next((each.value for each in STANCES([trooper], table)), Stance())
        return stance.presence == "hidden", stance.guise, trooper.profile.name

    drawn = dict(zip((each.id for each in sorted(waiting, key=draw_order)), spots, strict=False))
    return [drawn[trooper.id] for trooper in waiting]
