"""BS Attack: a Burst split among targets, all from one point of the trooper's route."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Place, Split, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.aiming import best_aim
from enfilade.games.infinity.sequence.attacks import Attack, bs_burst, modes_of, outline_of
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import (
    FRIENDLY_FIRE,
    Templated,
    direct_parameter,
    in_reach,
    raised,
    sampled,
    with_direct,
    with_impact,
)
from enfilade.games.infinity.skills.cc_attack import CcAttack
from enfilade.games.infinity.skills.discover import is_discovering
from enfilade.games.infinity.skills.spots import is_targetless
from enfilade.games.infinity.skills.targetless import targetless_option
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, gap, inches
from enfilade_protocol.base import Modifier

BS_ATTACK = Skill(
    "BS Attack",
    "short",
    "Shoot at enemies in Line of Fire.",
    aro=True,
    attack=True,
    needs_sight=True,
    while_engaged=True,  # Only an engagement from before this Order forbids it: see the offer.
)


@dataclass(frozen=True)
class BsAttack(Templated, Attack):
    """With no `origin`, the best moment of the whole Order is found at Resolution.

    With no `aim`, a Direct Template points at the middle of its target. So does a twin's second,
    if its target is not under the aimed one.
    """

    origin: Point | None = None
    aim: Point | None = None

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        split = len(self.shares) > 1
        origin = self.origin or (self._best_origin(scene) if split else None)
        for piece in self.shares:
            attempt, lines = self._shots_at(scene, piece), self._lines_to(scene, piece)
            if origin or split:
                lines = [line for line in lines if line.viewer.at == origin]
            if self.mode.direct_template:
                placed = with_direct(scene, attempt, lines, self.aim)
                elsewhere = split and self.aim and piece not in placed.caught
                yield with_direct(scene, attempt, lines, None) if elsewhere else placed
            else:
                yield self._sparing_allies(scene, attempt, lines)

    def origins(self, scene: Scene) -> list[Point]:
        """The points of the shooter's route from which it sees every target."""
        first, *rest = (
            dict.fromkeys(line.viewer.at for line in self._lines_to(scene, piece))
            for piece in self.shares
        )
        return [at for at in first if all(at in others for others in rest)]

    def covers(self, scene: Scene) -> list[PieceId]:
        has_template = self.mode.direct_template or self.mode.impact_template
        return super().covers(scene) if has_template else []

    def best_of(self, scene: Scene, piece: PieceId, lines: Sequence[Line]) -> tuple[int, Point]:
        """The merit of the best line, and its origin. A Direct Template wants the shortest."""
        if self.mode.direct_template:
            return max((-gap(line.viewer, line.target), line.viewer.at) for line in lines)
        aim = best_aim(scene, self._shots_at(scene, piece), lines, self.mode.ranges)
        assert aim is not None
        return aim.merit, aim.line.viewer.at

    def _sparing_allies(self, scene: Scene, attempt: Attempt, lines: Sequence[Line]) -> Attempt:
        """Along the best line or, if its template would affect an ally, the best that would not."""

        def along(lines: Sequence[Line]) -> Attempt:
            if aim := best_aim(scene, attempt, lines, self.mode.ranges):
                return with_impact(scene, aim.applied_to(attempt), aim.line)
            return attempt.changed(void="there is no Line of Fire")

        best = along(lines)
        if best.void != FRIENDLY_FIRE:
            return best
        safe = [line for line in sampled(lines) if not with_impact(scene, attempt, line).void]
        return along(safe) if safe else best

    def _best_origin(self, scene: Scene) -> Point | None:
        def merit(at: Point) -> int:
            total = 0
            for piece, dice in self.shares.items():
                lines = [line for line in self._lines_to(scene, piece) if line.viewer.at == at]
                total += dice * self.best_of(scene, piece, lines)[0]
            return total

        return max(self.origins(scene), key=merit, default=None)

    def _lines_to(self, scene: Scene, piece: PieceId) -> list[Line]:
        return scene.lines(scene.table[self.piece], scene.table[piece])

    def _shots_at(self, scene: Scene, piece: PieceId) -> Attempt:
        direct = self.mode.direct_template is not None
        skill = Modifier(label="BS", value=scene.table[self.piece].profile.bs)
        return Attempt(
            declaration=self,
            attribute=NO_ROLL if direct else skill,
            automatic=direct,
            dice=self.shares.get(piece, 1),
            target=piece,
            mode=self.mode,
            void="the marker must be Discovered first" if scene.table[piece].concealed else "",
        )


