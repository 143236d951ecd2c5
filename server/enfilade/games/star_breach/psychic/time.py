"""The School of Time, but for Retry."""

from functools import cache, partial

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Alternative, Choice, Pieces, Place, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.cards import weapon_note
from enfilade.games.star_breach.catalogue import warband_lists
from enfilade.games.star_breach.events.field import Revived
from enfilade.games.star_breach.events.soldiers import (
    Affected,
    Did,
    Lifted,
    OrderGiven,
    Placed,
    WeaponsChanged,
)
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.psychic.casting import ability
from enfilade.games.star_breach.psychic.order import DISMANTLED
from enfilade.games.star_breach.psychic.spells import Spell, Targeting, trial
from enfilade.games.star_breach.psychic.targets import (
    enemies_seen,
    friends_seen,
    one_of,
    without_effect,
)
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import TOO_BUSY, Act, Payment, carry_out
from enfilade.games.star_breach.sequence.collapse import open_hole
from enfilade.games.star_breach.sequence.displacement import (
    appear,
    displaceable,
    landing,
    landing_option,
    nearest_place,
)
from enfilade.games.star_breach.sequence.manoeuvres import (
    PROVOKES_FIRE,
    assault_option,
    move_option,
)
from enfilade.games.star_breach.sequence.movement import MOVE_LIMIT, notice_move
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.sequence.rolls import make
from enfilade.games.star_breach.sight import sees_spot
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table
from enfilade.geometry import INCH, MM, Point, Terrain, distance
from enfilade.geometry.holes import nearest_face
from enfilade_protocol.views import Mark

HOLE_WIDTH = 4 * INCH

STRIDING = RULES.define("Striding", 'Runs 8", and draws no fire by an Assault.')
STRIDING.on(MOVE_LIMIT)(lambda bearer, moving, limit: 8 * INCH)
STRIDING.on(PROVOKES_FIRE)(lambda bearer, table, provokes: False)


@ability(
    "Stride",
    "move",
    'A friend in sight within 12", or the caster, makes a free Run or Assault of 8". Its target '
    "cannot Fire in answer.",
)
def _stride(table: Table, caster: Soldier) -> Targeting:
    friends = displaceable(table, friends_seen(table, caster, 12))
    runners = [
        each for each in friends if not move_option(*_striding(table, each), Order.RUN).barred
    ]
    return one_of(caster, runners, 'a friend in sight within 12" that can run', _hasten)


def _striding(table: Table, soldier: Soldier) -> tuple[Table, Soldier]:
    table = table.with_soldier(soldier.id, effects=(*soldier.effects, Effect(STRIDING.name)))
    return table, table[soldier.id]


