"""A declared ranged attack, from the targets' reactions to the last wound."""

from functools import partial
from typing import NamedTuple

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.battle import Spotlit
from enfilade.games.star_breach.events.soldiers import Struck, WeaponsChanged
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.chances import Terms, total
from enfilade.games.star_breach.sequence.down import can_go_down, hit_the_dirt, pin
from enfilade.games.star_breach.sequence.luck import tally_luck
from enfilade.games.star_breach.sequence.offers import Offer, offer
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.rolls import Roll, make
from enfilade.games.star_breach.sequence.shots import CAN_BE_SHOT, Shot, attack_terms, dodge_terms
from enfilade.games.star_breach.sequence.wounds import Hit, land, take_tolls
from enfilade.games.star_breach.sight import around
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import INCH, Point
from enfilade.tabletop import circle_mark
from enfilade_protocol.prompts import Odds, Preview
from enfilade_protocol.views import Mark

AREA_RADIUS = 2 * INCH


class Spread:
    """The ground that area fire covers: a circle round the aim, unless a rule has another shape."""

    def caught(self, table: Table, shooter: Soldier, aim: Point) -> tuple[PieceId, ...]:
        return tuple([each.id for each in around(table, aim, AREA_RADIUS)])

    def mark(self, shooter: Soldier, aim: Point) -> Mark:
        return circle_mark(aim, AREA_RADIUS, shooter.seat)


class Volley(Frozen, frozen=True):
    """One weapon, where it is aimed, and whom that makes its targets."""

    weapon: Weapon
    aim: Point
    targets: tuple[PieceId, ...]
    spread: Spread | None = None
    blind: bool = False


class Attack(Frozen, frozen=True):
    """Calling it with the match resolves it. A `bonus` attack earns no further one."""

    shooter: PieceId
    order: Order
    volleys: tuple[Volley, ...]
    response: bool = False
    bonus: bool = False

    def shots(self, table: Table, volley: Volley) -> list[Shot]:
        shooter, weapon = table[self.shooter], volley.weapon
        shots = (
            Shot(table, shooter, self.order, weapon, table[target], self.response, volley.blind)
            for target in volley.targets
            if table[target].place and weapon.rolls
        )
        return [shot for shot in shots if CAN_BE_SHOT(in_force(table, shot.target), shot, True)]

    def every_shot(self, table: Table) -> list[Shot]:
        return [shot for volley in self.volleys for shot in self.shots(table, volley)]

    def __call__(self, match: Battle) -> Step[None]:
        yield from resolve_attack(match, self)


class Firing(NamedTuple):
    match: Battle
    attack: Attack


class Discharge(NamedTuple):
    match: Battle
    volley: Volley


DISCHARGED: Trigger[Soldier, Discharge] = Trigger()
"""Heard by the shooter and its weapon for each volley, before any roll."""

BEFORE_ATTACK: Trigger[Soldier, Firing] = Trigger()
"""Heard by the shooter, once its targets have reacted and before the modifiers are fixed."""

ATTACK_ROLLED: Trigger[Soldier, Firing] = Trigger()
"""Heard by the shooter after the last roll, before anything that follows from the attack."""

AFTER_ATTACK: Trigger[Soldier, Firing] = Trigger()
"""Heard by the shooter, if it is still on the table."""


def under_fire(outlook: Outlook, shot: Shot, edge: int) -> Outlook:
    return outlook.paying_tolls(shot.impact).struck(shot.impact, edge, shot.weapon.rolls)


def attack_marks(table: Table, attack: Attack) -> tuple[Mark, ...]:
    shooter, marks = table[attack.shooter], []
    for volley in attack.volleys:
        line, label = (shooter.at, volley.aim), volley.weapon.name
        marks.append(Mark(style="fire", points=line, seat=shooter.seat, label=label))
        if volley.spread:
            marks.append(volley.spread.mark(shooter, volley.aim))
    return tuple(marks)


def resolve_attack(match: Battle, attack: Attack) -> Step[list[PieceId]]:
    """Gives those who were hit by area fire."""
    match.emit(Spotlit(attack.shooter, attack_marks(match.table, attack)))
    for volley in dict.fromkeys(attack.volleys):
        match.emit(Struck(attack.shooter, volley.aim, _describe(match, attack, volley)))
        if volley.weapon.grenade:
            left = list(match.table[attack.shooter].weapons)
            del left[[weapon.name for weapon in left].index(volley.weapon.name)]
            match.emit(WeaponsChanged(attack.shooter, tuple(left)))
    yield from _offer_down(match, attack)
    firing = Firing(match, attack)
    yield from BEFORE_ATTACK(in_force(match.table, match.table[attack.shooter]), firing)
    suppressed = yield from _fire(match, attack)
    yield from ATTACK_ROLLED(in_force(match.table, match.table[attack.shooter]), firing)
    for piece in dict.fromkeys(suppressed):
        pin(match, piece)
    if (shooter := match.table[attack.shooter]).place:
        yield from AFTER_ATTACK(in_force(match.table, shooter), firing)
    return suppressed


