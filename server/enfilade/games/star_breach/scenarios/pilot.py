"""The stranded pilot as a target. He is a token, but is shot at and charged as a soldier is."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.state import piece_id
from enfilade.games.star_breach.events.battle import Awarded
from enfilade.games.star_breach.events.field import TokenRemoved
from enfilade.games.star_breach.events.soldiers import Struck
from enfilade.games.star_breach.profiles import Profile, Stats
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Act
from enfilade.games.star_breach.sequence.aiming import ATTACK_BARS, Aiming
from enfilade.games.star_breach.sequence.ambush import travel
from enfilade.games.star_breach.sequence.chances import formula, percent_to_beat, total
from enfilade.games.star_breach.sequence.charges import charges
from enfilade.games.star_breach.sequence.movement import hindrance, mover_for
from enfilade.games.star_breach.sequence.rolls import Roll, make
from enfilade.games.star_breach.sequence.shots import Shot, attack_terms, dodge_terms
from enfilade.games.star_breach.sight import sees
from enfilade.games.star_breach.table import Order, Phase, Soldier, Table, Token
from enfilade.geometry import MM, within
from enfilade.tabletop import Journey, Mover

PILOT = "Pilot"
KILLED = 15

_PROFILE = Profile(
    name=PILOT,
    kind=PILOT,
    role="soldier",
    mech=False,
    stats=Stats(),
    health=1,
    cost=0,
    bounty=0,
    figure="light",
    radius=25 * MM // 2,
    height=32 * MM,
    weapons=(),
)


def ways_to_kill(table: Table, alpha: Soldier, order: Order, rescuer: int) -> Iterator[Option[Act]]:
    """A Fire order or an Assault order, while nobody carries the pilot."""
    for token in table.tokens:
        if token.label == PILOT and not token.carrier and table.phase is Phase.ORDERS:
            piece = piece_id(rescuer, len(table.soldiers))
            pilot = Soldier(piece, rescuer, _PROFILE, 1, (), token.at, down=True)
            imagined = table.changed(soldiers=(*table.soldiers, pilot))
            if order is Order.FIRE:
                yield from _shots(imagined, alpha, pilot, token)
            elif order is Order.ASSAULT:
                mover = mover_for(table, alpha, order, running=True)
                routes = {} if hindrance(mover) else charges(imagined, alpha, [pilot], running=True)
                for route in routes.values():
                    act = Act(alpha.id, order, partial(_charge, alpha, token, mover, route))
                    yield plain_option("Assault the pilot", "attack", act, piece=alpha.id)


def _shots(table: Table, alpha: Soldier, pilot: Soldier, token: Token) -> Iterator[Option[Act]]:
    aiming = Aiming(table, alpha, Order.FIRE)
    for weapon in dict.fromkeys(alpha.weapons):
        if (
            weapon.rolls
            and not weapon.grenade
            and within(alpha.body, pilot.body, weapon.reach)
            and sees(table, alpha, pilot)
            and not ATTACK_BARS(in_force(table, alpha, weapon), aiming)
        ):
            shot = Shot(table, alpha, Order.FIRE, weapon, pilot)
            act = Act(alpha.id, Order.FIRE, partial(_shoot, shot, token))
            hint = (
                f"{percent_to_beat(attack_terms(shot), dodge_terms(shot))}% to kill with each roll."
            )
            label = f"Fire at the pilot: {weapon.name}"
            yield plain_option(label, "attack", act, piece=alpha.id, hint=hint)


def _shoot(shot: Shot, token: Token, match: Battle) -> Step[None]:
    alpha, weapon, dodge = shot.shooter, shot.weapon, dodge_terms(shot)
    match.emit(Struck(alpha.id, token.at, f"fires its {weapon.name} at the pilot."))
    for _ in range(weapon.rolls):
        text = f"{alpha.name}: {weapon.name} at the pilot"
        attack = yield from make(Roll(match, alpha, "attack", text, attack_terms(shot)))
        dice = match.roll(2, 6)
        dodged = dice.total + total(dodge)
        outcome = f"Total {dodged} against {attack}: {'a hit' if attack > dodged else 'a miss'}"
        match.emit(
            Rolled("Pilot: dodge", None, dice, terms=dodge, goal=formula(dodge), outcome=outcome)
        )
        if attack > dodged:
            _kill(match, alpha, token)
            return


def _charge(
    alpha: Soldier, token: Token, mover: Mover, route: Journey, match: Battle
) -> Step[None]:
    if (yield from travel(match, alpha.id, Order.ASSAULT, mover, route, "charges")):
        _kill(match, alpha, token)


def _kill(match: Battle, alpha: Soldier, token: Token) -> None:
    match.emit(TokenRemoved(token.id), Awarded(alpha.seat, "Pilot killed", KILLED))
