"""Taking hits: ARM and BTS Rolls, wounds and states; Unconscious and Dead."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from enfilade.engine.hooks import Adjust, Bearer, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.state import Frozen
from enfilade.games.infinity.events.harm import Killed, Wounded
from enfilade.games.infinity.events.turn import LieutenantDisclosed
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.concealment import remove_piece, reveal
from enfilade.games.infinity.sequence.saves import (
    Hit,
    Save,
    saves_against,
    wounds_to_fell,
    wounds_to_kill,
)
from enfilade.games.infinity.sequence.states import inflict
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


class Blow(Frozen, frozen=True):
    """A hit that has been taken, and the rolls against it that failed."""

    hit: Hit
    failed: tuple[Save, ...]

    @property
    def wounds(self) -> int:
        return sum(save.wounds for save in self.failed)

    @property
    def states(self) -> tuple[str, ...]:
        return tuple(state for save in self.failed for state in save.states)


class Aftermath(Frozen, frozen=True):
    match: Match[Table]
    blow: Blow


@dataclass(frozen=True, slots=True)
class Collapse:
    match: Match[Table]
    victim: Trooper
    wounds: int
    blows: Sequence[Blow]


COLLAPSES: Trigger[Profile, Collapse] = Trigger()
"""A trooper is about to fall Unconscious. A state that it gains now may keep it on its feet."""

BEQUEATHS: Adjust[Profile, None, bool] = Adjust()
"""Whether a trooper may pass its command on in secret. Its rule then sees to `disclose`."""

STRUCK: Trigger[Bearer, Aftermath] = Trigger()
"""A hit has been taken, whatever came of it. The weapon's rules speak, and then the victim's."""

DREW_BLOOD: Trigger[Trooper, Aftermath] = Trigger()
"""A trooper's hit has cost its victim Wounds or Structure."""


def take_hits(match: Match[Table], hits: Sequence[Hit]) -> Step[list[Blow]]:
    """Each victim makes all its rolls, in the order in which it was first hit."""
    blows = []
    for piece in dict.fromkeys(hit.target.id for hit in hits):
        blows += yield from _suffer(match, [hit for hit in hits if hit.target.id == piece])
    for blow in blows:
        hit, aftermath = blow.hit, Aftermath(match, blow)
        yield from STRUCK([hit.mode, hit.target], aftermath)
        if hit.attacker and blow.wounds:
            yield from DREW_BLOOD([match.table[hit.attacker]], aftermath)
    return blows


def lose_wounds(
    match: Match[Table], victim: Trooper, wounds: int, blows: Sequence[Blow] = ()
) -> Step[None]:
    lethal = any(save.lethal for blow in blows for save in blow.failed)
    if lethal or wounds >= wounds_to_kill(match.table, victim):
        kill(match, victim)
        return
    lost, reserve = victim.wounds_lost + wounds, wounds_to_fell(victim)
    if 0 < reserve <= wounds:
        yield from COLLAPSES([victim.profile], Collapse(match, victim, wounds, blows))
    falls = wounds >= reserve and match.table[victim.id].changed(wounds_lost=lost).null
    prone = victim.prone or (falls and victim.can_lie)
    match.emit(Wounded(victim.id, lost, prone, fights_on=lost >= victim.profile.w and not falls))


def kill(match: Match[Table], victim: Trooper) -> None:
    if victim.role != "trooper":
        remove_piece(match, victim.id, "is destroyed")
        return
    match.emit(Killed(victim.id))
    if not BEQUEATHS([victim.profile], None, False):
        disclose(match, victim)


def disclose(match: Match[Table], victim: Trooper) -> None:
    """A casualty's Private Information becomes Open."""
    for army in match.table.armies:
        if army.lieutenant == victim.id and not army.lieutenant_known:
            match.emit(LieutenantDisclosed(victim.id))


def _suffer(match: Match[Table], hits: Sequence[Hit]) -> Step[list[Blow]]:
    """A marker that has to roll is revealed first, which is the end of a decoy."""
    piece = hits[0].target.id
    forced = [(index, save) for index, hit in enumerate(hits) for save in saves_against(hit)]
    if forced and match.table[piece].concealed and match.table[piece].on_table:
        attacker = hits[0].attacker
        reveal(match, match.table[piece], match.table[attacker] if attacker else None)
    victim = match.table[piece]
    if victim.presence == "dead":
        return []
    failed = _roll_saves(match, victim, forced)
    blows = [
        Blow(hit, tuple(save for index, save in failed if index == number))
        for number, hit in enumerate(hits)
    ]
    if wounds := sum(blow.wounds for blow in blows):
        yield from lose_wounds(match, victim, wounds, blows)
    for state, turns in dict.fromkeys((s, save.turns) for _, save in failed for s in save.states):
        if match.table[piece].presence != "dead":
            inflict(match, piece, state, turns=turns)
    return blows


def _roll_saves(
    match: Match[Table], victim: Trooper, forced: Sequence[tuple[int, Save]]
) -> list[tuple[int, Save]]:
    """Those that fail, each with its hit's number. Like rolls are thrown together."""
    failed: list[tuple[int, Save]] = []
    while forced:
        fresh = []
        for save, group in groupby(forced, key=lambda each: each[1]):
            alike = list(group)
            passes = _roll(match, victim, save, len(alike))
            fresh += [each for each, passed in zip(alike, passes, strict=True) if not passed]
        failed += fresh
        wounds = sum(save.wounds for _, save in failed)
        if wounds >= wounds_to_kill(match.table, victim) or any(s.lethal for _, s in failed):
            break
        forced = [(i, s.changed(bypassed=False)) for i, s in fresh if s.repeats and s.wounds]
    return failed


def _roll(match: Match[Table], victim: Trooper, save: Save, count: int) -> list[bool]:
    if save.bypassed or (save.on == "PH" and not save.passing):
        return [False] * count
    dice = match.roll(count, D20)
    passes = [face in save.passing for face in dice.faces]
    if save.on == "PH":
        against, goal = "", f"{save.passing[-1]} or less"
    else:
        against, goal = f" against Damage {save.damage}", f"{save.passing.start} or more"
    match.emit(
        Rolled(
            f"{victim.name}: {save.armour.label} Roll{against}",
            victim.seat,
            dice,
            victim.id,
            tuple("success" if passed else "failure" for passed in passes),
            save.terms,
            goal,
            "unharmed" if all(passes) else f"{passes.count(False)} failed",
        )
    )
    return passes