def _fire(match: Battle, attack: Attack) -> Step[list[PieceId]]:
    """All modifiers are fixed first. A target that has died or been moved is shot at no more."""
    table, suppressed = match.table, []
    fixed = [
        (volley, shot, attack_terms(shot), dodge_terms(shot))
        for volley in attack.volleys
        for shot in attack.shots(table, volley)
    ]
    for volley in attack.volleys:
        bearer = in_force(table, table[attack.shooter], volley.weapon)
        yield from DISCHARGED(bearer, Discharge(match, volley))
    for volley, shot, aim, dodge in fixed:
        yield from take_tolls(match, shot.impact)
        for _ in range(shot.weapon.rolls):
            there = match.table[shot.target.id].place == shot.target.place
            if there and (yield from _roll_shot(match, shot, aim, dodge)) and volley.spread:
                suppressed.append(shot.target.id)
    return suppressed


def _describe(match: Battle, attack: Attack, volley: Volley) -> str:
    targets = (match.table[target] for target in volley.targets)
    whom = ", ".join(f"{match.player(target.seat)}’s {target.name}" for target in targets)
    verb = "throws" if volley.weapon.grenade else "fires"
    twice = " twice" if attack.volleys.count(volley) > 1 else ""
    return f"{verb} its {volley.weapon.name}{twice} ({attack.order}){f' at {whom}' * bool(whom)}."


def gains_by_going_down(shot: Shot) -> bool:
    if not can_go_down(shot.table, shot.target):
        return False
    lowered = shot.changed(target=shot.target.changed(down=True))
    return total(dodge_terms(lowered)) > total(dodge_terms(shot))


def _offer_down(match: Battle, attack: Attack) -> Step[None]:
    shots = attack.every_shot(match.table)
    targets = {shot.target.id: shot for shot in shots if gains_by_going_down(shot)}
    hint = "Spend its order die for +2 to dodge until the turn ends."
    preview = partial(_preview_going_down, shots)
    offers = [
        Offer(
            shot.target.seat,
            f"{shot.target.name} is under fire from {shot.shooter.name}",
            [plain_option("Go Down", "defend", piece, hint=hint).changed(preview=preview)],
            piece,
        )
        for piece, shot in targets.items()
    ]
    for piece in (yield from offer(match, "Go Down under fire", offers)):
        hit_the_dirt(match, piece, "goes Down under fire.")


def _preview_going_down(shots: list[Shot], piece: PieceId) -> Preview:
    shots = [shot for shot in shots if shot.target.id == piece]
    target = shots[0].target

    def faring(soldier: Soldier) -> Outlook:
        outlook = Outlook.of(shots[0].table, soldier)
        for shot in (each.changed(target=soldier) for each in shots):
            edge = total(attack_terms(shot)) - total(dodge_terms(shot))
            outlook = under_fire(outlook, shot, edge)
        return outlook

    label = f"{target.name} loses its order"
    price = Odds(label=label, chance=1, wanted=False, piece=piece, stake="action")
    return Preview(odds=(*faring(target.changed(down=True)).relief(faring(target)), price))


def _roll_shot(match: Battle, shot: Shot, aim: Terms, dodge: Terms) -> Step[bool]:
    shooter, target = shot.shooter, shot.target
    text = f"{shooter.name}: {shot.weapon.name} at {target.name}"
    attack = yield from make(Roll(match, shooter, "attack", text, aim))
    outcome = partial(_dodge_outcome, attack)
    dodged = yield from make(
        Roll(match, target, "dodge", f"{target.name}: dodge", dodge, 2, outcome, attack)
    )
    hit = Hit(match, match.table[target.id], "shot", shooter, shot.weapon, attack - dodged)
    tally_luck(match, hit.impact, total(aim) - total(dodge), hit.margin)
    return attack > dodged and (yield from land(hit))


def _dodge_outcome(attack: int, dodge: int) -> str:
    verdict = f"hit by {attack - dodge}" if attack > dodge else "a miss"
    return f"Total {dodge} against {attack}: {verdict}"
