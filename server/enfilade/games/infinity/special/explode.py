"""Explode: a trooper that falls Unconscious blows up as the Order ends."""

from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.events.harm import ShotAtSpot
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt
from enfilade.games.infinity.sequence.casualties import TOLL, Toll
from enfilade.games.infinity.sequence.damage import kill, take_hits
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.saves import hit_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import direct_blast, with_blast

EXPLODE = RULES.define(
    "Explode", "If it falls Unconscious it dies, in a Circular Template of Damage 13 with Shock."
)
_DETONATION = Skill(EXPLODE.name, "aro only", EXPLODE.summary, attack=True)
_BLAST = Mode(EXPLODE.name, 13, ammunition=("Shock",), direct_template="Circular")


@EXPLODE.on(TOLL)
def _detonate(profile: Profile, toll: Toll) -> Step[None]:
    """Like any template, it is null if it would affect an ally."""
    match, table, bomb = toll.match, toll.match.table, toll.trooper
    if not (bomb.unconscious and bomb.null):
        return
    attempt = with_blast(
        Scene(table, Order(table.active_seat, ())),
        Attempt(declaration=Declaration(_DETONATION, bomb.id), attribute=NO_ROLL, mode=_BLAST),
        direct_blast(_BLAST, bomb.body, bomb.at),
        None,
    )
    if attempt.void:
        match.emit(Noted(f"{bomb.name}'s blast is null: {attempt.void}.", bomb.seat))
    else:
        match.emit(ShotAtSpot(bomb.id, EXPLODE.name, bomb.at, bomb.at))
        yield from take_hits(match, [hit_by(table, attempt, each) for each in attempt.caught])
    kill(match, match.table[bomb.id])
