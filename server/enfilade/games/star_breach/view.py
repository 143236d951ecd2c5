"""The table as one audience sees it. Only the secret objectives differ between audiences."""

from collections.abc import Iterator

from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Part, Viewer, as_it_is, part
from enfilade.games.star_breach.cards import card, rule_note
from enfilade.games.star_breach.rulebook import conditions
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.sequence.acts import ready_soldiers
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Cloud, Order, Phase, Soldier, Table, Token, Zone
from enfilade.games.star_breach.tracker import forces, turn_and_bags
from enfilade.geometry import regular_polygon
from enfilade.tabletop import terrain_views
from enfilade_protocol.views import (
    Counter,
    Entity,
    Mark,
    MarksView,
    Note,
    PieceView,
    TokenView,
    ZoneView,
)

_ORDERS = {order: Note(label=order, detail="Its order this turn.") for order in Order}
_DOWN = Note(label="Down", detail="+2 to dodge rolls, unless it is a mech.", tone="good")
_AMBUSH = Note(label="Ambush", detail="May interrupt one enemy move in sight.", tone="warning")


def view(table: Table) -> Iterator[Part]:
    if not table.warbands:
        return
    yield part(terrain_views, table.terrain)
    yield part(_marks, table.marks)
    yield part(_tokens, table.tokens)
    yield part(_clouds, table.clouds)
    yield part(as_it_is, *SCENARIOS[table.scenario].regions(table))
    yield from turn_and_bags(table)
    ready = [ready_soldiers(table, each.seat) for each in table.warbands]
    yield from forces(table, ready)
    yield part(_zones, [each.zone for each in table.warbands])
    yield from _soldiers(table, {soldier.id for soldiers in ready for soldier in soldiers})


def _soldiers(table: Table, ready: set[PieceId]) -> Iterator[Part]:
    acting = table.phase in (Phase.ORDERS, Phase.SPECIAL)
    loads = [token for token in table.tokens if token.carrier]
    for soldier in table.soldiers:
        if soldier.in_play:
            spent = acting and soldier.id not in ready
            carried = tuple(each for each in loads if each.carrier == soldier.id) if loads else ()
            yield part(_piece, soldier, spent, conditions(table, soldier), carried)
            now = stats(table, soldier)
            yield part(card, soldier.id, soldier.profile, soldier.weapons, soldier.uses, now)


def _marks(viewer: Viewer, marks: tuple[Mark, ...]) -> Iterator[Entity]:
    if marks:
        yield MarksView(marks=marks)


def _tokens(viewer: Viewer, tokens: tuple[Token, ...]) -> Iterator[Entity]:
    for each in tokens:
        if not each.carrier:
            yield TokenView(
                id=each.id, label=each.label, at=each.at, radius=each.radius, seat=each.seat
            )


def _clouds(viewer: Viewer, clouds: tuple[Cloud, ...]) -> Iterator[Entity]:
    for cloud in clouds:
        at, radius, height = cloud.body
        yield ZoneView(
            id="smoke:{}:{}:{}:{}".format(*at, cloud.until.turn),
            label=f"Smoke, until turn {cloud.until.turn} ends",
            polygon=regular_polygon(at, radius),
            base=at[2],
            height=height,
            style="smoke",
        )


def _zones(viewer: Viewer, zones: list[Zone | None]) -> list[ZoneView]:
    return [
        ZoneView(id=f"zone:{seat}:{n}", label=zone.name, polygon=at, style="deployment", seat=seat)
        for seat, zone in enumerate(zones)
        if zone
        for n, at in enumerate(zone.polygons)
    ]


def _piece(
    viewer: Viewer, soldier: Soldier, spent: bool, rules: tuple[str, ...], load: tuple[Token, ...]
) -> Iterator[Entity]:
    profile = soldier.profile
    badges = [_AMBUSH] * bool(soldier.ambush) + [_DOWN] * soldier.down
    badges += [_ORDERS[order] for order in soldier.orders if order is not Order.DOWN]
    badges += [Note(label=f"Carrying: {token.label}", tone="good") for token in load]
    passing = dict.fromkeys(rules, "") | {each.rule: each.detail for each in soldier.effects}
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
