"""The rolls that soldiers make."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from enfilade.engine.dice import Dice
from enfilade.engine.hooks import Adjust, Rule
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.rulebook import Battle, Revise, every_warband
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Soldier, Table, Warband
from enfilade_protocol.base import Modifier

Terms = tuple[Modifier, ...]
RollKind = Literal["attack", "dodge", "combat", "mend"]

_TWO_DICE = [a + b for a, b in product(range(1, 7), repeat=2)]


@dataclass(frozen=True)
class Roll:
    """Dice plus terms. `outcome` says what a total means."""

    match: Battle
    soldier: Soldier
    kind: RollKind
    text: str
    terms: Terms = ()
    dice: int = 2
    outcome: Callable[[int], str] = "Total {}".format

    def throw(self) -> Dice:
        """Draws the dice and shows them. A rule that rerolls calls this again."""
        dice, soldier = self.match.roll(self.dice, 6), self.soldier
        self.match.emit(
            Rolled(
                self.text,
                soldier.seat,
                dice,
                soldier.id,
                terms=self.terms,
                goal=formula(self.terms, self.dice),
                outcome=self.outcome(dice.total + total(self.terms)),
            )
        )
        return dice


AFTER_ROLL: Revise[Warband, Roll, tuple[int, ...]] = Revise()
"""The faces that stand. Every warband is heard, whoever rolled."""


def make(roll: Roll) -> Step[int]:
    faces = roll.throw().faces
    faces = yield from AFTER_ROLL(every_warband(roll.match.table), roll, faces)
    return sum(faces) + total(roll.terms)


def initiative(table: Table, soldier: Soldier) -> Modifier:
    return Modifier(label="Initiative", value=stats(table, soldier).initiative)


def total(terms: Terms) -> int:
    return sum(term.value for term in terms)


def without(terms: Terms, *unwanted: Modifier) -> Terms:
    return tuple(term for term in terms if term not in unwanted)


def formula(terms: Terms, dice: int = 2) -> str:
    return f"{dice}D6{total(terms):+}" if terms else f"{dice}D6"


def percent_to_beat(terms: Terms, other: Terms) -> int:
    """The chance that one roll of 2D6 comes out higher than another."""
    edge = total(terms) - total(other)
    wins = sum(mine + edge > theirs for mine, theirs in product(_TWO_DICE, repeat=2))
    return round(100 * wins / len(_TWO_DICE) ** 2)


def modifying(rule: Rule, value: int, *hooks: Adjust[Soldier, Any, Terms]) -> Rule:
    """Makes a rule add a modifier, under its own name, to every roll of these kinds."""
    term = Modifier(label=rule.name, value=value)
    for hook in hooks:
        rule.on(hook)(lambda bearer, context, terms: (*terms, term))
    return rule


def waiving(rule: Rule, hook: Adjust[Soldier, Any, Terms], *unwanted: Modifier) -> Rule:
    """Makes a rule strike these modifiers from every roll of a kind."""
    rule.on(hook)(lambda bearer, context, terms: without(terms, *unwanted))
    return rule
