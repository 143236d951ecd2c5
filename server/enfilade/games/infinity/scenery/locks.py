"""Hackable doors, which only an Engineer or the Lockpicker program can work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.activate import DoorMoved, can_work, close
from enfilade.games.infinity.special.first_aid import ENGINEER
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

OVERRIDE = Skill("Override", "short", "Pass a WIP Roll to open or close a Hackable door.")


@dataclass(frozen=True)
class Unlocking(Declaration):
    number: int
    opens: bool

    def describe(self, table: Table) -> str:
        return f"{self.skill.name}: {'open' if self.opens else 'close'} door {self.number + 1}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        lock = scene.table.doors[self.number].lock
        modifiers = (Modifier(label="Security", value=lock),) if lock else ()
        yield Attempt(declaration=self, attribute=wip, modifiers=modifiers)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        door = match.table.doors[self.number]
        if outcomes[0].succeeded and not self.opens:
            close(match, self.number)
        elif outcomes[0].succeeded and not (door.open or door.stuck):
            match.emit(DoorMoved(self.number, open=True))


def lock_options(scene: Scene, trooper: Trooper, skill: Skill) -> Iterator[Option[Declaration]]:
    for number, door in enumerate(scene.table.doors):
        if door.lock is not None and can_work(trooper, door):
            unlocking = Unlocking(skill, trooper.id, number, not door.open)
            yield plain_option(unlocking.describe(scene.table), "support", unlocking)


@special_offer(ENGINEER, OVERRIDE)
def _offer(scene: Scene, engineer: Trooper) -> Iterator[Option[Declaration]]:
    return lock_options(scene, engineer, OVERRIDE)
