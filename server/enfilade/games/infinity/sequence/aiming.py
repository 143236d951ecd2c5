"""Aiming along a Line of Fire, as BS Attacks and Discover do: Range, cover and the best moment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Band, band_at
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.crossfire import bystanders, crossfire_mods
from enfilade.games.infinity.sequence.scene import Line, Scene
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import gap
from enfilade.tabletop import in_inches
from enfilade_protocol.base import Modifier

COVER = Modifier(label="Partial Cover", value=-3)
_HOPELESS = -100

RANGES: Adjust[Trooper, Scene, tuple[Band, ...]] = Adjust()
"""The Ranges of a weapon or a Skill, in this trooper's hands."""


@dataclass(frozen=True, slots=True)
class Aim:
    line: Line
    ranges: tuple[Band, ...]
    cover: bool = False
    allies: tuple[PieceId, ...] = ()
    """Those in close combat with the target."""

    @property
    def distance(self) -> int:
        return gap(self.line.viewer, self.line.target)

    @property
    def merit(self) -> int:
        """Cover counts twice, since it adds to ARM too."""
        band = band_at(self.ranges, self.distance)
        crossfire = sum(each.value for each in crossfire_mods(self.allies))
        return band.mod + 2 * COVER.value * self.cover + crossfire if band else _HOPELESS

    def applied_to(self, attempt: Attempt) -> Attempt:
        attempt = replace(attempt, line=self.line.ends, ranges=self.ranges, sight=self.line)
        if (band := band_at(self.ranges, self.distance)) is None:
            return replace(attempt, void="the target is out of range")
        modifiers = (
            Modifier(label=f"Range {in_inches(self.distance)}", value=band.mod),
            *([COVER] if self.cover else []),
            *crossfire_mods(self.allies),
            *attempt.modifiers,
        )
        return replace(attempt, modifiers=modifiers, cover=self.cover, bystanders=self.allies)


def aims(
    scene: Scene, attempt: Attempt, lines: Iterable[Line], ranges: tuple[Band, ...]
) -> list[Aim]:
    """How the attempt would stand along each of the lines."""
    shooter = scene.table[attempt.roller]
    ranges = RANGES([shooter], scene, ranges)
    if attempt.target is None or attempt.spot is not None:
        return [Aim(line, ranges) for line in lines]
    target = scene.table[attempt.target]
    return [
        Aim(
            line,
            ranges,
            scene.has_cover(line),
            bystanders(scene, shooter, target, line.target) if attempt.mode else (),
        )
        for line in lines
    ]


def best_aim(
    scene: Scene, attempt: Attempt, lines: Iterable[Line], ranges: tuple[Band, ...]
) -> Aim | None:
    return max(aims(scene, attempt, lines, ranges), key=lambda aim: aim.merit, default=None)


def aimed(
    scene: Scene, attempt: Attempt, lines: Sequence[Line], ranges: tuple[Band, ...]
) -> Attempt:
    """The attempt as made along the best of the lines."""
    aim = best_aim(scene, attempt, lines, ranges)
    return aim.applied_to(attempt) if aim else replace(attempt, void="there is no Line of Fire")
