"""A hole opens in the scenery, and whatever stood on that part falls."""

from dataclasses import replace

from enfilade.engine.match import Step
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.field import TerrainChanged
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.displacement import floor_under, nearest_place
from enfilade.games.star_breach.sequence.movement import go
from enfilade.games.star_breach.table import Soldier
from enfilade.geometry import Point, distance, standing_fault
from enfilade.geometry.holes import with_hole
from enfilade.tabletop import Journey


def open_hole(match: Battle, at: Point, width: int, cause: Soldier) -> Step[None]:
    terrain = with_hole(match.table.terrain, at, width)
    match.emit(TerrainChanged(terrain))
    for token in match.table.tokens:
        if (floor := floor_under(terrain, token.at)) != token.at:
            match.emit(TokenSet(replace(token, at=floor)))
    for piece in [each.id for each in match.table.standing]:
        soldier = match.table[piece]
        if soldier.place and standing_fault(terrain, soldier.body):
            start = soldier.at
            end = nearest_place(match.table, soldier, floor_under(terrain, start))
            fall = Journey((start, end), distance(start, end), (max(0, start[2] - end[2]),))
            yield from go(match, piece, fall, "drops", cause)
