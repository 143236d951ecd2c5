"""Discover: a Normal WIP Roll to see what is under a marker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Concealed, Failed
from enfilade.games.infinity.profiles import Band
from enfilade.games.infinity.sequence.aiming import aimed
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.concealment import reveal
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Failure, Table
from enfilade.games.infinity.trooper import Listed, Trooper
from enfilade_protocol.base import Modifier

DISCOVER = Skill(
    "Discover",
    "short movement",
    "Roll WIP to reveal a marker. As a first Skill, a BS Attack on that marker may follow.",
    aro=True,
    movement=True,
    answers_markers=True,
    needs_sight=True,
    while_immobilized=True,
    resolves_first=True,
)
RANGES = (Band(8, 3), Band(32, 0), Band(48, -3), Band(96, -6))

UNDERNEATH: Adjust[Listed, None, str] = Adjust()
"""The guise that a marker of this guise takes when it is Discovered, if it stays a marker."""


@dataclass(frozen=True)
class Discover(Declaration):
    marker: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.marker,)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        """A marker that has revealed itself needs no roll."""
        seeker, marker = scene.table[self.piece], scene.table[self.marker]
        if marker.concealed:
            wip = Modifier(label="WIP", value=seeker.profile.wip)
            attempt = Attempt(declaration=self, attribute=wip, target=marker.id)
            yield aimed(scene, attempt, scene.lines(seeker, marker), RANGES)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        marker = match.table[self.marker]
        if not all(outcome.succeeded for outcome in outcomes):
            match.emit(Failed(Failure(DISCOVER.name, self.piece, self.marker)))
        elif marker.concealed and marker.guise == scene.table[self.marker].guise:
            # The rolls of one Order are simultaneous, so together they lift only one guise.
            if guise := UNDERNEATH([Listed((marker.guise,))], None, ""):
                match.emit(Concealed(marker.id, guise))
            else:
                reveal(match, marker, towards=match.table[self.piece])


def is_discovering(scene: Scene, seeker: Trooper, marker: Trooper) -> bool:
    declared = scene.order.by(seeker.id)
    return any(each.skill is DISCOVER and marker.id in each.targets for each in declared)


@DISCOVER.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    markers = [
        each.id
        for each in scene.opponents(trooper)
        if each.concealed and scene.sees(trooper, each) and not is_discovering(scene, trooper, each)
    ]
    untried = [
        m for m in markers if Failure(DISCOVER.name, trooper.id, m) not in scene.table.failures
    ]
    if untried:
        target = Pieces("target", "Marker", untried)
        yield Option(
            DISCOVER.name,
            DISCOVER.name,
            "attack",
            lambda values: Discover(DISCOVER, trooper.id, *values[target]),
            [target],
        )
    elif markers:
        reason = "This trooper has failed to Discover that marker this turn."
        yield barred_option(DISCOVER.name, "attack", reason)
