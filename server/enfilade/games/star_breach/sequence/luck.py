"""Each warband's wounds done, against what average dice would have done."""

from enfilade.games.star_breach.events.battle import LuckTallied
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.chances import spread_of_wounds
from enfilade.games.star_breach.sequence.wounds import Impact, wounds_by_margin
from enfilade.games.star_breach.table import Luck


def tally_luck(match: Battle, impact: Impact, edge: int, margin: int) -> None:
    """Sets the wounds of one roll at an enemy, before any save, against the average."""
    table, target, attacker = match.table, impact.target, impact.attacker
    if attacker and table.opposed(attacker.seat, target.seat):
        by_margin = wounds_by_margin(table, impact)
        spread = spread_of_wounds(by_margin, edge).items()
        expected = sum(min(wounds, target.health) * chance for wounds, chance in spread)
        wounds = min(by_margin(margin), target.health) if margin > 0 else 0
        luck = table.warbands[attacker.seat].luck
        luck = Luck(luck.wounds + wounds, luck.expected + round(1000 * expected))
        match.emit(LuckTallied(attacker.seat, luck))
