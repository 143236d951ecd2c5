"""Throwing the dice of an Order's contests, and of the lone rolls around it."""

from collections.abc import Sequence

from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.engine.state import Frozen
from enfilade.games.infinity.events.harm import Attacked, ShotAtSpot
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rolls import NO_KNACK, Knack, Throw, capped, goal, successes
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.casts import Cast, judge
from enfilade.games.infinity.sequence.contests import Contest
from enfilade.games.infinity.sequence.knacks import use_knacks
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

LONE_ROLL: Adjust[Profile, str, "Lone"] = Adjust()
"""A roll that belongs to no declaration, given its title, as its roller's rules have it."""


class Lone(Frozen, frozen=True):
    attribute: Modifier
    modifiers: tuple[Modifier, ...]
    knack: Knack = NO_KNACK


def throw_all(match: Match[Table], contests: Sequence[Contest]) -> Step[list[Outcome]]:
    """All the dice are drawn, in the order of the declarations, before any is judged."""
    attempts = [contest.attempt for contest in contests]
    casts = [Cast.thrown(match, a.value, a.dice, a.knack) if a.rolled else Cast() for a in attempts]
    casts = yield from use_knacks(match, contests, casts)
    faces = [cast.faces for cast in casts]
    outcomes = [judge(contests, faces, index) for index in range(len(contests))]
    for contest, cast, outcome in zip(contests, casts, outcomes, strict=True):
        target = contest.attempt.target if contest.attempt.victims else None
        rivals = contest.rivals_of(contests, target) if target else contest.rivals
        _show_attack(match, contest.attempt)
        _tell(match, contest, cast, outcome, [outcomes[rival].throw for rival in rivals])
    return outcomes


def reroll(match: Match[Table], outcome: Outcome) -> Step[Outcome]:
    """A Normal Roll, thrown again with the same MODs."""
    (again,) = yield from throw_all(match, [Contest(outcome.attempt, (), face_to_face=False)])
    return again


def normal_roll(
    match: Match[Table],
    trooper: Trooper,
    title: str,
    attribute: Modifier,
    *modifiers: Modifier,
    secret: bool = False,
) -> bool:
    """One die that belongs to no declaration, such as a Guts Roll."""
    lone = LONE_ROLL([trooper.profile], title, Lone(attribute, modifiers))
    terms = (lone.attribute, *capped(lone.modifiers))
    value, confidant = sum(term.value for term in terms), trooper.seat if secret else None
    text = f"{trooper.true_name if secret else trooper.name}: {title}"
    if value < 1:
        text += f" fails without a roll: MODs leave it at {value}."
        match.emit(Noted(text, trooper.seat, only_to=confidant))
        return False
    cast = Cast.thrown(match, value, 1, lone.knack, confidant)
    if lone.knack.reroll and not cast.drawn.best:
        cast = cast.again(match, confidant)
    verdicts = Throw(value, cast.faces).verdicts()
    result = "success" if successes(verdicts) else "failure"
    rolled = verdicts, terms, goal(value), result
    match.emit(*cast.told(Rolled(text, trooper.seat, cast.draws[0], trooper.id, *rolled)))
    return result == "success"


def _show_attack(match: Match[Table], attempt: Attempt) -> None:
    if attempt.mode and attempt.line and not attempt.void:
        if attempt.target:
            match.emit(Attacked(attempt.roller, attempt.target, *attempt.line))
        else:
            match.emit(ShotAtSpot(attempt.roller, attempt.mode.name, *attempt.line))


def _tell(
    match: Match[Table],
    contest: Contest,
    cast: Cast,
    outcome: Outcome,
    rivals: Sequence[Throw],
) -> None:
    attempt, table = contest.attempt, match.table
    title, seat, summary = contest.title(table), table[attempt.roller].seat, _sum_up(table, outcome)
    if cast.draws:
        rolled = outcome.verdicts, attempt.terms, contest.goal, summary
        ranked = [(rival.rank(face), face) for rival in rivals for face in rival.faces]
        _, best = max(ranked, default=(0, None))
        roll = Rolled(title, seat, cast.draws[0], attempt.roller, *rolled, cancelled_by=best)
        match.emit(*cast.told(roll))
    elif attempt.automatic and not attempt.void:
        match.emit(Noted(f"{title} needs no roll: {summary}.", seat))
    else:
        reason = attempt.void or f"MODs leave it at {attempt.value}"
        match.emit(Noted(f"{title} fails without a roll: {reason}.", seat))


def _sum_up(table: Table, outcome: Outcome) -> str:
    if not outcome.hits:
        return "success" if outcome.succeeded else "failure"
    tallies = []
    for victim, verdicts in outcome.hits:
        hits = successes(verdicts)
        text = {0: "no hits", 1: "1 hit"}.get(hits, f"{hits} hits")
        if victim == outcome.attempt.target and (criticals := verdicts.count("critical")):
            text += f", {criticals} Critical"
        tallies.append(f"{text} on {table[victim].name}" if len(outcome.hits) > 1 else text)
    return "; ".join(tallies)
