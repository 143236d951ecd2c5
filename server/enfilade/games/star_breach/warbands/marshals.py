"""The Intergalactic Marshals."""

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.kinship import alpha_of
from enfilade.games.star_breach.sequence.bags import DIE_DRAWN, Draw, draw_blind
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS, FOUGHT_AGAINST, Blow
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shots import DODGE_TERMS, SHOT_AT, Shot
from enfilade.games.star_breach.sight import near, sees
from enfilade.games.star_breach.table import Soldier, Table, Warband
from enfilade_protocol.base import Modifier

I_AM_THE_LAW = RULES.define(
    "I Am the Law", "Once a turn, may put a die that was drawn blind back, and draw again."
)


@offering(I_AM_THE_LAW).on(DIE_DRAWN)
def _overrule(bearer: Warband, draw: Draw, seat: int) -> Step[int]:
    match, table = draw.match, draw.match.table
    spent = bearer.times_used(I_AM_THE_LAW.name, table.turn_start)
    if spent or not table.survives(bearer.seat) or table.arriving or len(set(draw.bag)) < 2:
        return seat
    again = plain_option("Draw again", "support", True, hint=I_AM_THE_LAW.summary)
    offers = [Offer(bearer.seat, f"{match.player(seat)}’s die has been drawn", [again])]
    if not (yield from offer(match, I_AM_THE_LAW.name, offers)):
        return seat
    match.emit(Used(bearer.seat, I_AM_THE_LAW.name))
    return draw_blind(match, draw.bag)


INFAMOUS_REPUTATION = RULES.define(
    "Infamous Reputation",
    'Enemies in sight of the Alpha within 18" have −2 to attack and combat rolls on its warband.',
)


def _overawed(table: Table, member: Soldier, attacker: Soldier, terms: Terms) -> Terms:
    alpha = alpha_of(table, member)
    close = alpha and table.opposed(alpha.seat, attacker.seat) and near(alpha, [attacker], 18)
    if alpha and close and sees(table, alpha, attacker):
        return *terms, Modifier(label=INFAMOUS_REPUTATION.name, value=-2)
    return terms


@INFAMOUS_REPUTATION.on(SHOT_AT)
def _shake_the_aim(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return _overawed(shot.table, bearer, shot.shooter, terms)


@INFAMOUS_REPUTATION.on(FOUGHT_AGAINST)
def _stay_the_hand(bearer: Soldier, blow: Blow, terms: Terms) -> Terms:
    return _overawed(blow.table, bearer, blow.fighter, terms)


RIOT_SHIELD = RULES.define("Plasma Riot Shield", "+1 to dodge and close combat rolls.")
modifying(RIOT_SHIELD, 1, DODGE_TERMS, COMBAT_TERMS)
