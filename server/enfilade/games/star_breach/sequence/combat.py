"""Close combat: up to three rounds, and the parting that ends it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Trigger
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.soldiers import Did, Struck
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.chances import Terms, total
from enfilade.games.star_breach.sequence.displacement import forced_mover
from enfilade.games.star_breach.sequence.luck import tally_luck
from enfilade.games.star_breach.sequence.movement import ENEMY_GAP, WALKING, go, preview_journey
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.rolls import Roll, contest, initiative
from enfilade.games.star_breach.sequence.wounds import WEAPON_DAMAGE, Hit, Impact, land, take_tolls
from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import INCH, TOLERANCE, bearing, find_route, gap, point_at_bearing
from enfilade.tabletop import Journey, Mover
from enfilade_protocol.base import Modifier
from enfilade_protocol.prompts import Preview

ROUNDS = 3
PARTING = 2 * INCH
BARE_HANDS = Weapon("bare hands")
LOST_LAST_ROUND = Modifier(label="Lost the last round", value=-2)

_SURE_FOOTED = replace(WALKING, drop=0)
_TURNS = (0, 30, -30, 60, -60, 90, -90)


class Blow(Frozen, frozen=True):
    """One side of one round."""

    table: Table
    fighter: Soldier
    weapon: Weapon
    opponent: Soldier
    lost_last_round: bool = False

    @property
    def impact(self) -> Impact:
        return Impact(self.opponent, "combat", self.fighter, self.weapon)


class Engagement(NamedTuple):
    match: Battle
    opponent: PieceId


class Parting(NamedTuple):
    piece: PieceId
    journey: Journey


COMBAT_TERMS: Adjust[Soldier, Blow, Terms] = Adjust()
"""Heard by the fighter and its weapon."""

FOUGHT_AGAINST: Adjust[Soldier, Blow, Terms] = Adjust()
"""What becomes of the fighter's terms. Heard by its opponent."""

ROUND_LOST: Trigger[Soldier, Engagement] = Trigger()
"""The bearer has lost a round and lives. If it moves, the combat is over."""

ENGAGED: Trigger[Soldier, Engagement] = Trigger()
"""Heard by each fighter, the assailant first, before the first round."""


def combat_weapons(soldier: Soldier) -> list[Weapon]:
    """The weapons worth fighting with, best first: one that another beats outright is not."""
    usable = [weapon for weapon in dict.fromkeys(soldier.weapons) if not weapon.area]
    usable.sort(key=lambda weapon: -(2 * weapon.combat + weapon.damage))
    kept: list[Weapon] = []
    for weapon in usable:
        beaten = any(each.combat >= weapon.combat and each.damage >= weapon.damage for each in kept)
        if not beaten or any(rule in WEAPON_DAMAGE.answers for rule in weapon.rules):
            kept.append(weapon)
    return kept or [BARE_HANDS]


def combat_terms(blow: Blow) -> Terms:
    terms, weapon = [initiative(blow.table, blow.fighter)], blow.weapon
    if weapon.combat:
        terms.append(Modifier(label=weapon.name, value=weapon.combat))
    if blow.lost_last_round:
        terms.append(LOST_LAST_ROUND)
    own = COMBAT_TERMS(in_force(blow.table, blow.fighter, weapon), blow, tuple(terms))
    return FOUGHT_AGAINST(in_force(blow.table, blow.opponent), blow, own)


def fight(match: Battle, assailant: PieceId, defender: PieceId) -> Step[None]:
    places = {piece: match.table[piece].place for piece in (assailant, defender)}

    def both_stand() -> bool:
        """A rule that moves either of them parts them."""
        return all(at and match.table[piece].place == at for piece, at in places.items())

    for piece, other in ((assailant, defender), (defender, assailant)):
        if both_stand():
            yield from ENGAGED(in_force(match.table, match.table[piece]), Engagement(match, other))
            yield from take_tolls(match, Impact(match.table[other], "combat", match.table[piece]))
    loser = None
    for number in range(1, ROUNDS + 1):
        if not both_stand():
            return
        loser = yield from _round(match, assailant, defender, loser)
        if loser is None:
            yield from _step_apart(match, assailant, defender)
            return
        winner = assailant if loser == defender else defender
        if both_stand():
            beaten = in_force(match.table, match.table[loser])
            yield from ROUND_LOST(beaten, Engagement(match, winner))
        if both_stand() and (yield from _part(match, winner, loser, forced=number == ROUNDS)):
            return


