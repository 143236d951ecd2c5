"""Which Skills a trooper may declare just now, each with its preview."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust, Gather
from enfilade.games.infinity.rolls import goal
from enfilade.games.infinity.sequence.concealment import gives_away
from enfilade.games.infinity.sequence.declarations import OFFERS, Declaration, Skill
from enfilade.games.infinity.sequence.resolution import plan
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.prompts import Forecast, Preview


@dataclass(frozen=True, slots=True)
class Offering:
    scene: Scene
    skill: Skill


BARS_SKILL: Gather[Trooper, Offering, str] = Gather()
"""Reasons why a trooper may not declare a Skill that it otherwise could."""

OPTIONS: Adjust[Trooper, Offering, list[Option[Declaration]]] = Adjust()
"""A trooper's ways to declare a Skill: a rule may add to them, replace them or take them away."""


def skill_options(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    engaged = scene.began_engaged(trooper) or scene.engaged(trooper)
    for skill in sorted(OFFERS, key=lambda skill: skill.name):
        if not _fits(scene, trooper, skill) or (engaged and not skill.while_engaged):
            continue
        offering = Offering(scene, skill)
        bars = BARS_SKILL([trooper], offering)
        for option in OPTIONS([trooper], offering, list(OFFERS[skill](scene, trooper))):
            yield replace(
                option,
                piece=trooper.id,
                hint=option.hint or skill.summary,
                barred=bars[0] if bars else option.barred,
                preview=partial(_preview, scene),
            )


def _fits(scene: Scene, trooper: Trooper, skill: Skill) -> bool:
    """The structure of an Order."""
    if not scene.is_active(trooper):
        return skill.aro or skill.duration == "aro only"
    match [each.skill.duration for each in scene.order.by(trooper.id)]:
        case []:
            return skill.duration != "aro only"
        case ["short movement"]:
            return skill.duration in ("short movement", "short")
        case ["short"]:
            return skill.duration == "short movement"
        case _:
            return False


def _preview(before: Scene, declaration: Declaration) -> Preview:
    table, piece = before.table, declaration.piece
    notes = ["This reveals the trooper."] if gives_away(table, declaration) else []
    if not notes and table[piece].presence == "hidden":
        notes.append("This ends Hidden Deployment: the trooper appears as a marker.")
    if declaration.path:
        table = table.with_trooper(piece, at=declaration.path[-1])
    scene, forecasts = Scene(table, before.order.adding(declaration)), []
    for contest in plan(scene, scene.order.declarations):
        attempt = contest.attempt
        if piece in (attempt.roller, attempt.target):
            needs = attempt.void or f"{attempt.dice} × {goal(attempt.value)}"
            forecasts.append(Forecast(label=contest.title(table), terms=attempt.terms, goal=needs))
    marks = tuple(sketch.mark() for sketch in declaration.sketches(scene))
    return Preview(forecasts=tuple(forecasts), notes=tuple(notes), marks=marks)
