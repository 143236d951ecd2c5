"""Cautious Movement: a Move from one unwatched place to another, which gives no ARO."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.reactions import notices
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.move import Move, move_option
from enfilade.games.infinity.trooper import Trooper

CAUTIOUS_MOVEMENT = Skill(
    "Cautious Movement",
    "entire order",
    "Move once, with no AROs if it starts and ends outside enemy sight and Zone of Control.",
    movement=True,
    discreet=True,
    travels=True,
    full_rules=True,
)


@dataclass(frozen=True)
class CautiousMove(Move):
    """One that ends where nobody is watching."""

    @property
    def unnoticed(self) -> bool:
        return True

    @property
    def notes(self) -> tuple[str, ...]:
        return ("It ends unwatched, so nobody may react.",)


@dataclass(frozen=True)
class ExposedMove(Move):
    @property
    def notes(self) -> tuple[str, ...]:
        return ("It ends in an enemy's sight or Zone of Control, so it gives AROs as usual.",)


@CAUTIOUS_MOVEMENT.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    def finish(move: Move) -> Move:
        ended = scene.table.with_trooper(trooper.id, at=move.path[-1])
        kind = ExposedMove if _watched(Scene(ended, scene.order), trooper) else CautiousMove
        return kind(**vars(move))

    if trooper.profile.type not in ("REM", "TAG") and not _watched(scene, trooper):
        option = move_option(scene, trooper, CAUTIOUS_MOVEMENT, prone=trooper.prone, finish=finish)
        yield option.changed(intent="defend")


def _watched(scene: Scene, trooper: Trooper) -> bool:
    """The scene is its own player's, so hidden enemies do not count, and every marker does."""
    mover = scene.table[trooper.id]
    near = scene.within_notice(mover)
    enemies = (each for each in scene.opponents(mover) if each.able and each.id in near)
    return any(notices(scene, mover, enemy) for enemy in enemies)
