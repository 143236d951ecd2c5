"""Offers to roll again, for the rules that answer `AFTER_ROLL`."""

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.rules.consumables import has_charge
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, Faces, Roll
from enfilade.games.star_breach.table import Warband


def offer_reroll(
    rule: Rule, holder: PieceId | int, roll: Roll, faces: Faces, *, one_die: bool = False
) -> Step[Faces]:
    """Asks the rule's holder, a soldier or a seat, if a new roll could be better for it.

    The caller checks that the rule has a use left. Accepting spends one. With `one_die`, only
    the lowest is rolled again.
    """
    match = roll.match
    seat = holder if isinstance(holder, int) else match.table[holder].seat
    hostile = match.table.opposed(seat, roll.soldier.seat)
    if not (roll.could_worsen(faces) if hostile else roll.could_improve(faces)):
        return faces
    again = plain_option("Reroll", "support", True, hint=rule.summary)
    offers = [Offer(seat, roll.describe(faces), [again], roll.soldier.id)]
    if not (yield from offer(match, rule.name, offers)):
        return faces
    match.emit(Used(holder, rule.name))
    return roll.throw(kept=tuple(sorted(faces)[1:]) if one_die else ())


def rerolling_in_its_order(relic: Rule) -> None:
    """Makes a relic let its bearer roll its own 2D6 again, once, while it is acting."""

    @offering(relic).on(AFTER_ROLL)
    def _reroll(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
        table, soldier = roll.match.table, roll.match.table[roll.soldier.id]
        its_order = soldier.seat == bearer.seat and table.acting == soldier.id
        if its_order and roll.dice == 2 and has_charge(soldier, relic):
            return (yield from offer_reroll(relic, soldier.id, roll, faces))
        return faces
