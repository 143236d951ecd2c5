"""The Multispectral Visor, whose Levels each include the one below."""

from collections.abc import Iterator

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.discover import DISCOVER
from enfilade.games.infinity.special.camouflage import MARKER_LEVELS
from enfilade.games.infinity.special.surprise import SURPRISED, Ambush
from enfilade.games.infinity.special.visibility import OFFSETS, SEES_THROUGH
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

VISOR_L1 = RULES.equipment(
    "Multispectral Visor L1", "MODs for camouflage, and Low or Poor Visibility, are 3 less."
)
VISOR_L2 = RULES.equipment(
    "Multispectral Visor L2", "Ignores MODs for camouflage and visibility, and sees through smoke."
)
VISOR_L3 = RULES.equipment(
    "Multispectral Visor L3",
    "Discovers Camouflage without a roll, and is not surprised by it.",
    grants=(VISOR_L2,),
)


@VISOR_L1.on(OFFSETS)
def _soften(bearer: Trooper, obscurity: Modifier) -> Iterator[Modifier]:
    yield Modifier(label=VISOR_L1.name, value=3)


@VISOR_L2.on(OFFSETS)
def _cancel(bearer: Trooper, obscurity: Modifier) -> Iterator[Modifier]:
    yield Modifier(label="Multispectral Visor", value=-obscurity.value)


@VISOR_L2.on(SEES_THROUGH)
def _see_through(bearer: Trooper, _: None, sees: bool) -> bool:
    return True


@VISOR_L3.on(RESHAPE)
def _discover_at_once(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if attempt.declaration.skill is not DISCOVER or attempt.target is None:
        return attempt
    return attempt.changed(automatic=_camouflaged(scene.table[attempt.target].as_enemies_know_it))


@VISOR_L3.on(SURPRISED)
def _see_it_coming(bearer: Trooper, ambush: Ambush, surprised: bool) -> bool:
    scene, attacker = ambush.scene, ambush.attacker
    aware = not ambush.skill.needs_sight or scene.sees(bearer, attacker)
    return surprised and not (aware and _camouflaged(attacker))


def _camouflaged(trooper: Trooper) -> bool:
    return any(level.name in trooper.rules for level in MARKER_LEVELS)
