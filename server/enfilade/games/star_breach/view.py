"""The table as one audience sees it. Only the secret objectives differ between audiences."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.star_breach.cards import card, rule_note
from enfilade.games.star_breach.rulebook import conditions
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.sequence.acts import actions_left, is_ready
from enfilade.games.star_breach.sequence.bags import bag_to_draw_from
from enfilade.games.star_breach.sequence.scoring import points_so_far
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import (
    Cloud,
    Objective,
    Phase,
    Soldier,
    Table,
    Token,
    Warband,
    Zone,
)
from enfilade.geometry import regular_polygon
from enfilade.tabletop import terrain_views
from enfilade_protocol.views import (
    BagView,
    Counter,
    Entity,
    ForceView,
    MarksView,
    Note,
    PieceView,
    TokenView,
    TurnView,
    ZoneView,
)

_PHASES = {
    Phase.DEPLOYMENT: "Deployment",
    Phase.START: "Start of the turn",
    Phase.ORDERS: "Order dice",
    Phase.SPECIAL: "Special actions",
    Phase.END: "End of the turn",
    Phase.OVER: "Battle over",
}
_DOWN = Note(label="Down", detail="+2 to dodge rolls, unless it is a mech.", tone="good")
_AMBUSH = Note(label="Ambush", detail="May interrupt one enemy move in sight.", tone="warning")


def view(table: Table) -> Iterator[Part]:
    if not table.warbands:
        return
    yield part(terrain_views, table.terrain)
    yield part(_tracker, table)
    yield from (part(_token, token) for token in table.tokens if not token.carrier)
    yield from (part(_cloud, cloud) for cloud in table.clouds)
    for warband in table.warbands:
        yield part(_warband, table, warband)
        if warband.zone:
            yield part(_zones, warband.seat, warband.zone)
    acting = table.phase in (Phase.ORDERS, Phase.SPECIAL)
    for soldier in table.soldiers:
        if soldier.in_play:
            spent, now = acting and not is_ready(table, soldier), stats(table, soldier)
            yield part(_piece, soldier, spent, *_situation(table, soldier))
            gear = soldier.profile, soldier.weapons, soldier.uses
            yield part(_card, soldier.id, *gear, now.move, now.initiative, now.armour)


def _tracker(viewer: Viewer, table: Table) -> Iterator[Entity]:
    yield _turn(table, viewer)
    yield from _bags(table)
    yield from SCENARIOS[table.scenario].regions(table)
    if table.marks:
        yield MarksView(marks=table.marks)


def _warband(viewer: Viewer, table: Table, warband: Warband) -> Iterator[Entity]:
    force, objective = _force(table, warband), warband.objective
    known = objective and _knows(table, viewer, warband, objective)
    yield _with_secret(force, objective) if objective and known else force


def _card(viewer: Viewer, *sources: Any) -> Iterator[Entity]:
    yield card(viewer, *sources)


def _turn(table: Table, viewer: Viewer) -> TurnView:
    waiting = table.queue if table.phase is Phase.SPECIAL else table.hand
    seat = table[table.acting].seat if table.acting else next(iter(waiting), None)
    most = "at most " * SCENARIOS[table.scenario].may_end_early
    return TurnView(
        round=f"Turn {table.turn} of {most}{table.last_turn}"
        if table.turn
        else "Before the battle",
        phase=_PHASES[table.phase],
        seat=seat,
        pieces=(viewer.handle(table.acting),) if table.acting else (),
        rounds_left=table.last_turn - table.turn,
    )


def _bags(table: Table) -> Iterator[BagView]:
    following = bag_to_draw_from(table)
    for index in range(len(table.bags)):
        label = f"Bag {index + 1}" if len(table.bags) > 1 else "Bag"
        yield BagView(
            id=f"bag:{index}", label=label, dice=table.bag(index), next=index == following
        )
    if dice := tuple(seat for pile in table.aside for seat in pile.dice):
        yield BagView(id="bag:aside", label="Set aside until last", dice=dice)
    if table.hand[1:]:
        yield BagView(id="bag:hand", label="Drawn, to be played next", dice=table.hand[1:])


def _token(viewer: Viewer, token: Token) -> Iterator[Entity]:
    yield TokenView(
        id=token.id, label=token.label, at=token.at, radius=token.radius, seat=token.seat
    )


def _cloud(viewer: Viewer, cloud: Cloud) -> Iterator[Entity]:
    body = cloud.body
    yield ZoneView(
        id="smoke:{}:{}:{}:{}".format(*body.at, cloud.until.turn),
        label=f"Smoke, until turn {cloud.until.turn} ends",
        polygon=regular_polygon(body.at, body.radius),
        base=body.at[2],
        height=body.height,
        style="smoke",
    )


def _zones(viewer: Viewer, seat: int, zone: Zone) -> list[ZoneView]:
    return [
        ZoneView(id=f"zone:{seat}:{n}", label=zone.name, polygon=at, style="deployment", seat=seat)
        for n, at in enumerate(zone.polygons)
    ]


def _force(table: Table, warband: Warband) -> ForceView:
    scenario, seat = SCENARIOS[table.scenario], warband.seat
    return ForceView(
        id=f"force:{seat}",
        seat=seat,
        name=f"{warband.name} ({warband.faction})",
        team=warband.side if scenario.teams else None,
        counters=(*_counters(table, seat), *scenario.counters(table, seat)),
        notes=_notes(scenario.id, warband.rules),
    )


@lru_cache(maxsize=1024)
def _notes(scenario_id: str, rules: tuple[str, ...]) -> tuple[Note, ...]:
    scenario = SCENARIOS[scenario_id]
    return Note(label=scenario.title, detail=scenario.summary), *map(rule_note, rules)


def _with_secret(force: ForceView, objective: Objective) -> ForceView:
    note = Note(
        label=f"Secret objective: {objective.title}", detail=objective.detail, tone="secret"
    )
    return force.model_copy(update={"notes": (note, *force.notes)})


def _knows(table: Table, viewer: Viewer, warband: Warband, objective: Objective) -> bool:
    team = [each.seat for each in table.warbands if each.side == warband.side]
    confidants = team if objective.shared else [warband.seat]
    return table.phase is Phase.OVER or any(map(viewer.knows, confidants))


def _counters(table: Table, seat: int) -> Iterator[Counter]:
    yield Counter(label="Points", value=points_so_far(table, seat))
    if bonus := sum(line.points for line in SCENARIOS[table.scenario].bonuses(table, seat)):
        yield Counter(label="Bonus as things stand", value=bonus)
    living = [soldier for soldier in table.roster(seat) if soldier.in_play]
    if table.phase is Phase.SPECIAL:
        ready = sum(is_ready(table, soldier) for soldier in living)
        yield Counter(label="Actions", value=min(ready, actions_left(table, seat)))
    else:
        dice = sum(soldier.profile.order_dice for soldier in living)
        yield Counter(label="Orders", value=sum(soldier.unspent for soldier in living), of=dice)


def _situation(table: Table, soldier: Soldier) -> tuple[str | Token, ...]:
    """The conditions that it is in, and the tokens that it carries."""
    return *conditions(table, soldier), *(t for t in table.tokens if t.carrier == soldier.id)


def _piece(
    viewer: Viewer, soldier: Soldier, spent: bool, *situation: str | Token
) -> Iterator[Entity]:
    profile = soldier.profile
    badges = [_AMBUSH] * bool(soldier.ambush) + [_DOWN] * soldier.down
    taken = (order for order in soldier.orders if order != _DOWN.label)
    badges += [Note(label=order, detail="Its order this turn.") for order in taken]
    carried = (each for each in situation if isinstance(each, Token))
    badges += [Note(label=f"Carrying: {token.label}", tone="good") for token in carried]
    passing = {each: "" for each in situation if isinstance(each, str)}
    passing |= {each.rule: each.detail for each in soldier.effects}
    badges += [rule_note(rule, detail and f": {detail}") for rule, detail in passing.items()]
    yield PieceView(
        id=viewer.handle(soldier.id),
        seat=soldier.seat,
        name=profile.name,
        figure=profile.figure,
        at=soldier.place,
        radius=profile.radius,
        height=profile.height,
        posture="low" if soldier.down else "standing",
        health=Counter(label="Health", value=soldier.health, of=profile.health),
        badges=tuple(badges),
        spent=spent,
        bounty=profile.bounty,
    )
