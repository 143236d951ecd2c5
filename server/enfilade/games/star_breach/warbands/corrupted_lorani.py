"""The Corrupted L'Orani."""

from itertools import chain

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.catalogue import Schooling, SoldierEntry
from enfilade.games.star_breach.events.battle import Spotlit
from enfilade.games.star_breach.events.soldiers import Affected, Did, Lifted, Used
from enfilade.games.star_breach.mustering import ENTITLEMENT, Charter, Enlisting
from enfilade.games.star_breach.psychic.schools import SCHOOL_OF, SCHOOLS
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.rerolls import offer_reroll
from enfilade.games.star_breach.sequence.acts import DECLARED, Act
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options, reaim
from enfilade.games.star_breach.sequence.combat import ENGAGED, Engagement
from enfilade.games.star_breach.sequence.displacement import free_move_option, free_mover
from enfilade.games.star_breach.sequence.offers import Offer, decide, offer, offering
from enfilade.games.star_breach.sequence.orders import ACTIONS, ORDERS, open_options
from enfilade.games.star_breach.sequence.outlook import (
    FORESEEN,
    Plight,
    Plights,
    Wounding,
    has_used,
)
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, Faces, Roll
from enfilade.games.star_breach.sequence.shooting import Attack, attack_marks
from enfilade.games.star_breach.sequence.wounds import ON_WOUND, Hit, heal
from enfilade.games.star_breach.table import Effect, Phase, Soldier, Table, Warband
from enfilade.geometry import Path, bearing, legal_part, point_at_bearing

STEP = 2

ANCIENT_DECAY = RULES.define(
    "Ancient Decay", "The first time it falls to 3 health or less, and lives, it regains 3."
)


@ANCIENT_DECAY.on(ON_WOUND)
def _rally(bearer: Soldier, hit: Hit) -> None:
    if 0 < bearer.health <= 3 and not bearer.times_used(ANCIENT_DECAY.name):
        hit.match.emit(Used(bearer.id, ANCIENT_DECAY.name))
        heal(hit.match, bearer.id, 3)


@ANCIENT_DECAY.on(FORESEEN)
def _foresee_rally(bearer: Soldier, wounding: Wounding, plights: Plights) -> Plights:
    def rallied(plight: Plight) -> Plight:
        if not 0 < plight.health <= 3 or has_used(bearer, plight, ANCIENT_DECAY.name):
            return plight
        health = min(plight.health + 3, bearer.profile.health)
        return plight.using(ANCIENT_DECAY.name).changed(health=health)

    return [(rallied(plight), chance) for plight, chance in plights]


SHADOW_STEP = offering(
    RULES.define(
        "Shadow Step",
        'May move 2" on being declared the target of a shot. A shooter left with no target '
        "chooses again.",
    )
)


@SHADOW_STEP.on(DECLARED)
def _slip_away(bearer: Warband, match: Battle, act: Act | None) -> Step[Act | None]:
    """A soldier steps once for each order, however often that order is declared anew.

    One that is on the move already does not step from an Ambush or from answering fire.
    """
    if bearer.seat != _first_to_step(match.table):
        return act
    asked: list[PieceId] = []
    while act and isinstance(attack := act.perform, Attack):
        table = match.table
        targets = dict.fromkeys(shot.target.id for shot in attack.every_shot(table))
        fresh = [table[each] for each in targets if each not in (*asked, act.against, table.acting)]
        steppers = [each for each in fresh if _may_step(table, each, table[act.soldier])]
        asked += (each.id for each in steppers)
        if not (steppers and (yield from _step(match, attack, steppers))):
            break
        if aimed := reaim(match.table, attack):
            act = act.changed(perform=aimed)
        else:
            act = yield from _choose_again(match, act, bonus=attack.bonus)
    return act


def _first_to_step(table: Table) -> int | None:
    """One warband answers for all that have the rule, since a shot may be aimed anew at any."""
    rules = table.roll_call.rules
    return next((seat for seat, held in enumerate(rules) if SHADOW_STEP.name in held), None)


def _may_step(table: Table, target: Soldier, shooter: Soldier) -> bool:
    return SHADOW_STEP.name in target.rules and table.opposed(target.seat, shooter.seat)


