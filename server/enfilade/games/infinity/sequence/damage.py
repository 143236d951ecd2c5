"""Hits, ARM Rolls and wounds; Unconscious and Dead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.match_events import Rolled
from enfilade.games.infinity.events.harm import Killed, Wounded
from enfilade.games.infinity.events.turn import LieutenantDisclosed
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.declarations import Outcome
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

COVER_ARMOUR = Modifier(label="Partial Cover", value=3)


@dataclass(frozen=True, slots=True)
class Hit:
    target: Trooper
    mode: Mode
    damage: int
    cover: bool = False
    critical: bool = False


@dataclass(frozen=True, slots=True)
class Save:
    """One roll that a hit forces. A `bypassed` one fails unrolled; failing a `lethal` one kills."""

    armour: Modifier
    damage: int
    cover: bool = False
    bypassed: bool = False
    lethal: bool = False

    @property
    def terms(self) -> tuple[Modifier, ...]:
        return (self.armour, COVER_ARMOUR) if self.cover else (self.armour,)

    @property
    def needs(self) -> int:
        """The lowest face that passes."""
        return self.damage + 1 - sum(term.value for term in self.terms)


SAVES: Adjust[Mode, Hit, tuple[Save, ...]] = Adjust()
"""The rolls that one hit forces, as its ammunition and Traits would have them."""


def hits_of(table: Table, outcome: Outcome) -> Iterator[Hit]:
    attempt = outcome.attempt
    if attempt.mode is None or attempt.target is None:
        return
    damage = table[attempt.roller].profile.damage_with(attempt.mode)
    for verdict in outcome.verdicts:
        if verdict in ("success", "critical"):
            critical = verdict == "critical"
            yield Hit(table[attempt.target], attempt.mode, damage, attempt.cover, critical)


def saves_against(hit: Hit) -> tuple[Save, ...]:
    armour = Modifier(label="ARM", value=hit.target.profile.arm)
    return SAVES([hit.mode], hit, (Save(armour, hit.damage, hit.cover, bypassed=hit.critical),))


def take_hits(match: Match[Table], hits: Sequence[Hit]) -> None:
    """Each victim makes all its rolls, in the order in which it was first hit."""
    for piece in dict.fromkeys(hit.target.id for hit in hits):
        victim = match.table[piece]
        saves = [save for hit in hits if hit.target.id == piece for save in saves_against(hit)]
        failed = [
            save
            for save, alike in groupby(saves)
            for _ in range(_failures(match, victim, save, len(list(alike))))
        ]
        if failed:
            wound(match, victim, len(failed), lethal=any(save.lethal for save in failed))


def wound(match: Match[Table], victim: Trooper, wounds: int, *, lethal: bool = False) -> None:
    lost = victim.wounds_lost + wounds
    left = victim.profile.w - lost
    if lethal or left < 0 or (left == 0 and not match.table.scenario.full_rules):
        kill(match, victim)
    else:
        falls = left == 0 and not victim.profile.is_machine
        match.emit(Wounded(victim.id, lost, victim.prone or falls))


def kill(match: Match[Table], victim: Trooper) -> None:
    """A casualty's Private Information becomes Open."""
    match.emit(Killed(victim.id))
    army = match.table.armies[victim.seat]
    if army.lieutenant == victim.id and not army.lieutenant_known:
        match.emit(LieutenantDisclosed(victim.id))


def _failures(match: Match[Table], victim: Trooper, save: Save, count: int) -> int:
    if save.bypassed:
        return count
    dice = match.roll(count, D20)
    failures = sum(face < save.needs for face in dice.faces)
    match.emit(
        Rolled(
            f"{victim.name}: {save.armour.label} Roll against Damage {save.damage}",
            victim.seat,
            dice,
            victim.id,
            tuple("failure" if face < save.needs else "success" for face in dice.faces),
            save.terms,
            f"{save.needs} or more",
            f"{failures} failed" if failures else "unharmed",
        )
    )
    return failures
