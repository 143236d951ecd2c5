"""The School of Order."""

from dataclasses import replace
from functools import partial

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.catalogue import alpha_skills
from enfilade.games.star_breach.events.soldiers import Affected, Did, ProfileChanged, WeaponsChanged
from enfilade.games.star_breach.psychic.casting import ability
from enfilade.games.star_breach.psychic.spells import Targeting
from enfilade.games.star_breach.psychic.targets import (
    all_of,
    enemies_seen,
    firing_singly,
    friends_seen,
    in_reach,
    leaving,
    most_hurt,
    one_of,
    restoring,
    without_effect,
)
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.displacement import (
    displaceable,
    forced_mover,
    move_by_option,
)
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.sequence.wounds import heal
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import capping
from enfilade.games.star_breach.table import Effect, Soldier, Table
from enfilade.geometry import INCH, bearing, point_at_bearing


@ability("Mend", "support", 'A friend in sight within 12", or the caster, regains 4 health.')
def _mend(table: Table, caster: Soldier) -> Targeting:
    hurt = most_hurt(friends_seen(table, caster, 12))
    return one_of(caster, hurt, 'a wounded friend in sight within 12"', restoring(4))


@ability("Push", "attack", 'Moves another soldier in sight within 18" by up to 8".')
def _push(table: Table, caster: Soldier) -> Targeting:
    others = *enemies_seen(table, caster, 18), *in_reach(table, caster, table.friends(caster), 18)
    return one_of(caster, displaceable(table, others), 'a soldier in sight within 18"', _shove)


def _shove(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    table, soldier = match.table, match.table[target]
    mover = forced_mover(table, soldier, 8 * INCH)
    away = mover.find([point_at_bearing(soldier.at, bearing(caster.at, soldier.at), mover.limit)])
    option = move_by_option(table, soldier, mover, "Push", "is pushed", away.path, caster)
    deed = yield from match.choose(caster.seat, f"Choose where {soldier.name} is pushed", [option])
    yield from deed(match) or ()


DISMANTLED = RULES.define("Dismantled", "Has lost its primary weapon and its grenades.")
firing_singly(DISMANTLED)


@ability(
    "Dismantle", "attack", 'An enemy in sight within 18" loses its primary weapon and grenades.'
)
def _dismantle(table: Table, caster: Soldier) -> Targeting:
    armed = [
        each for each in without_effect(enemies_seen(table, caster, 18), DISMANTLED) if each.weapons
    ]
    return one_of(caster, armed, 'an armed enemy in sight within 18"', _disarm)


def _disarm(match: Battle, caster: Soldier, target: PieceId) -> None:
    primary, *others = match.table[target].weapons
    match.emit(
        WeaponsChanged(target, tuple(each for each in others if not each.grenade)),
        Affected(target, Effect(DISMANTLED.name, by=caster.id)),
        Did(target, f"loses its {primary.name} and any grenades.", "bad"),
    )


@ability("Heal", "support", 'A friend in sight within 18", or the caster, regains all its health.')
def _heal(table: Table, caster: Soldier) -> Targeting:
    hurt = most_hurt(friends_seen(table, caster, 18))
    return one_of(caster, hurt, 'a wounded friend in sight within 18"', _make_whole)


def _make_whole(match: Battle, caster: Soldier, target: PieceId) -> None:
    heal(match, target, match.table[target].profile.health)


HALTED = capping(
    RULES.define("Halted", "Movement is at most 1, and initiative 2."), move=1, initiative=2
)


@ability(
    "Halt",
    "attack",
    'An enemy in sight within 18" has movement 1 and initiative 2 until the next turn ends.',
)
def _halt(table: Table, caster: Soldier) -> Targeting:
    touch = leaving(HALTED, table.next_turn_end)
    return one_of(caster, enemies_seen(table, caster, 18), 'an enemy in sight within 18"', touch)


FORGETFUL = RULES.define("Forgetful", "Has lost a skill or an ability, and can lose no other.")


@ability(
    "Disremember", "attack", "An enemy in sight loses a skill or an ability. Once for each enemy."
)
def _disremember(table: Table, caster: Soldier) -> Targeting:
    learned = [
        each for each in without_effect(enemies_seen(table, caster), FORGETFUL) if _memories(each)
    ]
    return one_of(caster, learned, "an enemy in sight with a skill or an ability", _erase)


def _memories(soldier: Soldier) -> list[str]:
    return [*soldier.profile.skills, *reversed(soldier.profile.abilities)]


def _with_sequels(lost: str) -> list[str]:
    """A skill is no use without the one that it builds on."""
    sequels = (skill.name for skill in alpha_skills() if skill.requires == lost)
    return [lost, *(name for sequel in sequels for name in _with_sequels(sequel))]


def _erase(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    soldier = match.table[target]
    options = [
        plain_option(name, "attack", name, hint=RULES.summary(name)) for name in _memories(soldier)
    ]
    lost = yield from decide(match, caster.seat, f"Choose what {soldier.name} forgets", options)
    kept = partial(filter, lambda name: name not in _with_sequels(lost))
    profile = soldier.profile
    profile = replace(
        profile, skills=tuple(kept(profile.skills)), abilities=tuple(kept(profile.abilities))
    )
    match.emit(
        ProfileChanged(target, profile, soldier.health),
        Affected(target, Effect(FORGETFUL.name, by=caster.id, detail=lost)),
        Did(target, f"forgets {lost}.", "bad"),
    )


@ability("Thrive", "support", 'The caster and every friend within 12" regain 4 health.')
def _thrive(table: Table, caster: Soldier) -> Targeting:
    hurt = most_hurt(near(caster, (caster, *table.friends(caster)), 12))
    return all_of(caster, hurt, 'a wounded friend within 12"', restoring(4))
