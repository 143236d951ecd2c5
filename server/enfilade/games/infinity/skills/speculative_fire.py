"""Speculative Fire: one shot at −6, lobbed where the trooper need not see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust
from enfilade.engine.parameters import Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode, band_at
from enfilade.games.infinity.sequence.aiming import aimed
from enfilade.games.infinity.sequence.attacks import modes_of, outline_of
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import CIRCULAR, with_impact
from enfilade.games.infinity.skills.spots import (
    ShotAt,
    is_targetless,
    landing_spot,
    spot_parameter,
)
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Blast, Point, distance, gap
from enfilade_protocol.base import Modifier

SPECULATIVE_FIRE = Skill(
    "Speculative Fire",
    "entire order",
    "One shot at −6, with no need for Line of Fire.",
    attack=True,
)
SPECULATIVE_MOD = Modifier(label=SPECULATIVE_FIRE.name, value=-6)

SPECULATED_AT: Adjust[Trooper, Scene, tuple[Modifier, ...]] = Adjust()
"""The MODs for Speculative Fire, as its target's rules would have them."""


@dataclass(frozen=True)
class SpeculativeShot(ShotAt):
    """A template centred on its target takes the target's cover and camouflage. Others do not."""

    target: PieceId | None = None

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.target,) if self.target else ()

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        shooter, targets = scene.table[self.piece], [scene.table[each] for each in self.targets]
        modifiers = SPECULATED_AT(targets, scene, (SPECULATIVE_MOD,))
        if not targets or targets[0].at != self.spot:
            yield self.shot(scene, shooter.body, *modifiers)
            return
        line, skill = Line.between(shooter, targets[0]), shooter.profile.bs
        attempt = Attempt(
            declaration=self,
            attribute=Modifier(label="BS", value=skill),
            modifiers=modifiers,
            target=self.target,
            mode=self.mode,
        )
        yield with_impact(scene, aimed(scene, attempt, [line], self.mode.ranges), line)


@SPECULATIVE_FIRE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for mode in modes_of(scene, trooper):
        if SPECULATIVE_FIRE.name in mode.traits:
            yield _option(scene, trooper, mode)


def _option(scene: Scene, shooter: Trooper, mode: Mode) -> Option[Declaration]:
    name, targetless = f"{SPECULATIVE_FIRE.name}: {mode.name}", is_targetless(mode)
    models = [each for each in scene.opponents(shooter) if not each.concealed]
    nearest = min(
        (each for each in models if _may_be_in_range(scene, shooter, mode, each)),
        key=lambda each: (not each.able, gap(shooter.body, each.body)),
        default=None,
    )
    if nearest is None and not targetless:
        return barred_option(name, "attack", "No enemy model is in range.")
    aim = spot_parameter(shooter, mode, nearest.at if nearest and not targetless else shooter.at)

    def declare(values: Values) -> SpeculativeShot:
        spot = landing_spot(scene, shooter, mode, values[aim])
        if targetless:
            return SpeculativeShot(SPECULATIVE_FIRE, shooter.id, mode, spot)
        target = _main_target(scene, models, spot)
        if distance(spot, target.at) <= target.body.radius:
            spot = target.at
        return SpeculativeShot(SPECULATIVE_FIRE, shooter.id, mode, spot, target.id)

    hint = f"{SPECULATIVE_FIRE.summary} {outline_of(shooter, mode, 1)}"
    return Option(name, name, "support" if targetless else "attack", declare, [aim], hint=hint)


def _may_be_in_range(scene: Scene, shooter: Trooper, mode: Mode, target: Trooper) -> bool:
    in_range = band_at(mode.ranges, gap(shooter.body, target.body)) is not None
    return in_range or not scene.table.scenario.measuring


def _main_target(scene: Scene, models: Sequence[Trooper], spot: Point) -> Trooper:
    blast = Blast(CIRCULAR, spot, spot)
    if under := [each for each in models if blast.reaches(scene.table.terrain, each.body)]:
        return min(under, key=lambda each: distance(each.at, spot))
    raise Refusal("The template must affect an enemy model.")
