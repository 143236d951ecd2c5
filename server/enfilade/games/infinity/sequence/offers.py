"""Which Skills a trooper may declare just now, each with its preview."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache, partial
from operator import attrgetter

from msgspec import Struct

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust, Gather, Rule
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.concealment import gives_away
from enfilade.games.infinity.sequence.declarations import (
    OFFERS,
    Declaration,
    Duration,
    Offer,
    Skill,
)
from enfilade.games.infinity.sequence.forecast import forecast
from enfilade.games.infinity.sequence.ground import underfoot
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Listed, Trooper
from enfilade.games.infinity.zones import Zone
from enfilade_protocol.prompts import Intent, Preview


class Offering(Struct, frozen=True):
    scene: Scene
    skill: Skill


BARS_SKILL: Gather[Trooper, Offering, str] = Gather()
"""Reasons why a trooper may not declare a Skill that it otherwise could."""

OPTIONS: Adjust[Trooper, Offering, list[Option[Declaration]]] = Adjust()
"""A trooper's ways to declare a Skill: a rule may add to them, replace them or take them away."""

BOGS_DOWN: Gather[Zone, tuple[Trooper, Offering], str] = Gather()
"""Reasons why a trooper that a zone hinders may not declare a Skill."""

_SPECIAL_SKILLS: Gather[Listed, None, Skill] = Gather()
_SPECIAL: set[Skill] = set()

_MAY_FOLLOW: dict[tuple[Duration, ...], tuple[Duration, ...]] = {
    (): ("short movement", "short", "entire order"),
    ("short movement",): ("short movement", "short"),
    ("short",): ("short movement",),
}


def special_offer(rule: Rule, skill: Skill) -> Callable[[Offer], Offer]:
    """As `Skill.offer`, for a Skill that only the bearers of a rule have."""
    _SPECIAL.add(skill)
    rule.on(_SPECIAL_SKILLS)(lambda bearer, _: (skill,))
    return skill.offer


def skill_options(
    scene: Scene, trooper: Trooper, among: Container[Skill] = OFFERS
) -> Iterator[Option[Declaration]]:
    for skill in _fitting(scene, trooper):
        if skill in among:
            yield from ways_to_declare(scene, trooper, skill)


def ways_to_declare(scene: Scene, trooper: Trooper, skill: Skill) -> list[Option[Declaration]]:
    """Whether or not the Order has room for the Skill, as when it is part of another."""
    offering = Offering(scene, skill)
    if not (options := OPTIONS([trooper], offering, list(OFFERS[skill](scene, trooper)))):
        return []
    bar, preview = next(iter(_bars(trooper, offering)), None), partial(_preview, scene)
    return [
        option.changed(
            piece=trooper.id,
            hint=option.hint or skill.summary,
            barred=bar or option.barred,
            preview=preview,
        )
        for option in options
    ]


def may_declare(scene: Scene, trooper: Trooper, skill: Skill) -> bool:
    """Whether its states allow the Skill, whatever that Skill's own Requirements."""
    free = skill.while_engaged or not _is_engaged(scene, trooper)
    return free and not _bars(trooper, Offering(scene, skill))


def aimed_at_one(
    skill: Skill,
    intent: Intent,
    candidates: Sequence[Trooper],
    declare: Callable[[PieceId], Declaration],
) -> Iterator[Option[Declaration]]:
    """The option of a Skill that names one trooper. It asks which only if there is a choice."""
    if len(candidates) == 1:
        yield plain_option(skill.name, intent, declare(candidates[0].id))
    elif candidates:
        target = Pieces("target", "Target", [each.id for each in candidates])
        yield Option(skill.name, skill.name, intent, lambda v: declare(*v[target]), [target])


def _bars(trooper: Trooper, offering: Offering) -> list[str]:
    zones = underfoot(offering.scene.table, trooper) if offering.skill.movement else []
    return BARS_SKILL([trooper], offering) + BOGS_DOWN(zones, (trooper, offering))


def _is_engaged(scene: Scene, trooper: Trooper) -> bool:
    return scene.began_engaged(trooper) or scene.engaged(trooper)


def _fitting(scene: Scene, trooper: Trooper) -> Sequence[Skill]:
    """Its Skills that the structure of an Order has room for, by name."""
    known = Listed(trooper.rules), scene.table.scenario.full_rules, _is_engaged(scene, trooper)
    if scene.is_active(trooper):
        return _next_skills(*known, tuple([d.skill.duration for d in scene.order.by(trooper.id)]))
    return _aros(*known, all(each.concealed for each in scene.opponents(trooper)))


@lru_cache(maxsize=2048)
def _next_skills(
    trooper: Listed, full_rules: bool, engaged: bool, so_far: tuple[Duration, ...]
) -> list[Skill]:
    may_follow = _MAY_FOLLOW.get(so_far, ())
    return [each for each in _skills(trooper, full_rules, engaged) if each.duration in may_follow]


@lru_cache(maxsize=2048)
def _aros(trooper: Listed, full_rules: bool, engaged: bool, at_markers: bool) -> list[Skill]:
    aros = (s for s in _skills(trooper, full_rules, engaged) if s.aro or s.duration == "aro only")
    return [each for each in aros if each.answers_markers or not at_markers]


def _skills(trooper: Listed, full_rules: bool, engaged: bool) -> list[Skill]:
    special = _SPECIAL_SKILLS([trooper], None)
    return [
        skill
        for skill in sorted(OFFERS, key=attrgetter("name"))
        if (skill in special or skill not in _SPECIAL)
        and (full_rules or not skill.full_rules)
        and (skill.while_engaged or not engaged)
    ]


def _preview(before: Scene, declaration: Declaration) -> Preview:
    piece, scene = declaration.piece, before.after(declaration)
    notes = ["This reveals the trooper."] if gives_away(before.table, declaration) else []
    if not notes and before.table[piece].presence == "hidden":
        notes.append("This ends Hidden Deployment: the trooper appears as a marker.")
    marks = tuple(sketch.mark() for part in declaration.parts for sketch in part.sketches(scene))
    rolls = forecast(scene, piece) if scene.table.scenario.measuring else Preview()
    return rolls.changed(notes=(*notes, *declaration.notes), marks=marks)
