"""The School of Bio-Instinct."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Alternative, Choice, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.field import TokenRemoved
from enfilade.games.star_breach.events.soldiers import (
    Affected,
    Did,
    Lifted,
    Placed,
    PostureChanged,
    Used,
)
from enfilade.games.star_breach.psychic.casting import ability
from enfilade.games.star_breach.psychic.spells import Spell, Sting, Targeting
from enfilade.games.star_breach.psychic.targets import (
    Harming,
    all_of,
    enemies_seen,
    friends_seen,
    leaving,
    marked_by,
    one_of,
    pick,
    without_effect,
)
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.weapons import silencing
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.chances import Terms, without_bonuses
from enfilade.games.star_breach.sequence.displacement import (
    appear,
    displaceable,
    landing_option,
    nearest_place,
)
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.sequence.shots import CAN_BE_SHOT, DODGE_KEPT, Shot
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Soldier, Table, Token
from enfilade.geometry import INCH, Point, gap

BURROWED = RULES.define(
    "Burrowed", 'Is out of reach, and surfaces within 6" to take its next order.'
)


@ability(
    "Burrow",
    "support",
    'A friend within 12" that has had its order leaves the table, and surfaces next turn within '
    '6" of that spot.',
)
def _burrow(table: Table, caster: Soldier) -> Targeting:
    done = [
        each for each in near(caster, table.friends(caster), 12) if each.orders and not each.unspent
    ]
    return one_of(
        caster, displaceable(table, done), 'a friend within 12" that has had its order', _dig_in
    )


def _token_id(table: Table, piece: PieceId) -> str:
    return f"burrow:{table.roll_call.numbers[piece]}"


def _dig_in(match: Battle, caster: Soldier, target: PieceId) -> None:
    soldier = match.table[target]
    name, label = _token_id(match.table, target), f"{soldier.name}’s burrow"
    match.emit(
        TokenSet(Token(name, label, soldier.at, soldier.profile.radius, soldier.seat)),
        PostureChanged(target, down=False),
        Affected(target, Effect(BURROWED.name, by=caster.id)),
        Placed(target, None, "burrows into the ground."),
    )


@BURROWED.on(PREPARATIONS)
def _offer_to_surface(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    (burrow,) = (each for each in table.tokens if each.id == _token_id(table, bearer.id))
    nearest = nearest_place(table, bearer, burrow.at)
    reach = max(6 * INCH, gap(bearer.body_at(nearest), burrow.body))
    option = landing_option(
        table, bearer, f"Surface: {bearer.name}", nearest, around=(burrow.body, reach)
    )

    def declare(values: Values) -> Deed:
        return partial(_surface, bearer.id, option.declare(values))

    yield Option(burrow.id, option.label, "move", declare, option.parameters, hint=BURROWED.summary)


def _surface(piece: PieceId, at: Point, match: Battle) -> Step[None]:
    match.emit(TokenRemoved(_token_id(match.table, piece)), Lifted(piece, BURROWED.name))
    yield from appear(match, piece, at, "surfaces.")


HUNTED = RULES.define("Hunted", "Has no bonus to dodge the shots of the warband that marked it.")


@ability(
    "Hunt",
    "attack",
    'For good, an enemy in sight within 18" has no bonus to dodge this warband’s shots.',
)
def _hunt(table: Table, caster: Soldier) -> Targeting:
    fresh = [
        each for each in enemies_seen(table, caster, 18) if not marked_by(each, HUNTED, caster.seat)
    ]
    return one_of(caster, fresh, 'an unmarked enemy in sight within 18"', leaving(HUNTED))


@HUNTED.on(DODGE_KEPT)
def _no_refuge(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return without_bonuses(terms) if marked_by(bearer, HUNTED, shot.shooter.seat) else terms


ADAPTED = RULES.define("Adapted", "Cannot be hit by shots from this kind of weapon.")


@ability(
    "Adapt",
    "support",
    "Once a battle: a friend in sight, or the caster, becomes immune to the shots of one kind of "
    "enemy weapon that has wounded its side.",
)
def _adapt(table: Table, caster: Soldier) -> Targeting:
    if table.warbands[caster.seat].times_used("Adapt"):
        raise Refusal("This warband has already cast it.")
    ours = (each for each in table.soldiers if not table.opposed(caster.seat, each.seat))
    felt = {
        harm.weapon for each in ours for harm in each.harm if table.opposed(caster.seat, harm.seat)
    }
    carried = (weapon.name for enemy in table.enemies(caster.seat) for weapon in enemy.weapons)
    kinds = [Alternative(name, name) for name in dict.fromkeys(carried) if name in felt]
    if not kinds:
        raise Refusal("It needs an enemy weapon that has wounded a friend.")
    friend, weapon = (
        pick(friends_seen(table, caster), "a friend"),
        Choice("weapon", "Weapon", kinds),
    )

    def read(values: Values) -> Spell:
        (target,), name = values[friend], values[weapon]
        events = (
            Used(caster.seat, "Adapt"),
            Affected(target, Effect(ADAPTED.name, by=caster.id, detail=name)),
            Did(target, f"is immune to the {name}.", "good"),
        )
        return Spell(lambda match: match.emit(*events), (target,))

    return Targeting([friend, weapon], read)


@ADAPTED.on(CAN_BE_SHOT)
def _immune(bearer: Soldier, shot: Shot, can: bool) -> bool:
    kinds = (each.detail for each in bearer.effects if each.rule == ADAPTED.name)
    return can and shot.weapon.name not in kinds


EVOLVED = RULES.define("Evolved", "+1 movement, initiative and armour.")
changing(EVOLVED, move=1, initiative=1, armour=1)


@ability(
    "Evolve",
    "support",
    "A friend in sight, or the caster, gets +1 movement, initiative and armour for good. Once for "
    "each.",
)
def _evolve(table: Table, caster: Soldier) -> Targeting:
    friends = without_effect(friends_seen(table, caster), EVOLVED)
    return one_of(caster, friends, "a friend in sight that has not evolved", leaving(EVOLVED))


DEAFENED = silencing(changing(RULES.define("Deafened", "−2 movement, and cannot shoot."), move=-2))


@ability(
    "Roar",
    "attack",
    'Every enemy within 12" has −2 movement, and cannot shoot, until the turn ends.',
)
def _roar(table: Table, caster: Soldier) -> Targeting:
    enemies = near(caster, table.enemies(caster.seat), 12)
    return all_of(caster, enemies, 'an enemy within 12"', leaving(DEAFENED, table.turn_end))


SCREECH = Sting(12, 3, area=True)


@ability("Screech", "attack", 'Every enemy within 12" loses 3 health.', SCREECH)
def _screech(table: Table, caster: Soldier) -> Targeting:
    enemies = near(caster, table.enemies(caster.seat), SCREECH.inches)
    return all_of(caster, enemies, 'an enemy within 12"', Harming(SCREECH.wounds))


FRENZIED = changing(
    RULES.define("Frenzied", "+2 movement and +1 initiative."), move=2, initiative=1
)


@ability(
    "Frenzy", "support", "The whole warband has +2 movement and +1 initiative until the turn ends."
)
def _frenzy(table: Table, caster: Soldier) -> Targeting:
    warband = without_effect(
        (each for each in table.standing if each.seat == caster.seat), FRENZIED
    )
    return all_of(
        caster, warband, "a soldier that is not yet frenzied", leaving(FRENZIED, table.turn_end)
    )
