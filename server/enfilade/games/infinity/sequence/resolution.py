"""Resolution: all the dice of an Order are thrown, and everything lands at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.contests import plan
from enfilade.games.infinity.sequence.crossfire import stray_hits
from enfilade.games.infinity.sequence.damage import Blow, take_hits
from enfilade.games.infinity.sequence.declarations import Order
from enfilade.games.infinity.sequence.luck import tally_luck
from enfilade.games.infinity.sequence.saves import Hit, hit_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import throw_all
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point


@dataclass(frozen=True, slots=True)
class Landing:
    match: Match[Table]
    attempt: Attempt
    at: Point


class Conclusion(Frozen, frozen=True):
    match: Match[Table]
    order: Order
    outcomes: Sequence[Outcome]
    blows: Sequence[Blow]


@dataclass(frozen=True, slots=True)
class Backlash:
    """A rule adds what it causes to the Order's `outcomes` and `blows`."""

    match: Match[Table]
    piece: PieceId
    outcomes: list[Outcome]
    blows: list[Blow]


BACKLASH: Trigger[Profile, Backlash] = Trigger()
"""A trooper has been hit, in whatever state that left it, and the Conclusion is yet to come."""

LANDS: Trigger[Mode, Landing] = Trigger()
"""A shot at a spot has beaten all its rivals."""

WEAPON_CONCLUDES: Trigger[Mode, tuple[Attempt, Conclusion]] = Trigger()
"""The Order in which a weapon was used has reached its Conclusion."""

CONCLUDES_FOR: Trigger[Trooper, Conclusion] = Trigger()
"""The same, for each piece that was on the table when the dice were thrown."""

ORDER_CONCLUDES: Trigger[Table, Conclusion] = Trigger()
"""Damage has been dealt and Skills have taken effect. The scenario's rules speak."""


def resolve(match: Match[Table], order: Order) -> Step[None]:
    outcomes: list[Outcome] = []
    blows: list[Blow] = []
    present = match.table.standing
    for first in (True, False):
        wave = [each for each in order.declarations if each.skill.resolves_first == first]
        if not wave:
            continue
        scene = Scene(match.table, order)
        contests = plan(scene, wave)
        rolled, hits = (yield from throw_all(match, contests)), []
        for outcome in rolled:
            hits += [*hits_of(scene.table, outcome), *(yield from stray_hits(match, outcome))]
        taken = yield from take_hits(match, hits)
        tally_luck(match, scene.table, contests, taken)
        blows += taken
        for declaration in wave:
            own = [each for each in rolled if each.attempt.declaration is declaration]
            yield from declaration.take_effect(match, scene, own) or ()
        outcomes += rolled
    for attempt in (outcome.attempt for outcome in outcomes if outcome.succeeded):
        if attempt.mode and attempt.spot:
            yield from LANDS([attempt.mode], Landing(match, attempt, attempt.spot))
    for piece in dict.fromkeys(blow.hit.target.id for blow in blows):
        yield from BACKLASH([match.table[piece].profile], Backlash(match, piece, outcomes, blows))
    conclusion = Conclusion(match, order, outcomes, blows)
    for attempt in (outcome.attempt for outcome in outcomes):
        if attempt.mode and not attempt.void:
            yield from WEAPON_CONCLUDES([attempt.mode], (attempt, conclusion))
    yield from CONCLUDES_FOR(present, conclusion)
    yield from ORDER_CONCLUDES([match.table], conclusion)


def hits_of(table: Table, outcome: Outcome) -> Iterator[Hit]:
    for victim, verdicts in outcome.hits:
        for verdict in verdicts:
            if verdict in ("success", "critical"):
                yield hit_by(table, outcome.attempt, victim, critical=verdict == "critical")
