"""Falling Damage."""

import math

from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.damage import take_hits
from enfilade.games.infinity.sequence.saves import Hit
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import TOLERANCE, inches
from enfilade.tabletop import in_inches

DAMAGE_PER_SECTION = 10
FALL = Mode("Fall", damage=0, burst=1, traits=("Continuous",))


def falling_damage(trooper: Trooper, height: int) -> int:
    """Each length of its first MOV value counts, whole or not."""
    section = inches(max(1, trooper.profile.mov[0]))
    return DAMAGE_PER_SECTION * max(0, math.ceil((height - TOLERANCE) / section))


def fall(match: Match[Table], piece: PieceId, height: int) -> Step[None]:
    trooper = match.table[piece]
    if trooper.on_table and (damage := falling_damage(trooper, height)):
        match.emit(Noted(f"{trooper.name} falls {in_inches(height)}.", trooper.seat, "bad"))
        yield from take_hits(match, [Hit(trooper, FALL, damage)])
