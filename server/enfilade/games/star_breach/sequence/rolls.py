"""The rolls that soldiers make."""

from collections.abc import Callable
from typing import Any, Literal

from enfilade.engine.hooks import Adjust, Rule
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.rulebook import Battle, Canvass
from enfilade.games.star_breach.sequence.chances import Terms, formula, total, without
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Soldier, Table
from enfilade_protocol.base import Modifier

Faces = tuple[int, ...]
RollKind = Literal[
    "attack", "dodge", "combat", "mend", "cast", "block", "counter", "chance", "stats"
]


class Roll(Frozen, frozen=True):
    """Dice plus terms, where higher is better. `outcome` says what a total means.

    `enough` is the total beyond which nothing more is gained, if there is one. `spare` dice are
    thrown as well, and as many of the lowest are dropped.
    """

    match: Battle
    soldier: Soldier
    kind: RollKind
    text: str
    terms: Terms = ()
    dice: int = 2
    outcome: Callable[[int], str] = "Total {}".format
    enough: int | None = None
    spare: int = 0

    def throw(self, kept: Faces = ()) -> Faces:
        """Draws and shows all the dice but those `kept`. A rule that rerolls calls this again."""
        dice, soldier = self.match.roll(self.dice + self.spare - len(kept), 6), self.soldier
        faces = *kept, *dice.faces
        faces = tuple(sorted(faces)[self.spare :]) if self.spare else faces
        terms = *self.terms, *(Modifier(label="Die kept", value=face) for face in kept)
        best = f", the best of {len(dice.faces)} dice" * bool(self.spare)
        self.match.emit(
            Rolled(
                self.text,
                soldier.seat,
                dice,
                soldier.id,
                terms=terms,
                goal=formula(terms, self.dice - len(kept)) + best,
                outcome=self.outcome(self.result(faces)),
            )
        )
        return faces

    def result(self, faces: Faces) -> int:
        return sum(faces) + total(self.terms)

    def describe(self, faces: Faces) -> str:
        shown = " and ".join(map(str, faces))
        return f"{self.text}, rolled {shown}. {self.outcome(self.result(faces))}"

    def could_improve(self, faces: Faces) -> bool:
        return min(faces) < 6 and (self.enough is None or self.result(faces) < self.enough)

    def could_worsen(self, faces: Faces) -> bool:
        """A dodge that fails can still fail by more. Any other failure is as bad as it gets."""
        failed = self.enough is not None and self.result(faces) < self.enough
        return max(faces) > 1 and (self.kind == "dodge" or not failed)


BEFORE_ROLL: Canvass[Battle, Roll] = Canvass()
"""The roll that is about to be made. Every warband is heard, whoever rolls."""

AFTER_ROLL: Canvass[Roll, Faces] = Canvass()
"""The faces that stand. Every warband is heard, whoever rolled."""


def make(roll: Roll) -> Step[int]:
    roll = yield from BEFORE_ROLL(roll.match.table, roll.match, roll)
    return (yield from _settle(roll, roll.throw()))


def contest(first: Roll, second: Roll) -> Step[int]:
    """By how much the first roll beats the second. Both are seen before either is rolled again."""
    match = first.match
    first = yield from BEFORE_ROLL(match.table, match, first)
    second = yield from BEFORE_ROLL(match.table, match, second)
    mine, theirs = first.throw(), second.throw()
    return (yield from _settle(first, mine)) - (yield from _settle(second, theirs))


def chance(match: Battle, soldier: Soldier, name: str, needed: int) -> Step[bool]:
    """One D6 that a rule rolls for a soldier, and whether it is at least `needed`."""

    def outcome(face: int) -> str:
        return f"{'Success' if face >= needed else 'Failure'}: it takes {needed} or more"

    text = f"{soldier.name}: {name}"
    return (yield from make(Roll(match, soldier, "chance", text, (), 1, outcome, needed))) >= needed


def _settle(roll: Roll, faces: Faces) -> Step[int]:
    return roll.result((yield from AFTER_ROLL(roll.match.table, roll, faces)))


def initiative(table: Table, soldier: Soldier) -> Modifier:
    return Modifier(label="Initiative", value=stats(table, soldier).initiative)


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
