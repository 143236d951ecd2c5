"""Camouflage and Hiding: Mimetism, Camouflage, and TO Camouflage with Hidden Deployment.

A marker's guise is the name of its Level, which is all that its enemies know of its rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option, plain_option
from enfilade.engine.hooks import Gather, Rule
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

AMBUSHER = (SURPRISE_ATTACK, SURPRISE_SHOT, STEALTH, FIRE_SENSITIVE)


def _level(name: str, mod: int, summary: str = "", grants: Sequence[Rule] = ()) -> Rule:
    return veil(RULES.skill(name, f"{summary}Shots at it take a {mod} MOD.", grants=grants), mod)


MIMETISM = _level("Mimetism", -3)
CAMOUFLAGE = _level(
    "Camouflage", -3, "May be a marker, which must be Discovered to be attacked. ", AMBUSHER
)
TO_CAMOUFLAGE = _level(
    "TO Camouflage", -6, "May be a marker, or deploy hidden, unseen until it acts. ", AMBUSHER
)


MARKER_LEVELS = (TO_CAMOUFLAGE, CAMOUFLAGE)

SPOILS_TO: dict[str, str | None] = {level.name: MIMETISM.name for level in MARKER_LEVELS}
"""The rules that make markers, and what is left of each when it is spoilt."""

GUISES: Gather[Trooper, Table, str] = Gather()
"""The marker states that a trooper may regain."""

EXPOSES: Gather[Trooper, tuple[Scene, Trooper], str] = Gather()
"""Why a piece keeps an enemy that it does not see from regaining Camouflage."""


def spoils_camouflage(rule: Rule) -> None:
    """While a trooper has this rule, it cannot be a marker, and Camouflage is only Mimetism."""

    @rule.on(IN_FORCE)
    def _downgrade(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (SPOILS_TO.get(name, name) for name in rules))))


def is_camouflaged(piece: Trooper) -> bool:
    return piece.concealed and piece.guise in (level.name for level in MARKER_LEVELS)


@CAMOUFLAGE.on(GUISES)
def _fade(bearer: Trooper, table: Table) -> Iterator[str]:
    if TO_CAMOUFLAGE.name not in bearer.rules:
        yield CAMOUFLAGE.name


@TO_CAMOUFLAGE.on(GUISES)
def _vanish(bearer: Trooper, table: Table) -> Iterator[str]:
    yield TO_CAMOUFLAGE.name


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
        able = not trooper.null and self.guise in GUISES([trooper], match.table)
        if not able or _exposure(scene, trooper, self.guise):
            match.emit(Noted(f"{trooper.name} has been seen, and stays a model.", trooper.seat))
        else:
            match.emit(Concealed(trooper.id, self.guise))


@REGAIN.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    guises = [] if trooper.concealed else list(dict.fromkeys(GUISES([trooper], scene.table)))
    for guise in guises:
        name = f"{REGAIN.name}: {guise}" if guises[1:] else REGAIN.name
        if reasons := _exposure(scene, trooper, guise):
            yield barred_option(name, "defend", reasons[0])
        else:
            yield plain_option(name, "defend", Regain(REGAIN, trooper.id, guise))


def is_watched(scene: Scene, trooper: Trooper) -> bool:
    """Whether an enemy keeps it from becoming a marker. To touch an Unconscious one is enough."""
    watchers = (enemy for enemy in scene.opponents(trooper) if enemy.able)
    return bool(scene.in_contact(trooper)) or any(scene.sees(each, trooper) for each in watchers)


def _exposure(scene: Scene, trooper: Trooper, guise: str) -> list[str]:
    if is_watched(scene, trooper):
        return ["An enemy sees or touches this trooper."]
    enemies = scene.opponents(trooper)
    return EXPOSES(enemies, (scene, trooper)) if RULES[guise] in MARKER_LEVELS else []