def _step(match: Battle, attack: Attack, steppers: list[Soldier]) -> Step[bool]:
    """One at a time, since each move changes where the next may go. Gives whether any moved."""
    earlier, moved = Spotlit(match.table.acting, match.table.marks), False
    shooter = match.table[attack.shooter]
    match.emit(Spotlit(shooter.id, attack_marks(match.table, attack)))
    for piece in (each.id for each in steppers):
        if (soldier := match.table[piece]).place:
            way = _best_step(match.table, attack, soldier)
            option = free_move_option(match.table, soldier, "Step", STEP, "shadow steps", way)
            offers = [
                Offer(soldier.seat, f"{shooter.name} takes aim at {soldier.name}", [option], piece)
            ]
            for deed in (yield from offer(match, SHADOW_STEP.name, offers)):
                moved = True
                yield from deed(match) or ()
    match.emit(earlier)
    return moved


def _best_step(table: Table, attack: Attack, soldier: Soldier) -> Path:
    """A straight step that escapes the attack, if there is one; or else one away from it."""
    mover, away = free_mover(table, soldier, STEP), bearing(table[attack.shooter].at, soldier.at)

    def step(turn: int) -> Path:
        goal = point_at_bearing(soldier.at, away + turn, mover.limit)
        return legal_part(mover.terrain, mover.body, (goal,), mover.mobility, mover.obstacles).path

    def escapes(way: Path) -> bool:
        aimed = reaim(table.with_soldier(soldier.id, place=way[-1]), attack)
        return not aimed or all(soldier.id not in volley.targets for volley in aimed.volleys)

    back = step(0)
    return next(filter(escapes, chain([back], map(step, range(45, 360, 45)))), back)


def _choose_again(match: Battle, foiled: Act, *, bonus: bool) -> Step[Act | None]:
    """Any order, if this one was freely chosen; or else any other shot of the same kind."""
    table, shooter = match.table, match.table[foiled.soldier]
    if not shooter.place:
        return None
    match.emit(Did(shooter.id, "has lost its target."))
    options: list[Option[Act | None]]
    if foiled.declaration:
        options = [
            *open_options(table, shooter, ACTIONS if table.phase is Phase.SPECIAL else ORDERS)
        ]
    else:
        aiming = Aiming(table, shooter, foiled.order, bonus=bonus)
        options = [each for each in attack_options(aiming) if not each.barred]
        options.append(plain_option("Hold fire", "pass", None))
    return (yield from decide(match, shooter.seat, f"{shooter.name} must choose again", options))


BUTCHER = offering(RULES.define("Butcher", "Once in each close combat, may reroll its roll."))
WINDED = RULES.define("Winded", "Has used its reroll in its latest close combat.")


@BUTCHER.on(ENGAGED)
def _fresh_fight(bearer: Soldier, engagement: Engagement) -> None:
    if WINDED.name in bearer.rules:
        engagement.match.emit(Lifted(bearer.id, WINDED.name))


@BUTCHER.on(AFTER_ROLL)
def _hack_again(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    match, butcher = roll.match, roll.match.table[roll.soldier.id]
    mine = butcher.seat == bearer.seat and BUTCHER.name in butcher.rules
    if not mine or roll.kind != "combat" or WINDED.name in butcher.rules:
        return faces
    faces = yield from offer_reroll(BUTCHER, butcher.id, roll, faces)
    if match.table[butcher.id].uses != butcher.uses:
        match.emit(Affected(butcher.id, Effect(WINDED.name, match.table.time)))
    return faces


@RULES.define("Corrupted Data-Script", "A psychic learns one ability of another school.").on(
    ENTITLEMENT
)
def _study(bearer: Charter, enlisting: Enlisting, entry: SoldierEntry) -> SoldierEntry:
    schooling = entry.abilities
    known = schooling.issued or tuple(name for each in schooling.schools for name in SCHOOLS[each])
    followed = [SCHOOL_OF[name] for name in known]
    others = tuple(name for name, school in SCHOOL_OF.items() if school not in followed)
    learned = Schooling(issued=known, free=1, among=others, schools=schooling.schools)
    return entry.model_copy(update={"abilities": learned}) if entry.psychic else entry