def _hasten(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    match.emit(Affected(target, Effect(STRIDING.name, match.table.time, caster.id)))
    table, soldier = match.table, match.table[target]
    options: list[Option[Act]] = [
        move_option(table, soldier, Order.RUN),
        assault_option(table, soldier, running=True),
    ]
    act = yield from decide(match, soldier.seat, f"{soldier.name} strides", options)
    yield from carry_out(match, act, Payment.FREE)
    match.emit(Lifted(target, STRIDING.name))


@ability("Crumble", "support", 'Opens a hole 4" wide in a wall, floor or roof in sight.')
def _crumble(table: Table, caster: Soldier) -> Targeting:
    x, y, z = caster.at
    eye = x, y, z + caster.profile.height // 2
    faces = (nearest_face(Terrain(0, 0, (prism,)), eye) for prism in table.terrain.prisms)
    by_distance = sorted(filter(None, faces), key=lambda face: (face[2] <= z, distance(eye, face)))
    nearest = next((face for face in by_distance if _sees_face(table, caster, face)), None)
    if nearest is None:
        raise Refusal("It needs a wall, a floor or a roof in sight.")
    where = Place("at", "Middle of the hole", nearest, caster.at, radius=HOLE_WIDTH // 2)

    def read(values: Values) -> Spell:
        face = nearest_face(table.terrain, values[where])
        if face is None or distance(face, values[where]) > HOLE_WIDTH // 2:
            raise Refusal("There is no wall, floor or roof at that point.")
        if not _sees_face(table, caster, face):
            raise Refusal(f"{caster.name} cannot see that point.")
        line = Mark(style="fire", points=(caster.at, face), seat=caster.seat, label="Crumble")
        return Spell(partial(_open, caster, face), marks=(line,))

    return Targeting([where], read)


def _sees_face(table: Table, caster: Soldier, face: Point) -> bool:
    """A ceiling is seen just below its face."""
    x, y, z = face
    return sees_spot(table, caster, face) or sees_spot(table, caster, (x, y, max(0, z - 3 * MM)))


def _open(caster: Soldier, face: Point, match: Battle) -> Step[None]:
    match.emit(Did(caster.id, "opens a hole in the scenery."))
    yield from open_hole(match, face, HOLE_WIDTH, caster)


@ability("Swap", "move", "Two soldiers in sight, one of whom may be the caster, change places.")
def _swap(table: Table, caster: Soldier) -> Targeting:
    seen = displaceable(table, (*friends_seen(table, caster), *enemies_seen(table, caster)))
    if len(seen) < 2:
        raise Refusal("It needs two soldiers in sight, counting the caster.")
    ids = [each.id for each in seen]
    pair = Pieces("pair", "The two soldiers", ids, least=2, most=2, default=(ids[0], ids[-1]))
    return Targeting([pair], lambda values: Spell(partial(_exchange, values[pair]), values[pair]))


def _exchange(pair: tuple[PieceId, ...], match: Battle) -> Step[None]:
    one, other = (match.table[each] for each in pair)
    if not (one.place and other.place):
        return
    emptied = match.table.with_soldier(other.id, place=None)
    first = nearest_place(emptied, one, other.at)
    second = nearest_place(emptied.with_soldier(one.id, place=first), other, one.at)
    match.emit(Placed(other.id, second, f"takes the place of {one.name}."))
    yield from appear(match, one.id, first, f"takes the place of {other.name}.")
    yield from notice_move(match, other.id)


@ability(
    "Teleport",
    "move",
    "A friend in sight that is Down, or the caster if it is, goes to any place on the table.",
)
def _teleport(table: Table, caster: Soldier) -> Targeting:
    down = [each for each in displaceable(table, friends_seen(table, caster)) if each.down]
    return one_of(caster, down, "a friend in sight that is Down", _send)


def _send(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    table, soldier = match.table, match.table[target]
    middle = table.terrain.width // 2, table.terrain.depth // 2, 0
    option = landing_option(table, soldier, "Teleport", nearest_place(table, soldier, middle))
    at = yield from match.choose(caster.seat, f"Choose where {soldier.name} teleports to", [option])
    yield from appear(match, target, at, "teleports.")


REARMED = RULES.define("Rearmed", "Has been given new weapons, and can be given no others.")


@ability(
    "Rearm",
    "support",
    "A friend in sight, or the caster, gets any warband’s primary and secondary weapons. Once for "
    "each.",
)
def _rearm(table: Table, caster: Soldier) -> Targeting:
    friends = without_effect(friends_seen(table, caster), REARMED)
    return one_of(caster, friends, "a friend in sight that has not been rearmed", _equip)


@cache
def _arsenal(*, mech: bool) -> list[Alternative[Weapon]]:
    """Hardest-hitting first. A weapon that several lists share is named by the first."""
    sources: dict[Weapon, str] = {}
    for warband in warband_lists().values():
        for entry in warband.weapons:
            harmful = entry.rolls or entry.damage
            if harmful and not (entry.grenade or entry.only) and (mech or entry.fits != "mech"):
                sources.setdefault(
                    entry.weapon(), f"{warband.name}{', mech' * (entry.fits == 'mech')}"
                )
    ranked = sorted(sources, key=lambda each: (-each.rolls * each.damage, -each.damage, each.name))
    return [
        Alternative(each, f"{each.name} ({sources[each]})", weapon_note(each, 1).detail)
        for each in ranked
    ]


def _equip(match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
    soldier = match.table[target]
    arsenal = _arsenal(mech=soldier.profile.mech)
    melee_first = sorted(arsenal, key=lambda each: bool(each.value.range))
    slots = Choice("primary", "Primary", arsenal), Choice("secondary", "Secondary", melee_first)
    option = Option(
        "Rearm", "Rearm", "support", lambda values: [values[each] for each in slots], slots, target
    )
    primary, secondary = yield from match.choose(
        caster.seat, f"Choose {soldier.name}’s new weapons", [option]
    )
    filled = 1 if DISMANTLED.name in soldier.rules else 2
    kept = (each for slot, each in enumerate(soldier.weapons) if each.grenade or slot >= filled)
    match.emit(
        WeaponsChanged(target, (primary, secondary, *kept)),
        Lifted(target, DISMANTLED.name),
        Affected(target, Effect(REARMED.name, by=caster.id)),
        Did(target, f"is rearmed with {primary.name} and {secondary.name}.", "good"),
    )


RECALLED = RULES.define("Recalled", "Has just returned, and takes no special action this turn.")
RECALLED.on(TOO_BUSY)(lambda bearer, table, busy: True)


@ability(
    "Recall",
    "support",
    "On a 3 or more, a dead friend that is no mech returns to its deployment zone at full health, "
    "to act from the next turn. Its death still scores.",
)
def _recall(table: Table, caster: Soldier) -> Targeting:
    dead = [
        each
        for each in table.soldiers
        if not (each.alive or each.profile.mech or table.opposed(caster.seat, each.seat))
        and each.profile.order_dice
    ]
    if not dead:
        raise Refusal("It needs a dead friend that is no mech.")
    dead.sort(key=lambda each: -each.profile.bounty)
    named = [Alternative(each.id, f"{number}. {each.name}") for number, each in enumerate(dead, 1)]
    fallen = Choice("fallen", "Casualty", named)
    return Targeting([fallen], lambda values: Spell(partial(_raise, caster, values[fallen])))


def _raise(caster: Soldier, piece: PieceId, match: Battle) -> Step[None]:
    soldier = match.table[piece]
    text = f"{caster.name} recalls {soldier.name}"
    if (yield from make(trial(match, caster, "chance", text, needs=3, dice=1))) < 3:
        return
    table, zone = match.table, match.table.warbands[soldier.seat].zone
    home = (*zone.polygon[0], 0) if zone else caster.at
    if zone and (inside := landing(table, soldier, home, inside=zone.polygon)):
        option = landing_option(table, soldier, "Return", inside, inside=zone.polygon)
        at = yield from match.choose(caster.seat, f"Choose where {soldier.name} returns", [option])
    else:
        at = nearest_place(table, soldier, home)
    match.emit(Revived(piece, at), Did(piece, "returns to the battle.", "good"))
    match.emit(*[OrderGiven(piece, Order.DOWN)] * match.table[piece].unspent)
    match.emit(Affected(piece, Effect(RECALLED.name, table.turn_end)))
