"""The three templates, where each kind of weapon puts them, and whom they catch."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode, TemplateName
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Line, Scene
from enfilade.games.infinity.table import Sketch
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Blast, BlastShape, Cylinder, Point, path_samples, touching

CIRCULAR = BlastShape(((0, 600),))
SMALL_TEARDROP = BlastShape(((63, 63), (1700, 300), (1860, 260)), focus=30)
LARGE_TEARDROP = BlastShape(((63, 63), (2075, 525)), focus=30)
SHAPES: dict[TemplateName, BlastShape] = {
    "Circular": CIRCULAR,
    "Small Teardrop": SMALL_TEARDROP,
    "Large Teardrop": LARGE_TEARDROP,
}
FRIENDLY_FIRE = "the template would affect an ally"


@dataclass(frozen=True)
class Templated(Declaration):
    """A declaration whose attempts may have templates, which lie on the table from then on."""

    def covers(self, scene: Scene) -> list[PieceId]:
        return [piece for attempt in self.attempts(scene) for piece in attempt.caught]

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        seat = scene.table[self.piece].seat
        for attempt in self.attempts(scene):
            if attempt.line:
                yield Sketch("fire", attempt.line, seat)
            if attempt.blast and attempt.mode:
                yield Sketch("area", attempt.blast.outline, seat, attempt.mode.name)


def direct_blast(mode: Mode, shooter: Cylinder, aim: Point) -> Blast:
    """A teardrop has its tip on the silhouette, half way up. A circle is centred on the base."""
    assert mode.direct_template is not None
    if mode.direct_template == "Circular":
        return Blast(CIRCULAR, shooter.at, shooter.at)
    return Blast(SHAPES[mode.direct_template], _edge_facing(shooter, aim), aim)


def impact_blast(mode: Mode, line: Line) -> Blast:
    """A teardrop goes on from the target's near edge. A circle is centred on the target's base."""
    assert mode.impact_template is not None
    if mode.impact_template == "Circular":
        return Blast(CIRCULAR, line.target.at, line.target.at)
    (x, y, z), (to_x, to_y, to_z) = line.ends
    tip = _edge_facing(line.target, (x, y, z))
    onwards = tip[0] + to_x - x, tip[1] + to_y - y, tip[2] + to_z - z
    return Blast(SHAPES[mode.impact_template], tip, onwards)


def with_impact(scene: Scene, attempt: Attempt, line: Line) -> Attempt:
    """The attempt with its weapon's Impact Template, if it has one."""
    if attempt.void or attempt.mode is None or attempt.mode.impact_template is None:
        return attempt
    return with_blast(scene, attempt, impact_blast(attempt.mode, line))


def with_blast(scene: Scene, attempt: Attempt, blast: Blast) -> Attempt:
    """A shot whose template would harm an ally is null, though enemies under it may still react."""
    shooter = scene.table[attempt.roller]
    direct = attempt.mode is not None and attempt.mode.direct_template is not None
    others = [each for each in scene.table.standing if each.id != shooter.id]
    under = [each for each in others if is_under(scene, blast, each)]
    under += _fighting_with(under, others)
    # A shooter has one place while it shoots, and the start of its Line of Fire stands for it.
    x, y, z = attempt.line[0] if attempt.line else shooter.at
    body = shooter.body.moved_to((x, y, z - shooter.body.height // 2 if attempt.line else z))
    friendly = any(each.seat == shooter.seat for each in under) or (
        not direct and blast.shape is CIRCULAR and blast.reaches(scene.table.terrain, body)
    )
    return replace(
        attempt,
        blast=blast,
        caught=tuple(dict.fromkeys(each.id for each in under if each.seat != shooter.seat)),
        void=attempt.void or (FRIENDLY_FIRE if friendly and not attempt.harmless else ""),
    )


def with_direct(scene: Scene, attempt: Attempt, shots: Iterable[tuple[Cylinder, Point]]) -> Attempt:
    """The attempt with the first of these placings that affects its target and no ally.

    Each is a place of the shooter and a point to aim at. If none will do, the first says why.
    """
    assert attempt.mode is not None
    first = None
    for shooter, aim in shots:
        blast = direct_blast(attempt.mode, shooter, aim)
        placed = with_blast(scene, replace(attempt, line=(blast.origin, aim)), blast)
        if not placed.void and attempt.target not in placed.caught:
            placed = replace(placed, void="the template does not reach the target")
        if not placed.void:
            return placed
        first = first or placed
    return first or replace(attempt, void="there is no Line of Fire")


def is_under(scene: Scene, blast: Blast, trooper: Trooper) -> bool:
    """An activated trooper is everywhere on its route at once."""
    return any(blast.reaches(scene.table.terrain, body) for body in places_of(scene, trooper))


def places_of(scene: Scene, trooper: Trooper) -> list[Cylinder]:
    route = scene.order.route_of(trooper.id)
    if not route:
        return [trooper.body]
    return [trooper.body.moved_to(each.at) for each in path_samples(scene.table.terrain, route)]


def _fighting_with(under: list[Trooper], others: list[Trooper]) -> list[Trooper]:
    """A template that touches a close combat affects everyone in it."""
    melee = [each for each in under if _can_fight(each)]
    for fighter in melee:
        melee += [
            each
            for each in others
            if each.seat != fighter.seat
            and touching(each.body, fighter.body)
            and _can_fight(each)
            and each not in melee
        ]
    return melee


def _can_fight(trooper: Trooper) -> bool:
    return trooper.able and not trooper.concealed


def _edge_facing(body: Cylinder, point: Point) -> Point:
    x, y, z = body.at
    angle = math.atan2(point[1] - y, point[0] - x)
    dx, dy = round(body.radius * math.cos(angle)), round(body.radius * math.sin(angle))
    return x + dx, y + dy, z + body.height // 2
