"""Resolution: every attempt is paired into Face to Face or Normal Rolls, and all land at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.hooks import Gather, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.infinity.events.harm import Attacked
from enfilade.games.infinity.rolls import D20, Throw, goal, successes
from enfilade.games.infinity.sequence.damage import hits_of, take_hits
from enfilade.games.infinity.sequence.declarations import Attempt, Declaration, Order, Outcome
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier


@dataclass(frozen=True, slots=True)
class Rolling:
    scene: Scene
    attempt: Attempt


@dataclass(frozen=True, slots=True)
class Conclusion:
    match: Match[Table]
    order: Order
    outcomes: Sequence[Outcome]


OWN_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on its own attempt."""

TARGET_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on an attempt that targets it."""

FACE_TO_FACE_MODS: Gather[Trooper, Rolling, Modifier] = Gather()
"""MODs that a trooper's rules put on whoever opposes the given attempt, which is its own."""

ORDER_CONCLUDES: Trigger[Table, Conclusion] = Trigger()
"""Damage has been dealt and Skills have taken effect. The scenario's rules speak."""


@dataclass(frozen=True, slots=True)
class Contest:
    """An attempt with all its MODs, and the places in the plan of those that oppose it."""

    attempt: Attempt
    rivals: tuple[int, ...]

    def title(self, table: Table) -> str:
        attempt = self.attempt
        target = f" against {table[attempt.target].name}" if attempt.target else ""
        kind = "Face to Face" if self.rivals else "Normal Roll"
        return f"{table[attempt.roller].name}: {attempt.declaration.skill.name}{target} ({kind})"


def with_rule_mods(scene: Scene, attempt: Attempt) -> Attempt:
    """The attempt with the MODs of its roller's and its target's rules."""
    table, rolling = scene.table, Rolling(scene, attempt)
    modifiers = OWN_MODS([table[attempt.roller]], rolling)
    if attempt.target:
        target = table[attempt.target]
        modifiers += TARGET_MODS([target.as_enemies_know_it], rolling)
    return replace(attempt, modifiers=(*attempt.modifiers, *modifiers))


def plan(scene: Scene, declarations: Iterable[Declaration]) -> list[Contest]:
    """The rolls that these declarations lead to. Previews and Resolution both come from here."""
    attempts = [with_rule_mods(scene, one) for each in declarations for one in each.attempts(scene)]
    contests = []
    for attempt in attempts:
        rivals = {index: other for index, other in enumerate(attempts) if attempt.opposes(other)}
        imposed = dict.fromkeys(
            modifier
            for rival in rivals.values()
            for modifier in FACE_TO_FACE_MODS([scene.table[rival.roller]], Rolling(scene, rival))
        )
        modified = replace(attempt, modifiers=(*attempt.modifiers, *imposed))
        contests.append(Contest(modified, tuple(rivals)))
    return contests


def resolve(match: Match[Table], order: Order) -> Step[None]:
    outcomes: list[Outcome] = []
    for first in (True, False):
        wave = [each for each in order.declarations if each.skill.resolves_first == first]
        scene = Scene(match.table, order)
        rolled = _roll(match, plan(scene, wave))
        take_hits(match, [hit for outcome in rolled for hit in hits_of(match.table, outcome)])
        for declaration in wave:
            own = [each for each in rolled if each.attempt.declaration is declaration]
            yield from declaration.take_effect(match, scene, own) or ()
        outcomes += rolled
    yield from ORDER_CONCLUDES([match.table], Conclusion(match, order, outcomes))


def _roll(match: Match[Table], contests: Sequence[Contest]) -> list[Outcome]:
    table, outcomes = match.table, []
    attempts = [contest.attempt for contest in contests]
    dice = [
        match.roll(one.dice, D20) if one.value > 0 and not one.void else None for one in attempts
    ]
    throws = [
        Throw(attempt.value, thrown.faces if thrown else ())
        for attempt, thrown in zip(attempts, dice, strict=True)
    ]
    for contest, thrown, throw in zip(contests, dice, throws, strict=True):
        attempt, seat = contest.attempt, table[contest.attempt.roller].seat
        outcome = Outcome(attempt, throw.verdicts([throws[rival] for rival in contest.rivals]))
        outcomes.append(outcome)
        if attempt.mode and attempt.target and attempt.line and not attempt.void:
            match.emit(Attacked(attempt.roller, attempt.target, *attempt.line))
        if thrown is None:
            reason = attempt.void or f"MODs leave it at {attempt.value}"
            match.emit(Noted(f"{contest.title(table)} fails without a roll: {reason}.", seat))
            continue
        match.emit(
            Rolled(
                contest.title(table),
                seat,
                thrown,
                attempt.roller,
                outcome.verdicts,
                attempt.terms,
                goal(attempt.value),
                _summary(outcome),
            )
        )
    return outcomes


def _summary(outcome: Outcome) -> str:
    if outcome.attempt.mode is None:
        return "success" if outcome.succeeded else "failure"
    hits, criticals = successes(outcome.verdicts), outcome.verdicts.count("critical")
    text = {0: "no hits", 1: "1 hit"}.get(hits, f"{hits} hits")
    return f"{text}, {criticals} Critical" if criticals else text
