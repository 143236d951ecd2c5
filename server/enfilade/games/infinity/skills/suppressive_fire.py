"""Suppressive Fire: the Skill, the Trait that allows it and the state that it leads to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.games.infinity.profiles import Band, Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import BURST, MODES, Attack, Wielding, modes_of
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.contests import FACE_TO_FACE_MODS, Rolling
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.order import GIVES_UP
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import DISPLACED_BY, LAPSES, inflict
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

SUPPRESSIVE_FIRE = RULES.define(
    "Suppressive Fire",
    "In the state, it reacts with Burst 3 out to 24″, at a -3 MOD to whoever opposes it.",
)
SUPPRESS = Skill(
    SUPPRESSIVE_FIRE.name,
    "entire order",
    "Until it does anything else, react with Burst 3 out to 24″, at -3 to whoever opposes it.",
    attack=True,
    full_rules=True,
)
SF_RANGES = (Band(16, 0), Band(24, -3))
SF_BURST = 3
_SF_MODE = " in SF Mode"
_BROKEN_BY = ("Blinded", "Immobilized-1", "Immobilized-2", "Isolated", "Retreat!", "Sepsitorized")


@dataclass(frozen=True)
class Suppress(Declaration):
    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        before, now = scene.table[self.piece], match.table[self.piece]
        if now.able and not any(s in _BROKEN_BY and s not in before.states for s in now.states):
            inflict(match, self.piece, SUPPRESSIVE_FIRE.name)


@SUPPRESS.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if any(SUPPRESSIVE_FIRE.name in mode.traits for mode in modes_of(scene, trooper)):
        yield plain_option(SUPPRESS.name, "defend", Suppress(SUPPRESS, trooper.id))


@SUPPRESSIVE_FIRE.on(MODES)
def _sf_modes(bearer: Trooper, scene: Scene, modes: tuple[Mode, ...]) -> tuple[Mode, ...]:
    def suppressing(mode: Mode) -> Mode:
        if scene.is_active(bearer) or SUPPRESSIVE_FIRE.name not in mode.traits:
            return mode
        return mode.changed(name=mode.name + _SF_MODE, ranges=SF_RANGES, burst=SF_BURST)

    return tuple(map(suppressing, modes))


@SUPPRESSIVE_FIRE.on(BURST)
def _full_burst(bearer: Trooper, wielding: Wielding, dice: int) -> int:
    return SF_BURST if _in_sf_mode(wielding.mode) else dice


@SUPPRESSIVE_FIRE.on(FACE_TO_FACE_MODS)
def _keep_heads_down(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    if rolling.attempt.mode and _in_sf_mode(rolling.attempt.mode):
        yield Modifier(label=SUPPRESSIVE_FIRE.name, value=-3)


@SUPPRESSIVE_FIRE.on(GIVES_UP)
def _do_something_else(bearer: Trooper, declaration: Declaration) -> Iterator[str]:
    if not (
        declaration.awaited or (isinstance(declaration, Attack) and _in_sf_mode(declaration.mode))
    ):
        yield SUPPRESSIVE_FIRE.name


@SUPPRESSIVE_FIRE.on(DISPLACED_BY)
def _be_overcome(bearer: Trooper, state: str) -> Iterator[str]:
    if state in _BROKEN_BY:
        yield SUPPRESSIVE_FIRE.name


@SUPPRESSIVE_FIRE.on(LAPSES)
def _break_off(bearer: Trooper, table: Table) -> Iterator[str]:
    """Loss of Lieutenant ends it as the turn begins, but does not forbid taking it up again."""
    army = table.armies[bearer.seat]
    leaderless = army.loss_of_lieutenant and army.orders == army.counted
    if bearer.null or leaderless or Scene.between_orders(table).engaged(bearer):
        yield SUPPRESSIVE_FIRE.name


def _in_sf_mode(mode: Mode) -> bool:
    return mode.name.endswith(_SF_MODE)
