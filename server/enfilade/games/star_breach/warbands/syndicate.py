"""The Continuum Syndicate."""

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Place, Values
from enfilade.games.star_breach.events.soldiers import Affected, OrderGiven, PostureChanged, Used
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import (
    Dose,
    boosting,
    combined,
    consumable,
    hangover,
    has_charge,
    healing,
)
from enfilade.games.star_breach.rules.kinship import mourning
from enfilade.games.star_breach.rules.rerolls import offer_reroll
from enfilade.games.star_breach.sequence.acts import TOO_BUSY
from enfilade.games.star_breach.sequence.displacement import appear, check_landing, nearest_place
from enfilade.games.star_breach.sequence.offers import offering
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.sequence.outlook import FORESEEN, Plights, Wounding, has_used
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, Faces, Roll, chance
from enfilade.games.star_breach.sequence.wounds import (
    AVERTED,
    BEFORE_DAMAGE,
    ON_WOUND,
    Damage,
    Hit,
    heal,
)
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table, Warband
from enfilade.geometry import INCH, TOLERANCE, Point, distance

WARP = 12 * INCH

mourning(
    RULES.define(
        "Synthetic Wrinkle in Time", "−2 movement and initiative for all once the Alpha has died."
    ),
    changing(RULES.define("Out of Time", "−2 movement and initiative."), move=-2, initiative=-2),
)

SECOND_CHANCE = RULES.define(
    "Second Chance",
    "The first time that a Chronomancer, Looper or Clairvoyant would die, on 4 or more it warps up "
    'to 12" instead, Down and with 4 health.',
)
_TIME_TRAVELLERS = "Chronomancer", "Looper", "Clairvoyant"
WARPED = RULES.define("Warped", "Takes no special action this turn.")
WARPED.on(TOO_BUSY)(lambda bearer, table, busy: True)


@SECOND_CHANCE.on(ON_WOUND)
def _warp_back(bearer: Soldier, hit: Hit) -> Step[None]:
    match, piece = hit.match, bearer.id
    spent = bearer.times_used(SECOND_CHANCE.name)
    if match.table[piece].alive or spent or bearer.profile.kind not in _TIME_TRAVELLERS:
        return
    match.emit(Used(piece, SECOND_CHANCE.name))
    if not (yield from chance(match, bearer, SECOND_CHANCE.name, 4)):
        return
    heal(match, piece, 4)
    if match.table[piece].unspent:
        match.emit(OrderGiven(piece, Order.DOWN))
    warped = Effect(WARPED.name, match.table.turn_end)
    match.emit(PostureChanged(piece, down=True), Affected(piece, warped))
    options = [_warp_option(match.table, match.table[piece])]
    at = yield from match.choose(bearer.seat, f"{bearer.name} warps back from the past", options)
    yield from appear(match, piece, at, "warps back, and is Down.")


@SECOND_CHANCE.on(FORESEEN)
def _foresee_warp(bearer: Soldier, wounding: Wounding, plights: Plights) -> Plights:
    if bearer.times_used(SECOND_CHANCE.name) or bearer.profile.kind not in _TIME_TRAVELLERS:
        return plights
    dying = [(plight, share / 2) for plight, share in plights if not plight.health]
    warped = [(plight.changed(health=4, escaped=True), share) for plight, share in dying]
    return [each for each in plights if each[0].health] + dying + warped


def _warp_option(table: Table, soldier: Soldier) -> Option[Point]:
    suggested = nearest_place(table, soldier, soldier.at)
    where = Place("at", "Place", suggested, soldier.at, WARP, radius=soldier.profile.radius)

    def declare(values: Values) -> Point:
        if distance(soldier.at, values[where]) > WARP + TOLERANCE:
            raise Refusal('That is more than 12" away.')
        check_landing(table, soldier, values[where])
        return values[where]

    return Option("Warp", "Warp", "move", declare, [where], soldier.id)


MOONSTONE = offering(RULES.define("Synthetic Moonstone", "Once: rerolls one die of a cast."))


@MOONSTONE.on(AFTER_ROLL)
def _recast(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    caster = roll.match.table[roll.soldier.id]
    if roll.kind == "cast" and caster.seat == bearer.seat and has_charge(caster, MOONSTONE):
        return (yield from offer_reroll(MOONSTONE, caster.id, roll, faces, one_die=True))
    return faces


SUNSTONE = RULES.define(
    "Stolen Sunstone",
    "Once, when a shot would wound it at 3 health or less: on 5 or more, the shot misses.",
)


@SUNSTONE.on(BEFORE_DAMAGE)
def _flicker(bearer: Soldier, hit: Hit, damage: Damage) -> Step[Damage]:
    if hit.kind == "shot" and damage.wounds and bearer.health <= 3 and has_charge(bearer, SUNSTONE):
        hit.match.emit(Used(bearer.id, SUNSTONE.name))
        if (yield from chance(hit.match, bearer, SUNSTONE.name, 5)):
            return AVERTED
    return damage


@SUNSTONE.on(FORESEEN)
def _foresee_flicker(bearer: Soldier, wounding: Wounding, plights: Plights) -> Plights:
    before, kind = wounding
    spent = has_used(bearer, before, SUNSTONE.name, bearer.profile.relics.count(SUNSTONE.name))
    if kind != "shot" or before.health > 3 or spent:
        return plights
    struck = [(plight.using(SUNSTONE.name), share * 2 / 3) for plight, share in plights]
    return [(before.using(SUNSTONE.name), 1 / 3), *struck]


WIDE_EYED = changing(RULES.define("Wide-eyed", "+1 initiative."), initiative=1)
WITHDRAWAL = RULES.define("Withdrawal", "In the turn after an Eyedrop, its order must be Down.")


consumable(
    RULES.define(
        "Eyedrop",
        "Once, before an order: regains 2 health, with +1 initiative this turn. Next turn it must "
        "go Down.",
    ),
    PREPARATIONS,
    Dose(
        combined(healing(2), boosting(WIDE_EYED), hangover(WITHDRAWAL, "in withdrawal")).give,
        lambda soldier: WIDE_EYED.name not in soldier.rules,
    ),
)
