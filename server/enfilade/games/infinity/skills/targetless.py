"""The BS Attack of a Targetless weapon: smoke, say, thrown at a spot in Line of Fire."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Values
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import bs_burst, outline_of
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.spots import ShotAt, landing_spot, spot_parameter
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Cylinder, Point, gap_to_point, sees_point


@dataclass(frozen=True)
class TargetlessShot(ShotAt):
    """The whole Burst goes at one spot, so a Disposable weapon fires once."""

    dice: int

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        shooter = scene.table[self.piece]
        stand = _best_stand(scene, shooter, self.spot)
        shot = self.shot(scene, stand or shooter.body).changed(dice=self.dice)
        yield shot if stand else shot.changed(void="there is no Line of Fire")


def targetless_option(
    skill: Skill, scene: Scene, shooter: Trooper, mode: Mode
) -> Option[Declaration]:
    """By default it is aimed at the trooper's own feet."""
    aim = spot_parameter(shooter, mode, shooter.at)
    dice = 1 if mode.uses else bs_burst(scene, shooter, mode)

    def declare(values: Values) -> TargetlessShot:
        spot = landing_spot(scene, shooter, mode, values[aim])
        if _best_stand(scene, shooter, spot) is None:
            raise Refusal("There is no Line of Fire to that point.")
        return TargetlessShot(skill, shooter.id, mode, spot, dice)

    name = f"{skill.name}: {mode.name}"
    return Option(name, name, "support", declare, [aim], hint=outline_of(shooter, mode, dice))


def _best_stand(scene: Scene, shooter: Trooper, spot: Point) -> Cylinder | None:
    """The nearest place on its route from which it sees the spot."""
    for stand in sorted(scene.course(shooter), key=lambda body: gap_to_point(body, spot)):
        line = Line(stand, Cylinder(spot, 0, 0))
        if scene.faces(shooter, None, line) and sees_point(scene.table.terrain, stand, spot):
            return stand
    return None
