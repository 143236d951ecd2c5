"""Intuitive Attack: a plain WIP Roll to use a template on a marker, or through smoke."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Failed
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import Attack, modes_of, outline_of
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.templates import (
    Templated,
    direct_parameter,
    in_reach,
    raised,
    with_direct,
)
from enfilade.games.infinity.special.mines import (
    MINE_RADIUS,
    is_mine,
    lay,
    place_parameter,
    spot_beside,
)
from enfilade.games.infinity.table import Failure, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, gap
from enfilade_protocol.base import Modifier

INTUITIVE_ATTACK = Skill(
    "Intuitive Attack",
    "entire order",
    "Pass a plain WIP Roll to attack a marker, or an enemy behind smoke.",
    attack=True,
)


@dataclass(frozen=True)
class IntuitiveAttack(Templated, Attack):
    aim: Point | None = None

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        attempt = self._hunch(scene)
        lines = _lines(scene, scene.table[self.piece], scene.table[self.targets[0]])
        yield with_direct(scene, attempt, lines, self.aim)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].failure_category:
            match.emit(Failed(Failure(INTUITIVE_ATTACK.name, self.piece, self.targets[0])))

    def _hunch(self, scene: Scene) -> Attempt:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        return Attempt(
            declaration=self, attribute=wip, unmodified=True, target=self.targets[0], mode=self.mode
        )


@dataclass(frozen=True, kw_only=True)
class IntuitiveMine(IntuitiveAttack):
    """Success lays the mine, which cannot go off before the next Order."""

    spot: Point

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        line = scene.table[self.piece].at, self.spot
        yield self._hunch(scene).changed(harmless=True, line=line)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        super().take_effect(match, scene, outcomes)
        if outcomes[0].succeeded:
            lay(match, self.piece, self.mode, self.spot)


@INTUITIVE_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for mode in modes_of(scene, trooper):
        if INTUITIVE_ATTACK.name in mode.traits:
            suspects = [t for t in scene.opponents(trooper) if _is_suspect(scene, trooper, mode, t)]
            if suspects:
                yield _option(scene, trooper, mode, suspects)


def _option(
    scene: Scene, user: Trooper, mode: Mode, suspects: Sequence[Trooper]
) -> Option[Declaration]:
    nearest = min(suspects, key=lambda each: gap(user.body, each.body))
    target = Pieces("target", "Main target", [each.id for each in suspects], default=[nearest.id])
    place = place_parameter(user, nearest.at)
    template = direct_parameter(mode, user.body, nearest.at)

    def declare(values: Values) -> IntuitiveAttack:
        shares: dict[PieceId, int] = dict.fromkeys(values[target], 1)
        if is_mine(mode):
            spot = spot_beside(scene, user, values[place])
            return IntuitiveMine(INTUITIVE_ATTACK, user.id, mode, shares, spot=spot)
        aim = None if values[template] == template.default else raised(values[template])
        return IntuitiveAttack(INTUITIVE_ATTACK, user.id, mode, shares, aim)

    name = f"{INTUITIVE_ATTACK.name}: {mode.name}"
    hint = f"{INTUITIVE_ATTACK.summary} {outline_of(user, mode, 1)}"
    parameters = [target, place if is_mine(mode) else template]
    return Option(name, name, "attack", declare, parameters, hint=hint)


def _is_suspect(scene: Scene, user: Trooper, mode: Mode, enemy: Trooper) -> bool:
    """Whether only this Skill could attack it. A mine starts a base's width further on."""
    if enemy.disguised or Failure(INTUITIVE_ATTACK.name, user.id, enemy.id) in scene.table.failures:
        return False
    near = in_reach(mode, Line.between(user, enemy), 2 * MINE_RADIUS * is_mine(mode))
    if scene.table.scenario.measuring and not near:
        return False
    if is_mine(mode):
        return enemy.concealed
    if not _lines(scene, user, enemy):
        return False
    return enemy.concealed or not scene.sees(user, enemy)


def _lines(scene: Scene, user: Trooper, enemy: Trooper) -> list[Line]:
    return scene.lines(user, enemy, through_zones=True)
