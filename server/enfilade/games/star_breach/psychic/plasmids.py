"""Plasmids."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.field import ControlChanged
from enfilade.games.star_breach.events.soldiers import Affected, Did, Lifted, Placed
from enfilade.games.star_breach.psychic.casting import ability
from enfilade.games.star_breach.psychic.spells import Spell, Sting, Targeting
from enfilade.games.star_breach.psychic.targets import (
    BURST,
    Area,
    a_burst,
    enemies_seen,
    firing_singly,
    friends_seen,
    guns,
    harm,
    in_reach,
    leaving,
    marked_by,
    one_of,
    pick,
    without_effect,
)
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import Act, confirm
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.displacement import displaceable, landing
from enfilade.games.star_breach.sequence.movement import fall, notice_move
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.sequence.shots import DODGE_TERMS, Shot
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import capping, changing
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table
from enfilade.geometry import INCH, Point, gap_to_point
from enfilade_protocol.base import Modifier
from enfilade_protocol.views import Mark

HACKED = RULES.define("Hacked", "Fires one weapon, once, for the enemy.")
firing_singly(HACKED)


@ability(
    "Hack",
    "attack",
    'An enemy mech within 24", seen or not, fires one weapon at its own side. If it has no gun, '
    "it loses 3 health.",
)
def _hack(table: Table, caster: Soldier) -> Targeting:
    mechs = [
        each
        for each in near(caster, table.enemies(caster.seat), 24)
        if each.profile.mech and (not guns(each) or any(_betrayals(table, each, caster.seat)))
    ]
    return one_of(
        caster, mechs, 'an enemy mech within 24" that can fire at a friend, or has no gun', _subvert
    )


def _betrayals(table: Table, mech: Soldier, hacker: int) -> Iterator[Option[Act]]:
    turned = table.with_soldier(mech.id, seat=hacker, effects=(*mech.effects, Effect(HACKED.name)))
    for friend in table.friends(mech):
        for option in attack_options(
            Aiming(turned, turned[mech.id], Order.FIRE, friend, bonus=True)
        ):
            if not option.barred:
                number = table.roll_call.numbers[friend.id]
                yield option.changed(
                    id=f"{number}-{option.id}", label=f"{option.label} at {friend.name}"
                )


def _subvert(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    mech = match.table[target]
    if not guns(mech):
        yield from harm(match, caster, target, 3)
    elif options := list(_betrayals(match.table, mech, caster.seat)):
        chosen = yield from decide(match, caster.seat, f"Aim the hacked {mech.name}", options)
        hacked = Affected(target, Effect(HACKED.name, match.table.time, caster.id))
        match.emit(Did(target, "is hacked.", "bad"), hacked, ControlChanged(target, caster.seat))
        if act := (yield from confirm(match, chosen)):
            yield from act.perform(match) or ()
        match.emit(ControlChanged(target, mech.seat), Lifted(target, HACKED.name))


MARKED = RULES.define("Marked", "−2 to dodge the shots of the warband that marked it.")


@ability(
    "Bullseye",
    "attack",
    'Until the turn ends, an enemy in sight within 24" has −2 to dodge this warband’s shots.',
)
def _bullseye(table: Table, caster: Soldier) -> Targeting:
    fresh = [
        each for each in enemies_seen(table, caster, 24) if not marked_by(each, MARKED, caster.seat)
    ]
    return one_of(
        caster, fresh, 'an unmarked enemy in sight within 24"', leaving(MARKED, table.turn_end)
    )


@MARKED.on(DODGE_TERMS)
def _easy_mark(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    marked = marked_by(bearer, MARKED, shot.shooter.seat)
    return (*terms, Modifier(label="Bullseye", value=-2)) if marked else terms


FROZEN = capping(
    RULES.define("Frozen", "Movement and initiative are at most 1."), move=1, initiative=1
)


@ability(
    "Freeze",
    "attack",
    'An enemy in sight within 18" has movement and initiative 1 until the phase ends.',
)
def _freeze(table: Table, caster: Soldier) -> Targeting:
    enemies = without_effect(enemies_seen(table, caster, 18), FROZEN)
    return one_of(caster, enemies, 'an enemy in sight within 18"', leaving(FROZEN, table.time))


ENRAGED = changing(RULES.define("Enraged", "+2 movement and initiative."), move=2, initiative=2)


@ability(
    "Enrage",
    "support",
    "A friendly mech in sight has +2 movement and initiative until the turn ends.",
)
def _enrage(table: Table, caster: Soldier) -> Targeting:
    mechs = [
        each for each in without_effect(friends_seen(table, caster), ENRAGED) if each.profile.mech
    ]
    return one_of(caster, mechs, "a friendly mech in sight", leaving(ENRAGED, table.turn_end))


@ability(
    "Incinerate",
    "attack",
    'Everyone within 2" of a point within 18", seen or not, loses 3 health.',
    BURST,
)
def _incinerate(table: Table, caster: Soldier) -> Targeting:
    return a_burst(table, caster, blind=True)


WELL = Sting(24, 3, area=True)


@ability(
    "Collide",
    "attack",
    'Everyone within 4" of a point in sight within 24" is pulled to it, and loses 3 health.',
    WELL,
)
def _collide(table: Table, caster: Soldier) -> Targeting:
    return Area(table, caster, WELL.inches, 4 * INCH, wounds=WELL.wounds).targeting(
        lambda well, caught: partial(_pull_together, caster, well, caught)
    )


def _pull_together(
    caster: Soldier, well: Point, caught: tuple[PieceId, ...], match: Battle
) -> Step[None]:
    pulled = displaceable(match.table, (each for each in match.table.standing if each.id in caught))
    # The caster's enemies form the clump, nearest first, and its friends keep 1" from them.
    pulled.sort(
        key=lambda each: (
            not match.table.opposed(caster.seat, each.seat),
            gap_to_point(each.body, well),
        )
    )
    for soldier in pulled:
        at = landing(match.table, soldier, well, accept=lambda at: at[2] <= well[2]) or soldier.at
        if at != soldier.at:
            match.emit(Placed(soldier.id, at, "is pulled into the gravity well."))
    for piece in caught:
        yield from harm(match, caster, piece, WELL.wounds)
    for soldier in pulled:
        if (end := match.table[soldier.id].place) and end != soldier.at:
            yield from fall(match, soldier.id, soldier.at[2] - end[2], caster)
            yield from notice_move(match, soldier.id)


BOLT = Sting(24, 5, area=True)


@ability(
    "Electro-Bolt",
    "attack",
    'The nearest enemy in sight within 24" loses 5 health. The bolt leaps on to the nearest '
    'soldier in sight within 6", friend or foe, for 4, 3, 2 and 1.',
    BOLT,
)
def _electro_bolt(table: Table, caster: Soldier) -> Targeting:
    enemies = enemies_seen(table, caster, BOLT.inches)
    first, *_ = pick(enemies, 'an enemy in sight within 24"').default
    chain = [caster, table[first]]
    while len(chain) <= BOLT.wounds:
        unstruck = (each for each in table.standing if each.id not in (link.id for link in chain))
        if not (reached := in_reach(table, chain[-1], unstruck, 6)):
            break
        chain.append(reached[0])

    charges = tuple(range(BOLT.wounds, 0, -1))

    def enact(match: Battle) -> Step[None]:
        for wounds, soldier in zip(charges, chain[1:], strict=False):
            yield from harm(match, caster, soldier.id, wounds)

    line = Mark(
        style="fire",
        points=tuple(each.at for each in chain),
        seat=caster.seat,
        label="Electro-Bolt",
    )
    spell = Spell(enact, tuple(each.id for each in chain[1:]), (line,), wounds=charges)
    return Targeting([], lambda values: spell)
