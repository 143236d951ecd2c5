"""Where the turn stands and what each side has left, as one audience may see it."""

from collections import Counter as Tally
from collections.abc import Iterator

from enfilade.engine.hooks import Gather
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import Army, OrderMarker, Phase, group_name
from enfilade.games.infinity.sequence.impetuous import impetuous_troopers
from enfilade.games.infinity.sequence.survivors import victory_points
from enfilade.games.infinity.table import Table
from enfilade_protocol.views import Counter, ForceView, Note, TurnView

_PHASES: dict[Phase, str] = {
    "initiative": "Initiative",
    "deployment": "Deployment",
    "tactical": "Tactical Phase",
    "orders": "Orders",
}
_LEADERLESS = Note(
    label="Loss of Lieutenant", detail="Each trooper may use only its own Order.", tone="bad"
)
_RETREATING = Note(
    label="Retreat!", detail="Troopers that leave by their own table edge survive.", tone="bad"
)
_RATIONED = Note(label="One Command Token", detail="No more may be spent in this turn.", tone="bad")

BRIEFING: Gather[Table, int, Note] = Gather()
"""What the scenario's rules tell a seat, and nobody else, of its objectives."""


def turn_view(viewer: Viewer, table: Table) -> Iterator[TurnView]:
    if table.phase in ("initiative", "deployment"):
        seat = table.to_deploy[0] if table.to_deploy else None
        yield TurnView(round="Before the battle", phase=_PHASES[table.phase], seat=seat)
        return
    rounds, seat = table.scenario.rounds, table.active_seat
    rushing = any(t.tag or viewer.knows(seat) for t, _ in impetuous_troopers(table, seat))
    yield TurnView(
        round=f"Round {min(table.round, rounds)} of {rounds}" if rounds else f"Round {table.round}",
        phase="Impetuous Phase" if rushing else _PHASES[table.phase],
        seat=seat,
        pieces=tuple(map(viewer.handle, table.acting)),
    )


def force_view(viewer: Viewer, table: Table, seat: int) -> Iterator[ForceView]:
    army, own = table.armies[seat], viewer.knows(seat)
    counters = list(_orders(table, army, own))
    if table.scenario.full_rules:
        tokens = Counter(label="Command Tokens", value=army.command_tokens, of=army.tokens_issued)
        counters.append(tokens)
    if table.scenario.mission:
        counters.append(Counter(label="Objective Points", value=army.objective_points))
    if own and table.scenario.points:
        counters.append(Counter(label="Victory Points", value=victory_points(table, seat)))
    plights = (
        (_RETREATING, army.retreating),
        (_LEADERLESS, army.loss_of_lieutenant),
        (_RATIONED, army.tokens_frozen),
    )
    yield ForceView(
        id=f"force:{seat}",
        seat=seat,
        name=army.name if own else army.faction,
        counters=tuple(counters),
        notes=(*(note for note, holds in plights if holds), *_briefing(table, seat, own)),
    )


def _briefing(table: Table, seat: int, own: bool) -> Iterator[Note]:
    army = table.armies[seat]
    if own:
        yield from BRIEFING([table], seat)
    if own and army.secrets.segment:
        yield Note(label="Parachutists", detail=army.secrets.segment, tone="secret")
    for award in army.awards:
        yield Note(label=f"{award.label} (+{award.points})", tone="good")


def _orders(table: Table, army: Army, own: bool) -> Iterator[Counter]:
    def label(order: OrderMarker) -> str:
        pooled = order.kind == "Regular" and army.groups > 1
        return f"{group_name(order.group)} Orders" if pooled else f"{order.kind} Orders"

    def is_shown(order: OrderMarker) -> bool:
        return own or (
            order.kind != "Hidden" and not (order.holder and not table[order.holder].tag)
        )

    shown = list(filter(is_shown, army.counted))
    shown.sort(key=lambda order: (order.kind != "Regular", order.kind, order.group))
    left = Tally(map(label, filter(is_shown, army.orders)))
    for name, counted in Tally(map(label, shown)).items():
        yield Counter(label=name, value=left[name], of=counted)
