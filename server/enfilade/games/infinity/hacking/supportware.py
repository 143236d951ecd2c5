"""Supportware: a Hacker sustains one such program at a time, for as long as it is fit to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.derived import derived
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.hacking.area import Relayed, concealed_among, link_to
from enfilade.games.infinity.hacking.programs import LONG_PROGRAM, Program
from enfilade.games.infinity.hacking.protection import SHIELDS
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import BURST, Wielding
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import LAPSES, cancel, inflict
from enfilade.games.infinity.skills.bs_attack import can_shoot
from enfilade.games.infinity.special import marksmanship
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import IN_FORCE, Listed, Trooper

_SUPPORTWARE: list["Supportware"] = []


@dataclass(frozen=True, eq=False, kw_only=True)
class Supportware(Program):
    """Its Hacker is in the `running` state. One with a `boon` puts a Remote in that state too."""

    turns: int = 2
    boon: Rule | None = None

    def __post_init__(self) -> None:
        _SUPPORTWARE.append(self)
        self.offer(partial(_offer_for_remotes if self.boon else _offer_for_all, self))
        self.running.on(LAPSES)(self._lapses_for_hacker)
        if self.boon:
            self.boon.on(LAPSES)(partial(self._lapses_for_remote, self.boon))

    @derived
    def running(self) -> Rule:
        return RULES.define(f"Running {self.name}", self.summary)

    def can_run_on(self, hacker: Trooper) -> bool:
        return self.name in hacker.rules and hacker.survives and hacker.on_table

    def _lapses_for_hacker(self, hacker: Trooper, table: Table) -> Iterator[str]:
        if not self.can_run_on(hacker):
            yield self.running.name

    def _lapses_for_remote(self, boon: Rule, remote: Trooper, table: Table) -> Iterator[str]:
        hacker = table.sustained.get(remote.id)
        if hacker is None or not self.can_run_on(table[hacker]):
            yield boon.name


@dataclass(frozen=True, slots=True)
class Sustained(TableEvent[Table]):
    remote: PieceId
    hacker: PieceId

    def apply(self, table: Table) -> Table:
        return table.changed(sustained={**table.sustained, self.remote: self.hacker})


@dataclass(frozen=True)
class Launch(Relayed):
    program: Supportware
    remote: PieceId | None = None

    def describe(self, table: Table) -> str:
        return self.program.name + (f" on {table[self.remote].name}" if self.remote else "")

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        program = self.program
        stop_supportware(match, self.piece)
        if not program.can_run_on(match.table[self.piece]):
            return
        inflict(match, self.piece, program.running.name, turns=program.turns)
        if self.remote and program.boon:
            match.emit(Sustained(self.remote, self.piece))
            inflict(match, self.remote, program.boon.name, turns=program.turns)


def stop_supportware(match: Match[Table], hacker: PieceId) -> None:
    remotes = [remote for remote, source in match.table.sustained.items() if source == hacker]
    for program in _SUPPORTWARE:
        cancel(match, hacker, program.running.name)
        for remote in remotes:
            if program.boon:
                cancel(match, remote, program.boon.name)


def _offer_for_all(
    program: Supportware, scene: Scene, hacker: Trooper
) -> Iterator[Option[Declaration]]:
    yield plain_option(program.name, "support", Launch(program.skill, hacker.id, program, ()))


def _offer_for_remotes(
    program: Supportware, scene: Scene, hacker: Trooper
) -> Iterator[Option[Declaration]]:
    for ally in scene.table.force(hacker.seat):
        fit = ally.profile.type == "REM" and ally.able and ally.on_table
        free = fit and not _has_anothers_boon(scene.table, ally, hacker)
        if free and (link := link_to(scene, hacker, ally)):
            unmasks = concealed_among(hacker, [link.node])
            launch = Launch(program.skill, hacker.id, program, unmasks, ally.id)
            yield plain_option(f"{program.name}: {ally.true_name}", "support", launch)


def _has_anothers_boon(table: Table, remote: Trooper, hacker: Trooper) -> bool:
    """The Hacker's own would end as it ran the next."""
    boosted = any(each.boon and each.boon.name in remote.states for each in _SUPPORTWARE)
    return boosted and table.sustained.get(remote.id) != hacker.id


ASSISTED = RULES.define("Assisted", "Assisted Fire gives it Marksmanship L2.")
QUICKENED = RULES.define("Quickened", "Enhanced Reaction gives it Burst 2 in ARO.")

FAIRY_DUST = Supportware(
    "Fairy Dust", "For two turns, every allied HI has a Firewall.", LONG_PROGRAM
)
ASSISTED_FIRE = Supportware(
    "Assisted Fire",
    "For two turns, one allied REM has Marksmanship L2.",
    LONG_PROGRAM,
    boon=ASSISTED,
)
ENHANCED_REACTION = Supportware(
    "Enhanced Reaction",
    "For two turns, one allied REM shoots with Burst 2 in ARO.",
    LONG_PROGRAM,
    boon=QUICKENED,
)


@FAIRY_DUST.running.on(SHIELDS)
def _shield_heavy_infantry(hacker: Trooper, ally: Trooper, shielded: bool) -> bool:
    return shielded or ally.profile.type == "HI"


@ASSISTED.on(IN_FORCE)
def _lend_marksmanship(bearer: Listed, remote: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*rules, *RULES.expand([marksmanship.LEVEL_2.name]))))


@QUICKENED.on(BURST)
def _react_twice(remote: Trooper, wielding: Wielding, dice: int) -> int:
    reacting = not wielding.scene.is_active(remote) and can_shoot(wielding.mode)
    return max(dice, 2) if reacting else dice