def can_shoot(mode: Mode) -> bool:
    return bool(mode.ranges or (mode.direct_template and "Deployable" not in mode.traits))


def is_shot(attempt: Attempt) -> bool:
    """Whether it is a BS Attack in any form: a plain, Intuitive, Speculative or Guided one."""
    mode, declared = attempt.mode, attempt.declaration
    if mode is None or not declared.skill.attack or isinstance(declared, CcAttack):
        return False
    return can_shoot(mode) or mode.impact_template is not None


def targets_of(scene: Scene, shooter: Trooper) -> list[Trooper]:
    return [
        each
        for each in scene.opponents(shooter)
        if (not each.concealed or is_discovering(scene, shooter, each))
        and scene.lines(shooter, each)
    ]


@BS_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if scene.began_engaged(trooper):
        yield barred_option(BS_ATTACK.name, "attack", "A trooper in close combat cannot shoot.")
        return
    targets = targets_of(scene, trooper)
    visible = targets or any(
        t.concealed and scene.has_line(trooper, t) for t in scene.opponents(trooper)
    )
    for mode in filter(can_shoot, modes_of(scene, trooper)):
        if is_targetless(mode):
            if visible or scene.is_active(trooper):
                yield targetless_option(BS_ATTACK, scene, trooper, mode)
        elif targets:
            yield shot_option(scene, trooper, mode, targets, bs_burst(scene, trooper, mode))
    if not targets:
        reason = "A marker must be Discovered first." if visible else "No enemy is in Line of Fire."
        yield barred_option(BS_ATTACK.name, "attack", reason)


def shot_option(
    scene: Scene, shooter: Trooper, mode: Mode, targets: Sequence[Trooper], total: int
) -> Option[Declaration]:
    name = f"{BS_ATTACK.name}: {mode.name}"
    if mode.direct_template and scene.table.scenario.measuring:
        targets = [each for each in targets if _may_be_reached(scene, shooter, mode, each)]
        if not targets:
            return barred_option(
                name, "attack", "No enemy in sight is within the template's reach."
            )
    draft = BsAttack(BS_ATTACK, shooter.id, mode, {})
    stops = (*{line.viewer.at: None for each in targets for line in scene.lines(shooter, each)},)
    favourite, suggested = _best_shot(scene, draft, targets, stops)
    split = Split("targets", "Burst", [target.id for target in targets], total, favourite.id)
    place = Place("from", "Shoot from", suggested, along=stops) if len(stops) > 1 else None
    template = None
    if mode.direct_template:
        template = direct_parameter(mode, shooter.body.moved_to(suggested), favourite.at)

    def declare(values: Values) -> BsAttack:
        attack = replace(draft, shares=values[split])
        if place and values[place] != suggested:
            attack = replace(attack, origin=values[place])
        if template and values[template] != template.default:
            attack = replace(
                attack, origin=attack.origin or suggested, aim=raised(values[template])
            )
        origins = attack.origins(scene)
        if not origins or (attack.origin and attack.origin not in origins):
            raise Refusal("All the shots must come from one point that sees every target.")
        if not scene.is_active(shooter) and len(attack.shares) > 1:
            raise Refusal("In ARO the whole Burst must go to one target.")
        return attack

    parameters = [each for each in (split, place, template) if each]
    return Option(name, name, "attack", declare, parameters, hint=outline_of(shooter, mode, total))


def _best_shot(
    scene: Scene, draft: BsAttack, targets: Sequence[Trooper], stops: Sequence[Point]
) -> tuple[Trooper, Point]:
    """The easiest to hit of those who are fit to act, and have done so; and from which stop."""
    urgencies = [(each.able, bool(scene.order.by(each.id))) for each in targets]
    utmost = max(urgencies)
    pressing = [each for each, urgency in zip(targets, urgencies, strict=True) if urgency == utmost]
    if len(pressing) == len(stops) == 1:
        return pressing[0], stops[0]
    shooter = scene.table[draft.piece]
    shots = ((t, *draft.best_of(scene, t.id, scene.lines(shooter, t))) for t in pressing)
    target, _, origin = max(shots, key=itemgetter(1))
    return target, origin


def _may_be_reached(scene: Scene, shooter: Trooper, mode: Mode, target: Trooper) -> bool:
    """An activated target may yet walk into a Direct Template with its second Skill."""
    may_move = scene.is_active(target) and len(scene.order.by(target.id)) == 1
    closer = inches(max(target.profile.mov)) if may_move else 0
    return any(in_reach(mode, line, closer) for line in scene.lines(shooter, target))
