"""The Levels of Airborne Deployment that come on at the table's edge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Bearer
from enfilade.engine.parameters import Alternative, Choice
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.declarations import Skill
from enfilade.games.infinity.sequence.deployment import PLANS, Plan
from enfilade.games.infinity.sequence.entry import Stretch, along_edge, edge_of, stretches
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.games.infinity.special.airborne import AIRBORNE, WAYS_IN, WayIn
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, base_inside

PARACHUTIST = RULES.skill(
    "Parachutist",
    "Comes on along the half of a table edge that was chosen in secret during deployment.",
    grants=(AIRBORNE,),
)
AIRBORNE_INFILTRATION = RULES.skill(
    "Airborne Infiltration",
    "Comes on at any table edge, outside the enemy's Deployment Zone.",
    grants=(PARACHUTIST,),
)
TACTICAL_JUMP = RULES.skill(
    "Tactical Jump", "Comes on at any table edge, even the enemy's own.", grants=(AIRBORNE,)
)
WALK_ON = Skill(
    AIRBORNE.name,
    "entire order",
    "Come on at the nearest free point of the table's edge.",
    movement=True,
    discreet=True,
)


@dataclass(frozen=True)
class AtTheEdge(WayIn):
    allowed: tuple[Stretch, ...]

    def suggest(self, table: Table, trooper: Trooper, beside: Sequence[Trooper]) -> Point | None:
        if not self.allowed:
            return None
        # Others may come with it, and all must be within one half of the edge.
        halves = _overlaps(self.allowed[:1], _halves(table.scenario).values())
        roomiest = max(halves, key=lambda each: each.high - each.low)
        wanted = beside[0].at if beside else roomiest.middle(table.scenario)
        return along_edge(table, trooper.changed(at=wanted), self.allowed)

    def settle(self, table: Table, trooper: Trooper) -> Point:
        if at := along_edge(table, trooper, self.allowed):
            return at
        raise Refusal(f"There is no room for {trooper.true_name} at the edge of the table.")

    def check(self, table: Table, troopers: Sequence[Trooper]) -> None:
        outlines = (each.outline(table.scenario) for each in _halves(table.scenario).values())
        if troopers[1:] and not any(
            all(base_inside(t.body, o) for t in troopers) for o in outlines
        ):
            raise Refusal("They must all come on along the same half of one table edge.")


def _halves(scenario: Scenario) -> dict[str, Stretch]:
    """The eight segments of the table's border, by name."""
    x, y = scenario.width // 2, scenario.depth // 2
    segments = {}
    for side in ("West", "East"):
        segments[f"{side} edge, south half"] = Stretch(side, 0, y)
        segments[f"{side} edge, north half"] = Stretch(side, y, scenario.depth)
    for end in ("South", "North"):
        segments[f"{end} edge, west half"] = Stretch(end, 0, x)
        segments[f"{end} edge, east half"] = Stretch(end, x, scenario.width)
    return segments


def _open_border(table: Table, seat: int) -> list[Stretch]:
    return stretches(
        table.scenario, edge_of(table, seat), table.scenario.depth - table.scenario.zone_depth
    )


def _open_part(table: Table, seat: int, segment: Stretch) -> list[Stretch]:
    return _overlaps(_open_border(table, seat), [segment])


def _overlaps(some: Iterable[Stretch], others: Iterable[Stretch]) -> list[Stretch]:
    parts = (
        Stretch(one.side, max(one.low, other.low), min(one.high, other.high))
        for one, other in product(some, others)
        if one.side == other.side
    )
    return [part for part in parts if part.low < part.high]


def _way(table: Table, allowed: Sequence[Stretch]) -> AtTheEdge:
    return AtTheEdge(WALK_ON, tuple(each.outline(table.scenario) for each in allowed), (*allowed,))


@PARACHUTIST.on(PLANS)
def _choose_segment(bearer: Bearer, where: tuple[Table, int]) -> Iterator[Choice[Plan]]:
    table, seat = where
    if AIRBORNE_INFILTRATION.name not in bearer.rules:
        alternatives: list[Alternative[Plan]] = [
            Alternative(
                partial(write_down, seat=seat, segment=name),
                name,
                polygon=parts[0].outline(table.scenario),
            )
            for name, segment in _halves(table.scenario).items()
            if (parts := _open_part(table, seat, segment))
        ]
        yield Choice("segment", "Where your Parachutists will come on", alternatives)


@PARACHUTIST.on(WAYS_IN)
def _by_the_chosen_segment(bearer: Trooper, table: Table) -> Iterator[WayIn]:
    segment = _halves(table.scenario).get(table.armies[bearer.seat].secrets.segment)
    if segment and {AIRBORNE_INFILTRATION.name, TACTICAL_JUMP.name}.isdisjoint(bearer.rules):
        yield _way(table, _open_part(table, bearer.seat, segment))


@AIRBORNE_INFILTRATION.on(WAYS_IN)
def _by_any_open_edge(bearer: Trooper, table: Table) -> Iterator[WayIn]:
    if TACTICAL_JUMP.name not in bearer.rules:
        yield _way(table, _open_border(table, bearer.seat))


@TACTICAL_JUMP.on(WAYS_IN)
def _by_any_edge(bearer: Trooper, table: Table) -> Iterator[WayIn]:
    yield _way(table, stretches(table.scenario, edge_of(table, bearer.seat), table.scenario.depth))
