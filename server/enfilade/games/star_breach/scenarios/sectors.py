"""Secure the Sectors, for two or three players."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from enfilade.games.star_breach.memos import per_table
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.table import Table, Zone
from enfilade.geometry import Polygon, base_inside, rectangle
from enfilade_protocol.views import ScoreLine, ZoneView

OWN, NEUTRAL, CENTRE, RIVAL = 10, 15, 25, 30

_MIDDLE = "Centre"
_NAMES = (
    ("South-west", "South", "South-east"),
    ("West", _MIDDLE, "East"),
    ("North-west", "North", "North-east"),
)


@lru_cache(maxsize=4)
def _sectors(width: int, depth: int) -> dict[str, Polygon]:
    wide, deep = width // 3, depth // 3
    return {
        _NAMES[y][x]: rectangle(x * wide, y * deep, (x + 1) * wide, (y + 1) * deep)
        for y, x in product(range(3), repeat=2)
    }


@per_table
def _holders(table: Table) -> dict[str, int]:
    """Whoever has more soldiers wholly inside a sector than any other warband."""
    inside: defaultdict[str, Counter[int]] = defaultdict(Counter)
    width, depth = table.terrain.width, table.terrain.depth
    for soldier in table.contenders:
        x, y, _ = soldier.at
        name = _NAMES[3 * y // depth][3 * x // width]
        if base_inside(soldier.body, _sectors(width, depth)[name]):
            inside[name][soldier.seat] += 1
    ranked = {name: [*counts.most_common(2), (0, 0)] for name, counts in inside.items()}
    return {name: first[0] for name, (first, second, *_) in ranked.items() if first[1] > second[1]}


def _starts_in(zone: Zone | None, sector: Polygon) -> bool:
    if zone is None:
        return False
    (near, _, far, _), (low, _, high, _) = zone.polygon, sector
    return all(near[axis] < high[axis] and low[axis] < far[axis] for axis in (0, 1))


def _held(table: Table, seat: int) -> Iterator[ScoreLine]:
    for name, sector in _sectors(table.terrain.width, table.terrain.depth).items():
        if _holders(table).get(name) == seat:
            starters = [each.seat for each in table.warbands if _starts_in(each.zone, sector)]
            unclaimed = CENTRE if name == _MIDDLE else NEUTRAL
            points = OWN if seat in starters else RIVAL if starters else unclaimed
            yield ScoreLine(label=f"{name} sector", points=points)


def _regions(table: Table) -> Iterator[ZoneView]:
    for name, sector in _sectors(table.terrain.width, table.terrain.depth).items():
        label, seat = f"{name} sector", _holders(table).get(name)
        yield ZoneView(id=f"sector:{name}", label=label, polygon=sector, style="sector", seat=seat)


SECURE_THE_SECTORS = Scenario(
    "secure-the-sectors",
    "Secure the Sectors",
    "Six turns. End with the most soldiers wholly in a sector: 10 where you started, 30 where an "
    "enemy did, 25 for the centre and 15 for any other.",
    players=(2, 3),
    settings=(DEPLOYMENT,),
    bonuses=_held,
    regions=_regions,
)
