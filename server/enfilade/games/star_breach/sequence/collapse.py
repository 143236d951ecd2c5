"""A hole opens in the scenery, and whatever stood on that part falls."""

from dataclasses import replace

from enfilade.engine.match import Step
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.field import TerrainChanged
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.movement import go
from enfilade.games.star_breach.sequence.spawning import nearest_place
from enfilade.games.star_breach.table import Soldier
from enfilade.geometry import Point, Terrain, distance, standing_fault, surfaces_at
from enfilade.geometry.holes import with_hole
from enfilade.tabletop import Journey


def open_hole(match: Battle, at: Point, width: int, cause: Soldier) -> Step[None]:
    terrain = with_hole(match.table.terrain, at, width)
    match.emit(TerrainChanged(terrain))
    for token in match.table.tokens:
        if (floor := _floor_under(terrain, token.at)) != token.at:
            match.emit(TokenSet(replace(token, at=floor)))
    for piece in [each.id for each in match.table.standing]:
        soldier = match.table[piece]
        if soldier.place and standing_fault(terrain, soldier.body):
            start = soldier.at
            end = nearest_place(match.table, soldier, _floor_under(terrain, start))
            fall = Journey((start, end), distance(start, end), (max(0, start[2] - end[2]),))
            yield from go(match, piece, fall, "drops", cause)


def _floor_under(terrain: Terrain, point: Point) -> Point:
    x, y, z = point
    return x, y, max((level for level in surfaces_at(terrain, x, y) if level <= z), default=z)
