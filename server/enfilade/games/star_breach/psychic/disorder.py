"""The School of Disorder."""

from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.field import ControlChanged
from enfilade.games.star_breach.events.soldiers import Did, OrderGiven
from enfilade.games.star_breach.psychic.casting import ability
from enfilade.games.star_breach.psychic.spells import Spell, Sting, Targeting
from enfilade.games.star_breach.psychic.targets import (
    BURST,
    Harming,
    a_burst,
    all_of,
    enemies_seen,
    friends_seen,
    harm,
    leaving,
    most_hurt,
    one_of,
    pick,
    without_effect,
)
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import confirm, rise_for
from enfilade.games.star_breach.sequence.displacement import displaceable, fling, keep_clear
from enfilade.games.star_breach.sequence.orders import ORDERS, open_options
from enfilade.games.star_breach.sequence.turns import TURN_ENDED
from enfilade.games.star_breach.sequence.wounds import heal
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import capping, changing
from enfilade.games.star_breach.table import Soldier, Table, Warband
from enfilade.geometry import INCH, bearing, gap

DECAY = Sting(18, 3)


@ability("Decay", "attack", 'An enemy in sight within 18" loses 3 health.', DECAY)
def _decay(table: Table, caster: Soldier) -> Targeting:
    enemies = enemies_seen(table, caster, DECAY.inches)
    return one_of(caster, enemies, 'an enemy in sight within 18"', Harming(DECAY.wounds))


@ability(
    "Wither", "attack", 'Everyone within 2" of a point in sight within 18" loses 3 health.', BURST
)
def _wither(table: Table, caster: Soldier) -> Targeting:
    return a_burst(table, caster)


SCARRED = changing(RULES.define("Scarred", "+2 armour and −1 movement."), move=-1, armour=2)


@ability(
    "Scar",
    "support",
    "A friend in sight, or the caster, gets +2 armour and −1 movement for good. Once for each.",
)
def _scar(table: Table, caster: Soldier) -> Targeting:
    unscarred = without_effect(friends_seen(table, caster), SCARRED)
    return one_of(caster, unscarred, "an unscarred friend in sight", leaving(SCARRED))


CHOKED = RULES.define(
    "Choked", "Movement and initiative are at most 2; loses 2 health as each turn ends."
)
capping(CHOKED, move=2, initiative=2)


@ability(
    "Choke",
    "attack",
    'For this turn and the next, an enemy in sight within 18" has movement and initiative 2, and '
    "loses 2 health as each ends. One victim at a time.",
)
def _choke(table: Table, caster: Soldier) -> Targeting:
    if any(_choker(each) == caster.id for each in table.soldiers):
        raise Refusal(f"{caster.name} is already choking an enemy.")
    enemies = without_effect(enemies_seen(table, caster, 18), CHOKED)
    touch = leaving(CHOKED, table.next_turn_end)
    return one_of(caster, enemies, 'an enemy in sight within 18"', touch)


def _choker(soldier: Soldier) -> PieceId | None:
    return next((each.by for each in soldier.effects if each.rule == CHOKED.name), None)


@CHOKED.on(TURN_ENDED)
def _gasp(bearer: Warband, match: Battle) -> Step[None]:
    for soldier in match.table.roster(bearer.seat):
        if choker := _choker(soldier):
            yield from harm(match, match.table[choker], soldier.id, 2)


@ability(
    "Blast",
    "attack",
    'Everyone else within 6" is thrown 6" straight back. Whoever hits scenery loses 5 health.',
)
def _blast(table: Table, caster: Soldier) -> Targeting:
    others = near(caster, (each for each in table.standing if each.id != caster.id), 6)
    furthest_first = sorted(others, key=lambda each: -gap(caster.body, each.body))
    return all_of(caster, displaceable(table, furthest_first), 'a soldier within 6"', _throw)


def _throw(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    away = bearing(caster.at, match.table[target].at)
    if (yield from fling(match, target, away, 6 * INCH, caster)):
        match.emit(Did(target, "slams into the scenery.", "warning"))
        yield from harm(match, caster, target, 5)


LEECH = Sting(24, 4)


@ability(
    "Leech",
    "attack",
    'An enemy in sight within 24" loses 4 health; a friend in sight, or the caster, regains 4.',
    LEECH,
)
def _leech(table: Table, caster: Soldier) -> Targeting:
    victim = pick(enemies_seen(table, caster, LEECH.inches), 'an enemy in sight within 24"')
    patient = pick(
        most_hurt(friends_seen(table, caster)) or [caster], "a friend", "patient", "Patient"
    )

    def read(values: Values) -> Spell:
        (drained,), (healed,) = values[victim], values[patient]

        def enact(match: Battle) -> Step[None]:
            if match.table[healed].place:
                heal(match, healed, LEECH.wounds)
            yield from harm(match, caster, drained, LEECH.wounds)

        return Spell(enact, (drained, healed), wounds=(LEECH.wounds, 0))

    return Targeting([victim, patient], read)


@ability(
    "Possess",
    "attack",
    'An enemy in sight within 24" spends its own die on an order of the caster’s choice, as if it '
    "had changed sides.",
)
def _possess(table: Table, caster: Soldier) -> Targeting:
    ready = [each for each in enemies_seen(table, caster, 24) if each.unspent]
    return one_of(
        caster, ready, 'an enemy in sight within 24" that has yet to take its order', _command
    )


def _command(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    victim = match.table[target]
    if not victim.unspent:
        match.emit(Did(target, "has no die left to spend."))
        return
    match.emit(
        Did(target, f"is possessed by {caster.name}.", "bad"), ControlChanged(target, caster.seat)
    )
    options = open_options(match.table, match.table[target], ORDERS)
    chosen = yield from match.choose(
        caster.seat, f"Give an order to the possessed {victim.name}", options
    )
    act = yield from confirm(match, chosen)
    match.emit(OrderGiven(target, (act or chosen).order))
    if act:
        rise_for(match, target, act.order)
        yield from act.perform(match) or ()
    match.emit(ControlChanged(target, victim.seat))
    if match.table[target].place not in (None, victim.place):
        yield from keep_clear(match, target)
