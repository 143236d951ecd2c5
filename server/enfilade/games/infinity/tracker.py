"""Where the turn stands and what each side has left, as one audience may see it."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from enfilade.engine.hooks import Gather
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import Army, OrderMarker, Phase, group_name
from enfilade.games.infinity.scenarios import Scenario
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

BRIEFING: Gather[Scenario, Army, Note] = Gather()
"""What the scenario's rules tell a seat, and nobody else, of its objectives."""


def tracker_parts(table: Table) -> Iterator[Part]:
    scenario, active = table.scenario, table.active_seat
    if table.phase in ("initiative", "deployment"):
        yield part(_preparation, table.phase, table.to_deploy)
    else:
        rushing = [each.tag for each, _ in impetuous_troopers(table, active)]
        yield part(_turn, scenario, table.round, active, table.phase, table.acting, rushing)
    unseen = table.troopers.unseen
    for seat, army in enumerate(table.armies):
        shown = army.changed(luck=(0, 0))
        yield part(_force, scenario, seat, shown, victory_points(table, seat), unseen)


def _preparation(viewer: Viewer, phase: Phase, to_deploy: tuple[int, ...]) -> Iterator[TurnView]:
    seat = to_deploy[0] if to_deploy else None
    yield TurnView(round="Before the battle", phase=_PHASES[phase], seat=seat)


def _turn(
    viewer: Viewer,
    scenario: Scenario,
    number: int,
    seat: int,
    phase: Phase,
    acting: tuple[PieceId, ...],
    impetuous_tags: list[str],
) -> Iterator[TurnView]:
    rounds = scenario.rounds
    rushing = any(tag or viewer.knows(seat) for tag in impetuous_tags)
    yield TurnView(
        round=f"Round {min(number, rounds)} of {rounds}" if rounds else f"Round {number}",
        phase="Impetuous Phase" if rushing else _PHASES[phase],
        seat=seat,
        pieces=tuple(map(viewer.handle, acting)),
    )


def _force(
    viewer: Viewer, scenario: Scenario, seat: int, army: Army, worth: int, unseen: list[PieceId]
) -> Iterator[ForceView]:
    own = viewer.knows(seat)
    counters = list(_orders(army, own, unseen))
    if scenario.full_rules:
        counters.append(_counter("Command Tokens", army.command_tokens, army.tokens_issued))
    if scenario.mission:
        counters.append(_counter("Objective Points", army.objective_points))
    if own and scenario.points:
        counters.append(_counter("Victory Points", worth))
    yield ForceView(
        id=f"force:{seat}",
        seat=seat,
        name=army.name if own else army.faction,
        counters=tuple(counters),
        notes=tuple(_notes(scenario, army, own)),
    )


def _notes(scenario: Scenario, army: Army, own: bool) -> Iterator[Note]:
    plights = (
        (_RETREATING, army.retreating),
        (_LEADERLESS, army.loss_of_lieutenant),
        (_RATIONED, army.tokens_frozen),
    )
    yield from (note for note, holds in plights if holds)
    if own:
        yield from BRIEFING([scenario], army)
    if own and army.secrets.segment:
        yield Note(label="Parachutists", detail=army.secrets.segment, tone="secret")
    for award in army.awards:
        yield Note(label=f"{award.label} (+{award.points})", tone="good")


def _orders(army: Army, own: bool, unseen: Collection[PieceId]) -> Iterator[Counter]:
    def kinds(orders: tuple[OrderMarker, ...]) -> list[tuple[bool, str, int]]:
        """Regular Orders sort first, by Combat Group."""
        return [
            (False, order.kind, order.group) if order.kind == "Regular" else (True, order.kind, 0)
            for order in orders
            if own or not (order.kind == "Hidden" or order.holder in unseen)
        ]

    counted, left = kinds(army.counted), kinds(army.orders)
    for each in sorted({*counted}):
        special, kind, group = each
        label = kind if special or army.groups == 1 else group_name(group)
        yield _counter(f"{label} Orders", left.count(each), counted.count(each))


@lru_cache(maxsize=4096)
def _counter(label: str, value: int, of: int | None = None) -> Counter:
    """The same object each time, so that a patch can tell at a glance."""
    return Counter(label=label, value=value, of=of)
