"""Aiming along a Line of Fire, as BS Attacks and Discover do: Range, cover and the best moment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from enfilade.games.infinity.profiles import Band, band_at
from enfilade.games.infinity.sequence.declarations import Attempt
from enfilade.games.infinity.sequence.scene import Line, Scene
from enfilade.geometry import gap
from enfilade.tabletop import in_inches
from enfilade_protocol.base import Modifier

COVER = Modifier(label="Partial Cover", value=-3)


@dataclass(frozen=True, slots=True)
class Aim:
    line: Line
    band: Band | None
    cover: bool

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        if self.band is None:
            return ()
        distance = in_inches(gap(self.line.viewer, self.line.target))
        reach = Modifier(label=f"Range {distance}", value=self.band.mod)
        return (reach, COVER) if self.cover else (reach,)

    @property
    def merit(self) -> int:
        """Cover counts twice, since it adds to ARM too."""
        return self.band.mod + 2 * COVER.value * self.cover if self.band else -100


def aim_along(scene: Scene, line: Line, ranges: tuple[Band, ...]) -> Aim:
    return Aim(line, band_at(ranges, gap(line.viewer, line.target)), scene.has_cover(line))


def best_aim(scene: Scene, lines: Iterable[Line], ranges: tuple[Band, ...]) -> Aim | None:
    aims = (aim_along(scene, line, ranges) for line in lines)
    return max(aims, key=lambda aim: aim.merit, default=None)


def aimed(
    scene: Scene, attempt: Attempt, lines: Sequence[Line], ranges: tuple[Band, ...]
) -> Attempt:
    """The attempt as made along the best of the lines."""
    aim = best_aim(scene, lines, ranges)
    if aim is None:
        return replace(attempt, void="there is no Line of Fire")
    void = attempt.void if aim.band else "the target is out of range"
    return replace(attempt, modifiers=aim.modifiers, line=aim.line.ends, cover=aim.cover, void=void)
