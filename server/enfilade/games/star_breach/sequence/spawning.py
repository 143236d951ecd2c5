"""Soldiers that join a warband in the middle of a battle."""

from dataclasses import replace

from enfilade.engine.state import PieceId, owner_of, piece_id
from enfilade.games.star_breach.events.field import Spawned
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.displacement import nearest_place
from enfilade.games.star_breach.table import Soldier
from enfilade.geometry import Point


def spawn(match: Battle, seat: int, profile: Profile, near: Point) -> PieceId:
    """It stands at the nearest legal place, with its die in the bag. Its death scores nothing."""
    table = match.table
    brought = [each for each in table.soldiers if owner_of(each.id) == seat]
    kin = sum(each.profile.kind == profile.kind for each in brought)
    profile = replace(
        profile,
        name=f"{profile.name} {kin + 1}" if kin else profile.name,
        bounty=0,
        traits=(*profile.traits, *table.scenario_rules),
    )
    piece = piece_id(seat, len(brought))
    soldier = Soldier(piece, seat, profile, profile.health, profile.weapons, spawned=True)
    match.introduce({piece: near})
    match.emit(Spawned(soldier.changed(place=nearest_place(table, soldier, near))))
    return piece
