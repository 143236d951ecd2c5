"""Where the battle stands: the turn, the bags, and each warband's score and objective."""

from collections.abc import Iterator, Sequence, Sized
from functools import lru_cache

from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.star_breach.cards import rule_note
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.sequence.acts import actions_left
from enfilade.games.star_breach.sequence.bags import bag_to_draw_from
from enfilade.games.star_breach.sequence.scoring import points_so_far
from enfilade.games.star_breach.table import Objective, Phase, Pile, Table, Time, Warband
from enfilade_protocol.views import BagView, Counter, Entity, ForceView, Note, TurnView

_PHASES = {
    Phase.DEPLOYMENT: "Deployment",
    Phase.START: "Start of the turn",
    Phase.ORDERS: "Order dice",
    Phase.SPECIAL: "Special actions",
    Phase.END: "End of the turn",
    Phase.OVER: "Battle over",
}


def turn_and_bags(table: Table) -> Iterator[Part]:
    waiting = table.queue if table.phase is Phase.SPECIAL else table.hand
    seat = table[table.acting].seat if table.acting else next(iter(waiting), None)
    yield part(_turn, table.scenario, table.time, table.last_turn, seat, table.acting)
    following = bag_to_draw_from(table)
    for index in range(len(table.bags)):
        yield part(_bag, index, len(table.bags), table.bag(index), index == following)
    yield part(_out_of_the_bags, table.aside, table.hand[1:])


def forces(table: Table, ready: Sequence[Sized]) -> Iterator[Part]:
    """`ready` has each seat's `ready_soldiers`."""
    scenario = SCENARIOS[table.scenario]
    points, tallies = points_so_far(table), scenario.tallies(table)
    for seat, warband in enumerate(table.warbands):
        counters = [Counter(label="Points", value=points[seat])]
        if bonus := sum([line.points for line in scenario.bonuses(table, seat)]):
            counters.append(Counter(label="Bonus as things stand", value=bonus))
        counters += _to_spend(table, seat, len(ready[seat])), *tallies[seat : seat + 1]
        title = seat, warband.side, warband.name, warband.faction
        secret = warband.objective, _confidants(table, warband)
        yield part(_force, table.scenario, *title, warband.rules, tuple(counters), *secret)


def _to_spend(table: Table, seat: int, ready: int) -> Counter:
    if table.phase is Phase.SPECIAL:
        return Counter(label="Actions", value=ready and min(ready, actions_left(table, seat)))
    return Counter(label="Orders", value=table.unspent(seat), of=table.roll_call.dice[seat])


def _confidants(table: Table, warband: Warband) -> tuple[int, ...] | None:
    """The seats that know its objective, or None once everybody does."""
    if table.phase is Phase.OVER:
        return None
    if warband.objective and warband.objective.shared:
        return tuple([each.seat for each in table.warbands if each.side == warband.side])
    return (warband.seat,)


def _turn(
    viewer: Viewer, scenario: str, now: Time, last: int, seat: int | None, acting: PieceId | None
) -> Iterator[Entity]:
    most = "at most " * SCENARIOS[scenario].may_end_early
    yield TurnView(
        round=f"Turn {now.turn} of {most}{last}" if now.turn else "Before the battle",
        rounds_left=last - now.turn,
        phase=_PHASES[now.phase],
        seat=seat,
        pieces=(viewer.handle(acting),) if acting else (),
    )


def _bag(
    viewer: Viewer, index: int, bags: int, dice: tuple[int, ...], following: bool
) -> Iterator[Entity]:
    label = f"Bag {index + 1}" if bags > 1 else "Bag"
    yield BagView(id=f"bag:{index}", label=label, dice=dice, next=following)


def _out_of_the_bags(
    viewer: Viewer, aside: tuple[Pile, ...], drawn: tuple[int, ...]
) -> Iterator[Entity]:
    if dice := tuple(seat for pile in aside for seat in pile.dice):
        yield BagView(id="bag:aside", label="Set aside until last", dice=dice)
    if drawn:
        yield BagView(id="bag:hand", label="Drawn, to be played next", dice=drawn)


def _force(
    viewer: Viewer,
    scenario: str,
    seat: int,
    side: int,
    name: str,
    faction: str,
    rules: tuple[str, ...],
    counters: tuple[Counter, ...],
    objective: Objective | None,
    confidants: tuple[int, ...] | None,
) -> Iterator[Entity]:
    known = objective and (confidants is None or any(map(viewer.knows, confidants)))
    yield ForceView(
        id=f"force:{seat}",
        seat=seat,
        name=f"{name} ({faction})",
        team=side if SCENARIOS[scenario].teams else None,
        counters=counters,
        notes=_notes(scenario, rules, objective if known else None),
    )


@lru_cache(maxsize=4096)
def _notes(scenario_id: str, rules: tuple[str, ...], secret: Objective | None) -> tuple[Note, ...]:
    scenario = SCENARIOS[scenario_id]
    notes = Note(label=scenario.title, detail=scenario.summary), *map(rule_note, rules)
    if secret is None:
        return notes
    label = f"Secret objective: {secret.title}"
    return Note(label=label, detail=secret.detail, tone="secret"), *notes
