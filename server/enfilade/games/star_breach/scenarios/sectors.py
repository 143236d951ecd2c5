"""Secure the Sectors, for two or three players."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from enfilade.games.star_breach.memos import per_scene
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.table import Soldier, Table, Zone
from enfilade.geometry import Polygon, base_inside, rectangle
from enfilade_protocol.sight import Goal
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


def _headcounts(table: Table, soldiers: Iterable[Soldier]) -> defaultdict[str, Counter[int]]:
    """How many of each seat's are wholly inside each sector."""
    inside: defaultdict[str, Counter[int]] = defaultdict(Counter)
    width, depth = table.terrain.width, table.terrain.depth
    for soldier in soldiers:
        x, y, _ = soldier.at
        name = _NAMES[3 * y // depth][3 * x // width]
        if base_inside(soldier.body, _sectors(width, depth)[name]):
            inside[name][soldier.seat] += 1
    return inside


@per_scene
def _holders(table: Table) -> dict[str, int]:
    """Whoever has more soldiers in a sector than any other warband."""
    inside = _headcounts(table, table.contenders)
    ranked = {name: [*counts.most_common(2), (0, 0)] for name, counts in inside.items()}
    return {name: first[0] for name, (first, second, *_) in ranked.items() if first[1] > second[1]}


def _starts_in(zone: Zone | None, sector: Polygon) -> bool:
    if zone is None:
        return False
    (near, _, far, _), (low, _, high, _) = zone.polygon, sector
    return all(near[axis] < high[axis] and low[axis] < far[axis] for axis in (0, 1))


def _points(table: Table, seat: int, name: str) -> int:
    sector = _sectors(table.terrain.width, table.terrain.depth)[name]
    starters = [each.seat for each in table.warbands if _starts_in(each.zone, sector)]
    unclaimed = CENTRE if name == _MIDDLE else NEUTRAL
    return OWN if seat in starters else RIVAL if starters else unclaimed


def _held(table: Table, seat: int) -> Iterator[ScoreLine]:
    for name in _sectors(table.terrain.width, table.terrain.depth):
        if _holders(table).get(name) == seat:
            yield ScoreLine(label=f"{name} sector", points=_points(table, seat, name))


def _regions(table: Table) -> Iterator[ZoneView]:
    for name, sector in _sectors(table.terrain.width, table.terrain.depth).items():
        label, seat = f"{name} sector", _holders(table).get(name)
        yield ZoneView(id=f"sector:{name}", label=label, polygon=sector, style="sector", seat=seat)


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    """The sectors that its warband would hold with the soldier, and would not without it."""
    others = _headcounts(table, (each for each in table.contenders if each.id != soldier.id))
    for name, sector in _sectors(table.terrain.width, table.terrain.depth).items():
        own = others[name].pop(soldier.seat, 0)
        if own == max(others[name].values(), default=0):
            (west, south), _, (east, north), _ = sector
            yield Goal(
                label=f"{name} sector",
                kind="post",
                at=((west + east) // 2, (south + north) // 2, 0),
                within=min(east - west, north - south) // 2 - soldier.profile.radius,
                points=_points(table, soldier.seat, name),
            )


SECURE_THE_SECTORS = Scenario(
    "secure-the-sectors",
    "Secure the Sectors",
    "Six turns. End with the most soldiers wholly in a sector: 10 where you started, 30 where an "
    "enemy did, 25 for the centre and 15 for any other.",
    players=(2, 3),
    settings=(DEPLOYMENT,),
    bonuses=_held,
    goals=_goals,
    regions=_regions,
)
