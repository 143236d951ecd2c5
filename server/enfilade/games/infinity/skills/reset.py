"""Reset: a WIP Roll against Hacking and Comms Attacks, and out of the states that they cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

RESET = Skill(
    "Reset",
    "short",
    "Roll WIP against every Hacking or Comms Attack. Success also cancels Immobilized-1.",
    aro=True,
    while_engaged=True,
    while_immobilized=True,
    full_rules=True,
)

RESET_CANCELS: Gather[Trooper, None, str] = Gather()
"""The states that a trooper would leave by a successful Reset."""


@dataclass(frozen=True)
class Reset(Declaration):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        yield Attempt(declaration=self, attribute=wip, evades=True, comms=True)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].succeeded:
            for state in RESET_CANCELS([scene.table[self.piece]], None):
                cancel(match, self.piece, state)


@RESET.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    near = not scene.is_active(trooper) and any(
        not actor.concealed and scene.come_near(trooper, actor)
        for actor in scene.opponents(trooper)
    )
    jammed = scene.order.jammers(trooper.id)
    if RESET_CANCELS([trooper], None):
        yield plain_option(RESET.name, "support", Reset(RESET, trooper.id))
    elif near or jammed:
        yield plain_option(RESET.name, "defend", Reset(RESET, trooper.id))
