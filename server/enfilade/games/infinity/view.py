"""The table as one audience may see it."""

from collections.abc import Iterator
from typing import get_args

from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import Army, OrderKind, Phase
from enfilade.games.infinity.cards import card, marker_card
from enfilade.games.infinity.profiles import TroopType
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.tabletop import terrain_views
from enfilade_protocol.views import (
    CardView,
    Counter,
    Entity,
    Figure,
    ForceView,
    MarksView,
    Note,
    PieceView,
    TurnView,
    ZoneView,
)

_FIGURES: dict[TroopType, Figure] = {"MI": "heavy", "HI": "heavy", "REM": "remote", "TAG": "mech"}
_PHASES: dict[Phase, str] = {
    "initiative": "Initiative",
    "deployment": "Deployment",
    "tactical": "Tactical Phase",
    "orders": "Orders",
}
_UNCONSCIOUS = Note(label="Unconscious", detail="Gives no Order, and cannot act.", tone="bad")
_DEAD = Note(label="Dead", tone="bad")
_LIEUTENANT = Note(label="Lieutenant", detail="Has an extra Order of its own.", tone="secret")
_HIDDEN = Note(label="Hidden Deployment", detail="The enemy sees nothing here.", tone="secret")
_LEADERLESS = Note(
    label="Loss of Lieutenant", detail="Each trooper may use only its own Order.", tone="bad"
)


def view(table: Table, viewer: Viewer) -> Iterator[Entity]:
    if table.phase == "muster":
        return
    yield from viewer.once(terrain_views, table.terrain)
    yield _turn(table, viewer)
    yield MarksView(marks=tuple(sketch.mark() for sketch in table.sketches))
    for seat, army in enumerate(table.armies):
        yield _force(table, viewer, seat)
        if army.edge is not None and table.phase == "deployment":
            zone = table.scenario.zone(army.edge)
            yield ZoneView(
                id=f"zone:{seat}",
                label="Deployment Zone",
                polygon=zone,
                style="deployment",
                seat=seat,
            )
    for trooper in table.troopers.values():
        if trooper.tag or viewer.knows(trooper.seat):
            army = table.armies[trooper.seat]
            told = army.lieutenant_known or viewer.knows(trooper.seat)
            yield viewer.once(_piece, trooper, told and army.lieutenant == trooper.id)
            yield viewer.once(_card, trooper, table.scenario.points is not None)


def _turn(table: Table, viewer: Viewer) -> TurnView:
    if table.phase in ("initiative", "deployment"):
        seat = table.to_deploy[0] if table.to_deploy else None
        return TurnView(round="Before the battle", phase=_PHASES[table.phase], seat=seat)
    rounds = table.scenario.rounds
    return TurnView(
        round=f"Round {min(table.round, rounds)} of {rounds}" if rounds else f"Round {table.round}",
        phase=_PHASES[table.phase],
        seat=table.active_seat,
        pieces=tuple(map(viewer.handle, table.acting)),
    )


def _force(table: Table, viewer: Viewer, seat: int) -> ForceView:
    army, own = table.armies[seat], viewer.knows(seat)
    counters = list(_orders(army, own))
    if own and table.scenario.points:
        counters.append(Counter(label="Victory Points", value=table.victory_points(seat)))
    return ForceView(
        id=f"force:{seat}",
        seat=seat,
        name=army.name if own else army.faction,
        counters=tuple(counters),
        notes=(_LEADERLESS,) if army.loss_of_lieutenant else (),
    )


def _orders(army: Army, own: bool) -> Iterator[Counter]:
    for kind in get_args(OrderKind):
        counted = sum(order.kind == kind for order in army.counted)
        if counted and (own or kind != "Hidden"):
            left = sum(order.kind == kind for order in army.orders)
            yield Counter(label=f"{kind} Orders", value=left, of=counted)


def _piece(viewer: Viewer, trooper: Trooper, leads: bool) -> PieceView:
    own, profile = viewer.knows(trooper.seat), trooper.profile
    masked = trooper.concealed and not own
    left = 0 if trooper.null else profile.w - trooper.wounds_lost
    return PieceView(
        id=viewer.handle(trooper.id),
        seat=trooper.seat,
        name=trooper.true_name if own else trooper.name,
        figure="marker" if masked else _FIGURES.get(profile.type, "light"),
        at=None if trooper.presence in ("undeployed", "dead") else trooper.at,
        facing=None if masked else trooper.facing,
        radius=profile.radius,
        height=profile.height,
        posture="fallen" if trooper.null else "low" if trooper.prone else "standing",
        health=None if masked else Counter(label="W", value=left, of=profile.w),
        badges=(*_badges(trooper), *([_LIEUTENANT] if leads else [])),
        concealed=trooper.concealed,
    )


def _badges(trooper: Trooper) -> Iterator[Note]:
    if trooper.null:
        yield _DEAD if trooper.presence == "dead" else _UNCONSCIOUS
    elif trooper.presence == "hidden":
        yield _HIDDEN
    elif trooper.presence == "marker":
        yield Note(label=trooper.name, detail=RULES.summary(trooper.guise), tone="secret")
    yield from (Note(label=state, detail=RULES.summary(state)) for state in trooper.states)


def _card(viewer: Viewer, trooper: Trooper, has_costs: bool) -> CardView:
    own = viewer.knows(trooper.seat)
    if trooper.concealed and not own:
        return marker_card(viewer, trooper)
    return card(viewer, trooper, with_cost=has_costs and (own or trooper.presence == "dead"))
