"""The Deactivator: a WIP Roll that removes an enemy's mine, or its D-Charges from an ally."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Band
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.aiming import aimed, lines_to_ally
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.concealment import remove_piece
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.offers import aimed_at_one, special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.d_charges import PLANTED, remove_charges
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

DEACTIVATOR = RULES.equipment("Deactivator", "May remove an enemy's mine or D-Charge that it sees.")
DEACTIVATE = Skill(
    "Deactivator",
    "short",
    "Roll WIP, with +6 to 8″, +3 to 16″ and -6 to 24″, to remove a mine or a D-Charge.",
    attack=True,
    needs_sight=True,
)
_RANGES = (Band(8, 6), Band(16, 3), Band(24, -6))


@dataclass(frozen=True)
class Deactivation(Declaration):
    """`target` is an enemy's weapon, or an ally with a charge on it."""

    target: PieceId

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} on {table[self.target].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        """The roll has no target, whose cover or Mimetism would count."""
        user = scene.table[self.piece]
        attempt = Attempt(declaration=self, attribute=Modifier(label="WIP", value=user.profile.wip))
        yield aimed(scene, attempt, _lines(scene, user, scene.table[self.target]), _RANGES)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        target = match.table[self.target]
        if outcomes[0].succeeded and target.on_table:
            if target.role == "deployable":
                remove_piece(match, target.id, "is deactivated")
            else:
                remove_charges(match, target.id, 1)


@special_offer(DEACTIVATOR, DEACTIVATE)
def _offer(scene: Scene, user: Trooper) -> Iterator[Option[Declaration]]:
    targets = [t for t in scene.table.standing if _is_threat(user, t) and _lines(scene, user, t)]
    return aimed_at_one(
        DEACTIVATE, "support", targets, lambda t: Deactivation(DEACTIVATE, user.id, t)
    )


@DEACTIVATOR.on(RESHAPE)
def _ignore_visibility(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if attempt.declaration.skill is not DEACTIVATE:
        return attempt
    return attempt.changed(modifiers=attempt.modifiers[:1])


def _is_threat(user: Trooper, piece: Trooper) -> bool:
    if piece.seat == user.seat:
        return PLANTED.name in piece.states
    return piece.role == "deployable" and bool(piece.profile.weapons) and not piece.concealed


def _lines(scene: Scene, user: Trooper, target: Trooper) -> list[Line]:
    if target.id == user.id:
        return [Line.between(user, user)]
    return (
        lines_to_ally(scene, user, target)
        if target.seat == user.seat
        else scene.lines(user, target)
    )
