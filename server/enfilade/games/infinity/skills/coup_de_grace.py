"""Coup de Grâce: an Unconscious enemy in base contact is killed, with no roll on either side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.damage import kill
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import aimed_at_one
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

COUP_DE_GRACE = Skill(
    "Coup de Grâce",
    "short",
    "Kill an Unconscious enemy in base contact.",
    attack=True,
    while_engaged=True,
)


@dataclass(frozen=True)
class CoupDeGrace(Declaration):
    victim: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.victim,)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if match.table[self.victim].on_table:
            kill(match, match.table[self.victim])


@COUP_DE_GRACE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    fallen = [enemy for enemy in scene.in_contact(trooper) if enemy.null]
    return aimed_at_one(
        COUP_DE_GRACE, "attack", fallen, lambda each: CoupDeGrace(COUP_DE_GRACE, trooper.id, each)
    )
