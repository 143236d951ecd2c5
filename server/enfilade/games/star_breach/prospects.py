"""A soldier sized up against each enemy, as a player would from their cards."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.psychic.casting import STINGS, Casting, cast_terms, power_level
from enfilade.games.star_breach.rulebook import in_force
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.sequence.acts import takes_actions
from enfilade.games.star_breach.sequence.aiming import WEAPON_AS_FIRED, Aiming, salvos
from enfilade.games.star_breach.sequence.chances import (
    DIFFERENCES,
    chance_to_beat,
    chance_to_reach,
    total,
    without,
)
from enfilade.games.star_breach.sequence.combat import (
    LOST_LAST_ROUND,
    ROUNDS,
    Blow,
    combat_terms,
    combat_weapons,
)
from enfilade.games.star_breach.sequence.scoring import VICTORY_CHART, points_so_far
from enfilade.games.star_breach.sequence.shots import (
    ADVANCED,
    DOWN,
    HALF_RANGE,
    HIGH_GROUND,
    Shot,
    attack_terms,
    dodge_terms,
)
from enfilade.games.star_breach.sequence.wounds import Damage, Impact, damage_dealt, damage_taken
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import INCH
from enfilade_protocol.sight import Matchup, Prospects, Tempo, Threat

_NARROW, _WIDE = 1, 6
"""The margins whose damage is worked out by the rules. That of any other is in line with them."""


def prospects(table: Table, viewer: Viewer, soldier: Soldier) -> Prospects:
    guns, enemies = _guns(table, soldier), (each.id for each in table.enemies(soldier.seat))
    scenario, own = SCENARIOS[table.scenario], viewer.knows(soldier.seat)
    rivals, (margin, _) = _standings(table), VICTORY_CHART[-1]
    score = rivals.pop(table.warbands[soldier.seat].side)
    if own:
        score += sum(line.points for line in scenario.secret_bonuses(table, soldier.seat))
    foremost = max(rivals.values())
    matchups = (
        Matchup(
            piece=handle,
            tempo=_tempo(table, enemy),
            deals=tuple(_threats(table, soldier, guns, enemy)),
            takes=tuple(_threats(table, enemy, _guns(table, enemy), soldier)),
            behind=foremost - rivals[table.warbands[enemy.seat].side],
        )
        for handle, piece in viewer.handles(enemies).items()
        for enemy in [table[piece]]
    )
    prizes = scenario.prizes(table, soldier.seat) if own else ()
    return Prospects(
        tempo=_tempo(table, soldier),
        matchups=tuple(matchups),
        goals=tuple(scenario.goals(table, soldier) if own else ()),
        prizes=tuple(each.changed(piece=viewer.handle(PieceId(each.piece))) for each in prizes),
        lead=score - foremost - margin,
    )


def _standings(table: Table) -> Counter[int]:
    """What each side would score if the battle ended now, in points that all can see."""
    bonuses, sides = SCENARIOS[table.scenario].bonuses, Counter[int]()
    for warband, points in zip(table.warbands, points_so_far(table), strict=True):
        sides[warband.side] += points + sum(line.points for line in bonuses(table, warband.seat))
    return sides


def _tempo(table: Table, soldier: Soldier) -> Tempo:
    attacks = soldier.profile.order_dice + takes_actions(table, soldier)
    return Tempo(stride=stats(table, soldier).move * INCH, attacks=attacks)


def _guns(table: Table, soldier: Soldier) -> dict[Weapon, int]:
    """Each weapon as it is fired, and the most rolls that one attack makes with it."""
    aiming, guns = Aiming(table, soldier, Order.FIRE), dict[Weapon, int]()
    for salvo in salvos(aiming):
        for weapon in (each for each in salvo if each.rolls):
            fired = WEAPON_AS_FIRED(in_force(table, soldier, weapon), aiming, weapon)
            guns[fired] = max(guns.get(fired, 0), fired.rolls * salvo.count(weapon))
    return guns


def _threats(
    table: Table, soldier: Soldier, guns: dict[Weapon, int], target: Soldier
) -> Iterator[Threat]:
    advanced = soldier.changed(orders=(Order.ADVANCE,))
    for weapon, rolls in guns.items():
        shot = Shot(table, soldier, Order.FIRE, weapon, target, in_the_open=True)
        aim = without(attack_terms(shot), ADVANCED, HALF_RANGE, HIGH_GROUND)
        edge = total(aim) - total(without(dodge_terms(shot), DOWN))
        damage = _damage(table, shot.impact)
        hurried = ADVANCED in attack_terms(shot.changed(shooter=advanced, order=Order.ADVANCE))
        for reach, bonus in ((weapon.reach // 2, HALF_RANGE.value), (weapon.reach, 0)):
            moving = rolls * _mean_wounds(*damage, edge + bonus + ADVANCED.value * hurried)
            yield Threat(
                label=weapon.name,
                reach=reach,
                wounds=rolls * _mean_wounds(*damage, edge + bonus),
                after_moving=0 if weapon.grenade else moving,
                area=weapon.area,
            )
    yield from _spells(table, soldier)
    blow = Blow(table, soldier, combat_weapons(soldier)[0], target)
    answer = Blow(table, target, combat_weapons(target)[0], soldier)
    edge = total(combat_terms(blow)) - total(combat_terms(answer))
    wounds = _whole_fight(*_damage(table, blow.impact), edge)
    reach = 2 * stats(table, soldier).move * INCH
    yield Threat(label=Order.ASSAULT, reach=reach, wounds=wounds, charge=True)


def _spells(table: Table, caster: Soldier) -> Iterator[Threat]:
    """Neither armour nor dodging counts against them."""
    for name in (each for each in caster.rules if each in STINGS):
        casting, (inches, wounds, area) = Casting(table, caster, name), STINGS[name]
        terms, power = without(cast_terms(casting), ADVANCED), power_level(casting)
        yield Threat(
            label=name,
            reach=inches * INCH,
            wounds=wounds * chance_to_reach(terms, power),
            after_moving=wounds * chance_to_reach((*terms, ADVANCED), power),
            area=area,
        )


def _damage(table: Table, impact: Impact) -> tuple[Damage, Damage]:
    narrow, wide = map(damage_dealt(table, impact), (_NARROW, _WIDE))
    return damage_taken(table, impact, narrow), damage_taken(table, impact, wide)


@lru_cache(maxsize=4096)
def _whole_fight(
    narrow: Damage, wide: Damage, edge: int, rounds: int = ROUNDS, swing: int = 0
) -> float:
    """The mean wounds dealt if both fight to the end. `swing` is from the round before."""
    if not rounds:
        return 0
    now, penalty = edge + swing, LOST_LAST_ROUND.value
    sequels = (chance_to_beat(now), -penalty), (chance_to_beat(-now), penalty)
    return _mean_wounds(narrow, wide, now) + sum(
        chance * _whole_fight(narrow, wide, edge, rounds - 1, swung) for chance, swung in sequels
    )


@lru_cache(maxsize=4096)
def _mean_wounds(narrow: Damage, wide: Damage, edge: int) -> float:
    slope = (wide.amount - narrow.amount) / (_WIDE - _NARROW)
    return sum(
        chance * wide.changed(amount=round(narrow.amount + slope * (margin - _NARROW))).wounds
        for difference, chance in DIFFERENCES.items()
        if (margin := difference + edge) > 0
    )
