"""The three templates, where each kind of weapon puts them, and whom they catch."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.parameters import Template
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode, TemplateName
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    TOLERANCE,
    Blast,
    BlastShape,
    Cylinder,
    Point,
    Terrain,
    horizontal_distance,
    horizontal_gap,
    touching,
)

CIRCULAR = BlastShape(((0, 600),))
SMALL_TEARDROP = BlastShape(((63, 63), (1700, 300), (1860, 260)), focus=30)
LARGE_TEARDROP = BlastShape(((63, 63), (2075, 525)), focus=30)
SHAPES: dict[TemplateName, BlastShape] = {
    "Circular": CIRCULAR,
    "Small Teardrop": SMALL_TEARDROP,
    "Large Teardrop": LARGE_TEARDROP,
}
FRIENDLY_FIRE = "the template would affect an ally"
AIM_HEIGHT = 20 * MM
MOST_PLACINGS = 8


@dataclass(frozen=True)
class Templated(Declaration):
    """A declaration whose attempts may have templates, which lie on the table from then on."""

    def covers(self, scene: Scene) -> list[PieceId]:
        return [piece for attempt in scene.attempts(self) for piece in attempt.caught]

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        seat = scene.table[self.piece].seat
        for attempt in scene.attempts(self):
            if attempt.line:
                yield Sketch("fire", attempt.line, seat)
            if attempt.blast and attempt.mode:
                yield Sketch("area", attempt.blast.outline, seat, attempt.mode.name)


def direct_blast(mode: Mode, shooter: Cylinder, aim: Point) -> Blast:
    """A teardrop has its tip on the silhouette, half way up. A circle is centred on the base."""
    assert mode.direct_template is not None
    if mode.direct_template == "Circular":
        return Blast(CIRCULAR, shooter.at, (*aim[:2], shooter.at[2]))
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
    if attempt.mode is None or attempt.mode.impact_template is None:
        return attempt
    return with_blast(scene, attempt, impact_blast(attempt.mode, line), line.viewer)


def with_blast(scene: Scene, attempt: Attempt, blast: Blast, stand: Cylinder | None) -> Attempt:
    """A shot whose template would harm an ally is null, though enemies under it may still react.

    The shooter is an ally too, where it has its `stand`, unless the template is its own Direct one.
    """
    shooter = scene.table[attempt.roller]
    others = [each for each in scene.table.standing if each.id != shooter.id]
    under = [each for each in others if is_under(scene, blast, each)]
    under += _fighting_with(under, others)
    friendly = any(_is_spared(shooter, each) for each in under) or (
        stand is not None and blast.shape is CIRCULAR and blast.reaches(scene.table.terrain, stand)
    )
    return attempt.changed(
        blast=blast,
        caught=tuple(
            dict.fromkeys(
                each.id for each in under if each.seat != shooter.seat and each.role != "neutral"
            )
        ),
        void=attempt.void or (FRIENDLY_FIRE if friendly and not attempt.harmless else ""),
    )


def with_direct(
    scene: Scene, attempt: Attempt, lines: Sequence[Line], aim: Point | None
) -> Attempt:
    """The attempt with its Direct Template, at `aim` or else at the middle of the target.

    It takes the shortest line on which it affects the target and no ally, if it finds one.
    """
    assert attempt.mode is not None
    assert attempt.mode.direct_template is not None
    if not lines:
        return attempt.changed(void="there is no Line of Fire")
    ordered = sorted(lines, key=lambda line: horizontal_gap(line.viewer, line.target))
    near = [line for line in ordered if in_reach(attempt.mode, line)] or ordered[:1]
    placings = []
    for line in sampled(near):
        blast = direct_blast(attempt.mode, line.viewer, aim or line.ends[1])
        placed = with_blast(scene, attempt.changed(line=(blast.origin, blast.aim)), blast, None)
        if not placed.void and attempt.target not in placed.caught:
            placed = placed.changed(void="the template does not reach the target")
        if not placed.void:
            return placed
        placings.append(placed)
    return placings[0]


def sampled(lines: Sequence[Line]) -> Sequence[Line]:
    """As many as a template is tried along, evenly spread."""
    return lines[:: math.ceil(len(lines) / MOST_PLACINGS)]


def in_reach(mode: Mode, line: Line, closer: int = 0) -> bool:
    """Whether a Direct Template is long enough, seen from above, or would be from `closer`."""
    assert mode.direct_template is not None
    length = SHAPES[mode.direct_template].length
    return horizontal_gap(line.viewer, line.target) <= length + closer + TOLERANCE


def direct_parameter(mode: Mode, shooter: Cylinder, default: Point) -> Template:
    assert mode.direct_template is not None
    shape = SHAPES[mode.direct_template]
    offset = 0 if shape is CIRCULAR else shooter.radius
    outline = tuple((x + offset, y) for x, y in shape.outline)
    return Template(
        "aim", "Template", shooter.at, shape.length + offset, outline, "origin", default
    )


def raised(aim: Point) -> Point:
    """Players point at the floor, and mean the middle of whoever would stand there."""
    return aim[0], aim[1], aim[2] + AIM_HEIGHT


def is_under(scene: Scene, blast: Blast, trooper: Trooper) -> bool:
    """An activated trooper is everywhere on its route at once."""
    reach = blast.shape.length + scene.stride(trooper) + 2 * TOLERANCE
    if horizontal_distance(blast.origin, trooper.at) > reach + trooper.body.radius:
        return False
    return _reaches(scene.table.terrain, blast, tuple(scene.course(trooper)))


@recalled(16)
def _reaches(terrain: Terrain, blast: Blast, bodies: tuple[Cylinder, ...]) -> bool:
    return any(blast.reaches(terrain, body) for body in bodies)


def _is_spared(shooter: Trooper, piece: Trooper) -> bool:
    return piece.seat == shooter.seat or piece.role == "neutral" or piece.disguised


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
