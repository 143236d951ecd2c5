"""Shooting into a close combat: a MOD for each ally in it, and the near misses that hit one."""

from collections.abc import Sequence

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.saves import Hit, hit_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import TOLERANCE, horizontal_gap
from enfilade_protocol.base import Modifier

PER_ALLY = 6


def fellow_fighters(scene: Scene, shooter: Trooper, target: Trooper) -> list[Trooper]:
    """The shooter's allies who may be in close combat with the target, somewhere on its route."""
    if target.null or target.role != "trooper" or not scene.table.scenario.full_rules:
        return []
    reach = scene.stride(target) + 2 * TOLERANCE
    near = scene.table.troopers.around(target.body, reach)
    allies = (each for each in near if each.seat == shooter.seat and each.able)
    return [
        a for a in allies if a.id != shooter.id and horizontal_gap(a.body, target.body) <= reach
    ]


def crossfire_mods(allies: Sequence[PieceId]) -> tuple[Modifier, ...]:
    return (Modifier(label="Into close combat", value=-PER_ALLY * len(allies)),) if allies else ()


def is_stray(attempt: Attempt, face: int) -> bool:
    """Whether a die fails by no more than the MOD for the allies."""
    return 0 < face - attempt.value <= PER_ALLY * len(attempt.bystanders)


def stray_hits(match: Match[Table], outcome: Outcome) -> Step[list[Hit]]:
    attempt, table, hits = outcome.attempt, match.table, []
    shooter = table[attempt.roller]
    for _ in (face for face in outcome.throw.faces if is_stray(attempt, face)):
        ally = attempt.bystanders[0]
        if len(attempt.bystanders) > 1:
            options = [
                plain_option(table[each].name, "defend", each, piece=each)
                for each in attempt.bystanders
            ]
            ally = yield from match.choose(shooter.seat, "Who takes the stray shot?", options)
        text = f"{shooter.name} hits {table[ally].name} by mistake."
        match.emit(Noted(text, shooter.seat, "bad"))
        hits.append(hit_by(table, attempt, ally))
    return hits
