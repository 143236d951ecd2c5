"""Guts Rolls: a trooper that survives a hit stands its ground, or takes cover."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from enfilade.engine.asking import Ask, Question, plain_option
from enfilade.engine.hooks import Adjust, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.positions import is_mobile
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.shelter import Danger, take_cover
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.skills.reset import RESET
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

GUTS = RULES.define("Guts", "A trooper that survives a hit passes a WIP Roll, or takes cover.")

Temper = Literal["rolls", "chooses", "holds", "fails"]
"""One that `holds` stands its ground unless it chooses to roll, and passes."""
Resolve = Literal["roll", "stand", "yield", "try"]


@dataclass(slots=True)
class Nerve:
    """A failed Guts Roll. A rule that makes it pass after all sets `holds`."""

    match: Match[Table]
    piece: PieceId
    holds: bool = False


TEMPER: Adjust[Trooper, Sequence[Blow], Temper] = Adjust()
"""How a trooper that has survived these hits meets its Guts Roll."""

GUTS_FAILED: Trigger[Table, Nerve] = Trigger()
"""A trooper is about to take cover against its player's wish. The scenario's rules speak."""


@GUTS.on(ORDER_CONCLUDES)
def _test_nerves(_: Table, conclusion: Conclusion) -> Step[None]:
    match = conclusion.match
    tempers = dict(_shaken(conclusion))
    resolves = yield from _decide(match, tempers)
    for piece in tempers:
        if not (yield from _stands(match, match.table[piece], resolves.get(piece))):
            yield from take_cover(match, piece, _danger(conclusion, piece))


def _shaken(conclusion: Conclusion) -> Iterator[tuple[PieceId, Temper]]:
    scene = Scene(conclusion.match.table, conclusion.order)
    involved = {blow.hit.target.id for blow in conclusion.blows}
    involved |= {outcome.attempt.roller for outcome in conclusion.outcomes}
    for trooper in (each for each in scene.table.standing if each.id in involved):
        blows = [blow for blow in conclusion.blows if blow.hit.target.id == trooper.id]
        if any(blow.hit.target.seat != trooper.seat for blow in blows):
            continue  # One that has changed sides is in a Null state.
        if not (blows or _has_won_reset(conclusion, trooper.id)):
            continue
        if is_mobile(trooper) and not (trooper.concealed or scene.engaged(trooper)):
            yield trooper.id, TEMPER([trooper], blows, "rolls" if blows else "chooses")


def _has_won_reset(conclusion: Conclusion, piece: PieceId) -> bool:
    """The winner of that Face to Face Roll may take cover, and need not."""
    return any(
        own.succeeded and any(own.attempt.opposes(other.attempt) for other in conclusion.outcomes)
        for own in conclusion.outcomes
        if own.attempt.roller == piece and own.attempt.declaration.skill is RESET
    )


def _decide(match: Match[Table], tempers: dict[PieceId, Temper]) -> Step[dict[PieceId, Resolve]]:
    """A player who has asked never to be waited for stands its ground wherever it can."""
    resolves: dict[PieceId, Resolve] = {
        piece: "roll" if temper == "rolls" else "stand"
        for piece, temper in tempers.items()
        if temper != "fails"
    }
    asks = []
    for seat in match.seats:
        own = [match.table[piece] for piece in resolves if match.table[piece].seat == seat]
        if own and match.window_opens(seat, visibly_able=True):
            questions = [_question(t, resolves[t.id], tempers[t.id]) for t in own]
            asks.append(Ask(seat, "Guts Roll", questions))
    for answers in (yield from match.ask_all(asks)).values():
        resolves |= dict(answers)
    return resolves


def _question(
    trooper: Trooper, firmest: Resolve, temper: Temper
) -> Question[tuple[PieceId, Resolve]]:
    piece = trooper.id
    firm_hint = f"Roll WIP {trooper.profile.wip} to stay put." if firmest == "roll" else "No roll."
    means = f"Pass a roll of WIP {trooper.profile.wip}" if temper == "holds" else "Fail by choice"
    cover_hint = f"{means}: move up to 2″ to better cover, or else go Prone."
    yielding: tuple[PieceId, Resolve] = piece, "try" if temper == "holds" else "yield"
    options = [
        plain_option("Stand its ground", "support", (piece, firmest), piece=piece, hint=firm_hint),
        plain_option("Take cover", "defend", yielding, piece=piece, hint=cover_hint),
    ]
    return Question(trooper.name, options, piece)


def _stands(match: Match[Table], trooper: Trooper, resolve: Resolve | None) -> Step[bool]:
    """With no `resolve`, it has had no say, and fails."""
    if resolve in ("stand", "yield"):
        return resolve == "stand"
    wip = Modifier(label="WIP", value=trooper.profile.wip)
    if resolve == "try":
        return not normal_roll(match, trooper, "Guts Roll", wip)
    if resolve and normal_roll(match, trooper, "Guts Roll", wip):
        return True
    nerve = Nerve(match, trooper.id)
    yield from GUTS_FAILED([match.table], nerve)
    return nerve.holds


def _danger(conclusion: Conclusion, piece: PieceId) -> Danger:
    """Each attacker counts as standing where it attacked from."""
    table = conclusion.match.table
    attempts = (outcome.attempt for outcome in conclusion.outcomes)
    attacks = [
        each
        for each in attempts
        if not each.void and (each.attacks(piece) or piece in each.bystanders)
    ]
    return Danger(
        tuple(each.sight.viewer if each.sight else table[each.roller].body for each in attacks),
        tuple(each.blast for each in attacks if each.blast),
    )