def _round(
    match: Battle, assailant: PieceId, defender: PieceId, last_loser: PieceId | None
) -> Step[PieceId | None]:
    """Gives the loser, or None for a tie."""
    pair, blows, rolls = (match.table[assailant], match.table[defender]), [], []
    for fighter, opponent in (pair, pair[::-1]):
        weapon = yield from _choose_weapon(match, fighter, opponent)
        blows.append(Blow(match.table, fighter, weapon, opponent, fighter.id == last_loser))
    for blow in blows:
        text = f"{blow.fighter.name}: close combat with {blow.weapon.name}"
        rolls.append(Roll(match, blow.fighter, "combat", text, combat_terms(blow)))
    margin = yield from contest(*rolls)
    edge = total(rolls[0].terms) - total(rolls[1].terms)
    for blow, sign in zip(blows, (1, -1), strict=True):
        tally_luck(match, blow.impact, sign * edge, sign * margin)
    if not margin:
        match.emit(Did(assailant, f"and {pair[1].name} fight to a tie."))
        return None
    won = blows[0] if margin > 0 else blows[1]
    match.emit(Struck(won.fighter.id, won.opponent.at, f"wins the round by {abs(margin)}."))
    yield from land(Hit(match, won.opponent, "combat", won.fighter, won.weapon, abs(margin)))
    return won.opponent.id


def _choose_weapon(match: Battle, fighter: Soldier, opponent: Soldier) -> Step[Weapon]:
    options = [
        plain_option(
            weapon.name,
            "attack",
            weapon,
            piece=fighter.id,
            hint=f"{weapon.combat:+} to the roll, {weapon.damage:+} damage.",
        )
        for weapon in combat_weapons(fighter)
    ]
    title = f"Choose {fighter.name}’s weapon against {opponent.name}"
    return decide(match, fighter.seat, title, options)


def _part(match: Battle, victor: PieceId, beaten: PieceId, *, forced: bool) -> Step[bool]:
    """The winner's choice. Gives whether it ended the combat."""
    table, winner, loser = match.table, match.table[victor], match.table[beaten]
    options: list[Option[Parting | None]] = [
        parting_option(table, "Push back", winner, loser, winner),
        parting_option(table, "Step out", winner, winner, loser),
    ]
    if not forced:
        hint = f"{loser.name} fights the next round at a disadvantage."
        fight_on = plain_option("Fight on", "attack", None, piece=victor, hint=hint)
        options.insert(0, fight_on.changed(preview=lambda _: _next_round(table, winner, loser)))
    parting = yield from match.choose(winner.seat, f"{winner.name} has won the round", options)
    if parting is None:
        return False
    if parting.piece == victor:
        yield from go(match, victor, parting.journey, "steps out of combat by")
    else:
        yield from go(match, beaten, parting.journey, "is pushed back", winner)
    return True


def _next_round(table: Table, winner: Soldier, loser: Soldier) -> Preview:
    mine = Blow(table, winner, combat_weapons(winner)[0], loser)
    theirs = Blow(table, loser, combat_weapons(loser)[0], winner, lost_last_round=True)
    edge = total(combat_terms(mine)) - total(combat_terms(theirs))
    odds = (
        *Outlook.of(table, loser).struck(mine.impact, edge).odds(winner.seat),
        *Outlook.of(table, winner).struck(theirs.impact, -edge).odds(winner.seat),
    )
    return Preview(odds=odds)


def parting_option(
    table: Table, label: str, chooser: Soldier, moved: Soldier, other: Soldier
) -> Option[Parting]:
    """A move of up to 2" that takes one fighter out of contact with the other."""
    mover = forced_mover(table, moved, PARTING)
    best = _furthest_from(mover, other)
    route = mover.parameter(moved.id, default=best.path)
    apart = partial(_gap_after, mover, other)

    def declare(values: Values) -> Parting:
        if apart(values[route]) < min(ENEMY_GAP, apart(best)) - TOLERANCE:
            raise Refusal('The two must end at least 1" apart.')
        return Parting(moved.id, values[route])

    return Option(
        label,
        label,
        "move",
        declare,
        [route],
        chooser.id,
        f'{moved.name} moves up to 2".',
        preview=lambda parting: preview_journey(table, moved, parting.journey),
    )


def _step_apart(match: Battle, assailant: PieceId, defender: PieceId) -> Step[None]:
    """Each steps back 1", in safety, and either makes up for what the other could not."""
    for piece, other, wanted in (
        (assailant, defender, INCH),
        (defender, assailant, PARTING),
        (assailant, defender, PARTING),
    ):
        soldier, opponent = match.table[piece], match.table[other]
        if (short := wanted - gap(soldier.body, opponent.body)) > TOLERANCE:
            mover = forced_mover(match.table, soldier, short).changed(mobility=_SURE_FOOTED)
            yield from go(match, piece, _furthest_from(mover, opponent), "steps back")


def _gap_after(mover: Mover, other: Soldier, journey: Journey) -> int:
    return gap(mover.body.moved_to(journey.end), other.body)


def _furthest_from(mover: Mover, other: Soldier) -> Journey:
    """Straight back if the way is clear, or else the best of a fan of directions."""
    start, best = mover.body.at, Journey((mover.body.at,))
    apart = partial(_gap_after, mover, other)
    enough = apart(best) + mover.limit - TOLERANCE
    for turn in _TURNS:
        goal = point_at_bearing(start, bearing(other.at, start) + turn, mover.limit)
        route = find_route(
            mover.terrain, mover.body, [goal], mover.mobility, mover.obstacles, limit=mover.limit
        )
        best = max(best, Journey(route.path, route.cost, route.drops), key=apart)
        if apart(best) >= enough:
            break
    return best
