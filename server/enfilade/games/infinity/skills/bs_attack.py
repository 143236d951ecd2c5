"""BS Attack: a Burst split among targets, all from one point of the trooper's route."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Place, Split, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.aiming import aim_along, aimed, best_aim
from enfilade.games.infinity.sequence.attacks import Attack, burst
from enfilade.games.infinity.sequence.declarations import Attempt, Declaration, Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.discover import is_discovering
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point
from enfilade_protocol.base import Modifier

BS_ATTACK = Skill(
    "BS Attack",
    "short",
    "Shoot at enemies in Line of Fire.",
    aro=True,
    while_engaged=True,  # Only an engagement from before this Order forbids it: see the offer.
)


@dataclass(frozen=True)
class BsAttack(Attack):
    """With no `origin`, the best moment of the whole Order is found at Resolution."""

    origin: Point | None

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        shooter = scene.table[self.piece]
        origin = self.origin or _best_origin(scene, shooter, self.mode, self.shares)
        for piece, dice in self.shares.items():
            target = scene.table[piece]
            attempt = Attempt(
                declaration=self,
                attribute=Modifier(label="BS", value=shooter.profile.bs),
                dice=dice,
                target=piece,
                mode=self.mode,
                void="the marker must be Discovered first" if target.concealed else "",
            )
            lines = [line for line in scene.lines(shooter, target) if line.viewer.at == origin]
            yield aimed(scene, attempt, lines, self.mode.ranges)


@BS_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    visible = scene.visible(trooper)
    targets = [t for t in visible if not t.concealed or is_discovering(scene, trooper, t)]
    if scene.began_engaged(trooper):
        reason = "A trooper in close combat cannot shoot."
    elif not targets:
        reason = "A marker must be Discovered first." if visible else "No enemy is in Line of Fire."
    else:
        modes = (mode for mode in trooper.profile.modes if mode.ranges)
        yield from (_option(scene, trooper, mode, targets) for mode in modes)
        return
    yield barred_option(BS_ATTACK.name, "attack", reason)


def _option(
    scene: Scene, shooter: Trooper, mode: Mode, targets: Sequence[Trooper]
) -> Option[Declaration]:
    def appeal(target: Trooper) -> tuple[bool, bool, int]:
        aim = best_aim(scene, scene.lines(shooter, target), mode.ranges)
        return not target.null, bool(scene.order.by(target.id)), aim.merit if aim else 0

    favourite, total = max(targets, key=appeal).id, burst(scene, shooter, mode, mode.burst)
    split = Split("targets", "Burst", [target.id for target in targets], total, favourite)
    stops = {line.viewer.at: None for each in targets for line in scene.lines(shooter, each)}
    suggested = _best_origin(scene, shooter, mode, {favourite: total}) or shooter.at
    place = Place("from", "Shoot from", suggested, along=tuple(stops))

    def declare(values: Values) -> BsAttack:
        shares = values[split]
        origin = values[place] if len(stops) > 1 and values[place] != suggested else None
        origins = _origins(scene, shooter, shares)
        if not origins or (origin and origin not in origins):
            raise Refusal("All the shots must come from one point that sees every target.")
        return BsAttack(BS_ATTACK, shooter.id, mode, shares, origin)

    name = f"{BS_ATTACK.name}: {mode.name}"
    hint = f"Burst {total}, Damage {shooter.profile.damage_with(mode)}."
    parameters = (split, place) if len(stops) > 1 else (split,)
    return Option(name, name, "attack", declare, parameters, hint=hint)


def _origins(scene: Scene, shooter: Trooper, shares: Mapping[PieceId, int]) -> list[Point]:
    """The points of the shooter's route from which it sees every target."""
    first, *rest = (
        dict.fromkeys(line.viewer.at for line in scene.lines(shooter, scene.table[piece]))
        for piece in shares
    )
    return [at for at in first if all(at in others for others in rest)]


def _best_origin(
    scene: Scene, shooter: Trooper, mode: Mode, shares: Mapping[PieceId, int]
) -> Point | None:
    merits = dict.fromkeys(_origins(scene, shooter, shares), 0)
    if len(merits) > 1:
        for piece, dice in shares.items():
            lines = {line.viewer.at: line for line in scene.lines(shooter, scene.table[piece])}
            for at in merits:
                merits[at] += dice * aim_along(scene, lines[at], mode.ranges).merit
    return max(merits, key=merits.__getitem__, default=None)
