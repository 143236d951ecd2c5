"""Camouflage and Hiding: Mimetism, Camouflage, and TO Camouflage with Hidden Deployment.

A marker's guise is the name of its Level, which is all that its enemies know of its rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option, plain_option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Alternative
from enfilade.games.infinity.events.order import Concealed
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.deployment import STANCES, Stance
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.ammunition import FIRE_SENSITIVE
from enfilade.games.infinity.special.negative_feedback import veil
from enfilade.games.infinity.special.stealth import STEALTH
from enfilade.games.infinity.special.surprise import SURPRISE_ATTACK, SURPRISE_SHOT
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import IN_FORCE, Listed, Trooper

_AMBUSHER = (SURPRISE_ATTACK, SURPRISE_SHOT, STEALTH, FIRE_SENSITIVE)


def _level(name: str, mod: int, summary: str = "", grants: Sequence[Rule] = ()) -> Rule:
    return veil(RULES.define(name, f"{summary}Shots at it take a {mod} MOD.", grants=grants), mod)


MIMETISM = _level("Mimetism", -3)
CAMOUFLAGE = _level(
    "Camouflage", -3, "May be a marker, which must be Discovered to be attacked. ", _AMBUSHER
)
TO_CAMOUFLAGE = _level(
    "TO Camouflage", -6, "May be a marker, or deploy hidden, unseen until it acts. ", _AMBUSHER
)


MARKER_LEVELS = (TO_CAMOUFLAGE, CAMOUFLAGE)


def spoils_camouflage(rule: Rule) -> None:
    """While a trooper has this rule, its Camouflage is only Mimetism."""

    @rule.on(IN_FORCE)
    def _downgrade(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
        levels = [level.name for level in MARKER_LEVELS]
        return tuple(dict.fromkeys(MIMETISM.name if name in levels else name for name in rules))


def _best_level(trooper: Trooper) -> str | None:
    return next((r.name for r in (*MARKER_LEVELS, MIMETISM) if r.name in trooper.rules), None)


@CAMOUFLAGE.on(STANCES)
def _deploy_camouflaged(bearer: Trooper, table: Table) -> Iterator[Alternative[Stance]]:
    yield Alternative(Stance("marker", CAMOUFLAGE.name), "Marker")


@TO_CAMOUFLAGE.on(STANCES)
def _deploy_unseen(bearer: Trooper, table: Table) -> Iterator[Alternative[Stance]]:
    hint = "The enemy sees nothing. Its Order is its own until it appears."
    yield Alternative(Stance("hidden", TO_CAMOUFLAGE.name), "Hidden", hint)
    yield Alternative(Stance("marker", TO_CAMOUFLAGE.name), "Marker")


REGAIN = Skill(
    "Regain marker state", "entire order", "Become a marker again, if no enemy has Line of Fire."
)


@dataclass(frozen=True)
class Regain(Declaration):
    guise: str

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        """A hidden enemy that has shown itself in ARO spoils the Order."""
        trooper = match.table[self.piece]
        if trooper.null or self.guise not in trooper.rules or _is_watched(scene, trooper):
            match.emit(Noted(f"{trooper.name} has been seen, and stays a model.", trooper.seat))
        else:
            match.emit(Concealed(trooper.id, self.guise))


@REGAIN.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    guise = _best_level(trooper)
    if guise is None or guise == MIMETISM.name or trooper.concealed:
        return
    if _is_watched(scene, trooper):
        yield barred_option(REGAIN.name, "defend", "An enemy sees or touches this trooper.")
    else:
        yield plain_option(REGAIN.name, "defend", Regain(REGAIN, trooper.id, guise))


def _is_watched(scene: Scene, trooper: Trooper) -> bool:
    """A marker may not touch even an Unconscious enemy."""
    watchers = [enemy for enemy in scene.opponents(trooper) if enemy.able]
    return bool(scene.in_contact(trooper)) or any(scene.sees(each, trooper) for each in watchers)
