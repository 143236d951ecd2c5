"""Explode: a trooper that falls Unconscious blows up as the Order ends."""

from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.events.harm import ShotAtSpot
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.rolls import Throw
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt, Outcome
from enfilade.games.infinity.sequence.casualties import TOLL, Toll
from enfilade.games.infinity.sequence.damage import kill, take_hits
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.resolution import BACKLASH, Backlash
from enfilade.games.infinity.sequence.saves import hit_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import direct_blast, with_blast

EXPLODE = RULES.skill(
    "Explode", "If it falls Unconscious it dies, in a Circular Template of Damage 13 with Shock."
)
_DETONATION = Skill(EXPLODE.name, "aro only", EXPLODE.summary, attack=True)
_BLAST = Mode(EXPLODE.name, 13, ammunition=("Shock",), direct_template="Circular")


def _detonate(profile: Profile, backlash: Backlash) -> Step[None]:
    """Like any template, it is null if it would affect an ally."""
    match, table = backlash.match, backlash.match.table
    bomb = table[backlash.piece]
    if not (bomb.unconscious and bomb.null):
        return
    attempt = with_blast(
        Scene.between_orders(table),
        Attempt(declaration=Declaration(_DETONATION, bomb.id), attribute=NO_ROLL, mode=_BLAST),
        direct_blast(_BLAST, bomb.body, bomb.at),
        None,
    )
    if attempt.void:
        match.emit(Noted(f"{bomb.name}'s blast is null: {attempt.void}.", bomb.seat))
    else:
        match.emit(ShotAtSpot(bomb.id, EXPLODE.name, bomb.at, bomb.at))
        dodgers = [each.attempt.roller for each in backlash.outcomes if _has_dodged(each)]
        hits = [hit_by(table, attempt, each) for each in attempt.caught if each not in dodgers]
        backlash.outcomes.append(Outcome(attempt, (), Throw(0, ()), ()))
        backlash.blows.extend((yield from take_hits(match, hits)))
    kill(match, match.table[bomb.id])


EXPLODE.on(BACKLASH)(_detonate)


@EXPLODE.on(TOLL)
def _detonate_late(profile: Profile, toll: Toll) -> Step[None]:
    """It has fallen to something other than the Order's attacks, such as another's blast."""
    yield from _detonate(profile, Backlash(toll.match, toll.piece, [], []))


def _has_dodged(outcome: Outcome) -> bool:
    """As against any Direct Template, it is enough to pass the roll."""
    return outcome.attempt.evades and not outcome.attempt.comms and outcome.throw.best > 0
