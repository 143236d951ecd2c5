"""Lockpicker and Cybermask: programs that work on a door, and on the Hacker itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.events.order import Concealed
from enfilade.games.infinity.hacking.programs import LONG_PROGRAM, Program, Run
from enfilade.games.infinity.scenery.locks import lock_options
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.camouflage import is_watched
from enfilade.games.infinity.special.impersonation import IMPERSONATION_2
from enfilade.games.infinity.special.surprise import SURPRISE_ATTACK, SURPRISE_SHOT
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

LOCKPICKER = Program("Lockpicker", "Pass a WIP Roll to open or close a Hackable door.")
CYBERMASK = Program(
    "Cybermask",
    "Unseen by any enemy, pass a WIP Roll to become an Impersonation-2 Marker.",
    LONG_PROGRAM,
    grants=(SURPRISE_ATTACK, SURPRISE_SHOT),
)


@LOCKPICKER.offer
def _offer_lockpicker(scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
    return lock_options(scene, hacker, LOCKPICKER.skill)


@dataclass(frozen=True)
class Masking(Run):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield self.wip_roll(scene)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        """A hidden enemy that has shown itself in ARO spoils the Order."""
        hacker = match.table[self.piece]
        if not outcomes[0].succeeded or CYBERMASK.name not in hacker.rules:
            return
        if is_watched(scene, hacker):
            match.emit(Noted(f"{hacker.name} has been seen, and stays a model.", hacker.seat))
        else:
            match.emit(Concealed(hacker.id, IMPERSONATION_2.name))


@CYBERMASK.offer
def _offer_cybermask(scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
    if hacker.concealed:
        return
    if is_watched(scene, hacker):
        yield barred_option(CYBERMASK.name, "defend", "An enemy sees or touches this trooper.")
    else:
        yield plain_option(CYBERMASK.name, "defend", Masking(CYBERMASK.skill, hacker.id, CYBERMASK))
