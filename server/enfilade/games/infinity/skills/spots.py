"""Shots at a spot of the table rather than at a trooper."""

from dataclasses import dataclass

from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match
from enfilade.engine.parameters import Template
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.aiming import aimed
from enfilade.games.infinity.sequence.attacks import expend
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import CIRCULAR, Templated, with_blast
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    Blast,
    Cylinder,
    Point,
    inches,
    regular_polygon,
    surfaces_at,
)
from enfilade_protocol.base import Modifier

_MARKER = regular_polygon((0, 0, 0), 25 * MM // 2)


@dataclass(frozen=True, slots=True)
class Spotting:
    scene: Scene
    shooter: Trooper
    at: Point


BARS_SPOT: Gather[Mode, Spotting, str] = Gather()
"""Reasons why a weapon may not be aimed at a spot."""


@dataclass(frozen=True)
class ShotAt(Templated):
    mode: Mode
    spot: Point

    def describe(self, table: Table) -> str:
        names = "".join(f" at {table[target].name}" for target in self.targets)
        return f"{self.skill.name} ({self.mode.name}){names}"

    def begin(self, match: Match[Table]) -> None:
        expend(match, self.piece, self.mode)

    def shot(self, scene: Scene, stand: Cylinder, *modifiers: Modifier) -> Attempt:
        """The roll, with Range measured to the spot."""
        attempt = Attempt(
            declaration=self,
            attribute=Modifier(label="BS", value=scene.table[self.piece].profile.bs),
            modifiers=modifiers,
            target=next(iter(self.targets), None),
            mode=self.mode,
            harmless=is_targetless(self.mode),
            spot=self.spot,
        )
        attempt = aimed(scene, attempt, [Line(stand, Cylinder(self.spot, 0, 0))], self.mode.ranges)
        if self.mode.impact_template is None:
            return attempt
        return with_blast(scene, attempt, Blast(CIRCULAR, self.spot, self.spot), stand)


def is_targetless(mode: Mode) -> bool:
    return "Targetless" in mode.traits


def spot_parameter(shooter: Trooper, mode: Mode, default: Point) -> Template:
    reach = inches(mode.ranges[-1].limit) + shooter.body.radius
    outline = CIRCULAR.outline if mode.impact_template else _MARKER
    return Template("aim", "Point of impact", shooter.at, reach, outline, "aim", default)


def landing_spot(scene: Scene, shooter: Trooper, mode: Mode, aim: Point) -> Point:
    """The nearest floor or roof under or over the aim. Raises `Refusal` if the weapon bars it."""
    terrain, (x, y, z) = scene.table.terrain, aim
    if not (0 <= x <= terrain.width and 0 <= y <= terrain.depth):
        raise Refusal("The point of impact must be on the table.")
    spot = x, y, min(surfaces_at(terrain, x, y), key=lambda level: abs(level - z))
    if bars := BARS_SPOT([mode], Spotting(scene, shooter, spot)):
        raise Refusal(bars[0])
    return spot
