"""Throwing the dice of an Order's contests, and of the lone rolls around it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from enfilade.engine.dice import Dice
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.infinity.events.harm import Attacked, ShotAtSpot
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rolls import D20, NO_KNACK, Knack, Throw, capped, goal, successes
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.contests import Contest
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Verdict

LONE_ROLL: Adjust[Profile, str, "Lone"] = Adjust()
"""A roll that belongs to no declaration, given its title, as its roller's rules have it."""


@dataclass(frozen=True, slots=True)
class Lone:
    attribute: Modifier
    modifiers: tuple[Modifier, ...]
    knack: Knack = NO_KNACK


@dataclass(frozen=True, slots=True)
class _Cast:
    """A roll's dice, then any that was rolled again, and the places of those that count."""

    draws: tuple[Dice, ...] = ()
    kept: Sequence[int] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        drawn = [face for dice in self.draws for face in dice.faces]
        return tuple(drawn[place] for place in self.kept)

    def told(self, roll: Rolled) -> Iterator[Rolled]:
        """`roll` has the verdicts of the dice that count. The others are shown without one."""
        verdicts, places = dict(zip(self.kept, roll.verdicts, strict=True)), count()
        for dice in self.draws:
            shown = tuple(verdicts.get(next(places), "plain") for _ in dice.faces)
            outcome = roll.outcome if dice is self.draws[-1] else "one die is rolled again"
            yield replace(roll, dice=dice, verdicts=shown, outcome=outcome)


def throw_all(match: Match[Table], contests: Sequence[Contest]) -> list[Outcome]:
    """All the dice are drawn, in the order of the declarations, before any is judged."""
    attempts = [contest.attempt for contest in contests]
    casts = [_cast(match, a.value, a.dice, a.knack) if a.rolled else _Cast() for a in attempts]
    faces = [cast.faces for cast in casts]
    outcomes = [_judge(contests, faces, index) for index in range(len(contests))]
    for contest, cast, outcome in zip(contests, casts, outcomes, strict=True):
        target = contest.attempt.target if contest.attempt.victims else None
        rivals = contest.rivals_of(contests, target) if target else contest.rivals
        _show_attack(match, contest.attempt)
        _tell(match, contest, cast, outcome, [outcomes[rival].throw for rival in rivals])
    return outcomes


def reroll(match: Match[Table], outcome: Outcome) -> Outcome:
    """A Normal Roll, thrown again with the same MODs."""
    (again,) = throw_all(match, [Contest(outcome.attempt, (), face_to_face=False)])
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
    cast = _cast(match, value, 1, lone.knack, confidant)
    verdicts = Throw(value, cast.faces).verdicts()
    result = "success" if successes(verdicts) else "failure"
    rolled = verdicts, terms, goal(value), result
    match.emit(*cast.told(Rolled(text, trooper.seat, cast.draws[0], trooper.id, *rolled)))
    return result == "success"


def _cast(
    match: Match[Table], value: int, burst: int, knack: Knack, secret_to: int | None = None
) -> _Cast:
    dice = match.roll(burst + knack.special_dice, D20, secret_to=secret_to)
    if knack == NO_KNACK:
        return _Cast((dice,), range(burst))
    rerolled = knack.rerolled(Throw(value, dice.faces))
    draws = (dice,) if rerolled is None else (dice, match.roll(1, D20, secret_to=secret_to))
    faces = tuple(face for each in draws for face in each.faces)
    return _Cast(draws, knack.kept(Throw(value, faces), rerolled))


def _judge(plan: Sequence[Contest], faces: Sequence[tuple[int, ...]], index: int) -> Outcome:
    contest = plan[index]
    attempt = contest.attempt
    throw = Throw(attempt.value, faces[index])

    def against(rivals: Iterable[int], own: Throw = throw) -> tuple[Verdict, ...]:
        theirs = [Throw(plan[rival].value_against(index), faces[rival]) for rival in rivals]
        if attempt.automatic and not attempt.void:
            return ("cancelled" if any(each.best for each in theirs) else "success",) * attempt.dice
        return own.verdicts(theirs)

    hits = {victim: against(contest.rivals_of(plan, victim)) for victim in attempt.victims}
    verdicts = hits[attempt.target] if attempt.target in hits else against(contest.rivals)
    for rival, value in contest.against.items():
        if successes(verdicts):
            harder = against([rival], replace(throw, attribute=value))
            verdicts = verdicts if successes(harder) else harder
    return Outcome(attempt, verdicts, throw, () if attempt.harmless else tuple(hits.items()))


def _show_attack(match: Match[Table], attempt: Attempt) -> None:
    if attempt.mode and attempt.line and not attempt.void:
        if attempt.target:
            match.emit(Attacked(attempt.roller, attempt.target, *attempt.line))
        else:
            match.emit(ShotAtSpot(attempt.roller, attempt.mode.name, *attempt.line))


def _tell(
    match: Match[Table],
    contest: Contest,
    cast: _Cast,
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
