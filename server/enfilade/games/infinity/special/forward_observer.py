"""Forward Observer, and the Targeted state."""

from collections.abc import Iterator

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import MODES
from enfilade.games.infinity.sequence.contests import TARGET_MODS, Rolling
from enfilade.games.infinity.sequence.damage import STRUCK, Aftermath
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import brief_state, inflict
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK
from enfilade.games.infinity.skills.speculative_fire import SPECULATED_AT
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

FORWARD_OBSERVER = RULES.skill(
    "Forward Observer", "May shoot with WIP to make an enemy Targeted, and has a Flash Pulse."
)
TARGETING = RULES.define("Targeting", "A hit does no harm, but makes its victim Targeted.")
TARGETED = brief_state(
    "Targeted", "Until the turn ends, shots at it have a +3 MOD, and Guided weapons can find it."
)


@FORWARD_OBSERVER.on(MODES)
def _add_its_tools(bearer: Trooper, scene: Scene, modes: tuple[Mode, ...]) -> tuple[Mode, ...]:
    """Marking a target is a Short Skill, and never an ARO."""
    tools = ("Flash Pulse", "Forward Observer") if scene.is_active(bearer) else ("Flash Pulse",)
    return tuple(dict.fromkeys((*modes, *(m for name in tools for m in armoury()[name].modes))))


@TARGETING.on(STRUCK)
def _mark(mode: Bearer, aftermath: Aftermath) -> None:
    inflict(aftermath.match, aftermath.blow.hit.target.id, TARGETED.name)


@TARGETED.on(TARGET_MODS)
def _easier_to_hit(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    if rolling.attempt.mode and rolling.attempt.declaration.skill is not CC_ATTACK:
        yield Modifier(label=TARGETED.name, value=3)


@TARGETED.on(SPECULATED_AT)
def _no_guesswork(
    bearer: Trooper, scene: Scene, modifiers: tuple[Modifier, ...]
) -> tuple[Modifier, ...]:
    return ()
