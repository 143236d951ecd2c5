"""The Traits that change a weapon's roll or its hits. Others are read by the Skills they allow."""

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import QUOTED_DAMAGE
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save
from enfilade.games.infinity.sequence.scene import Scene
from enfilade_protocol.base import Modifier

TECHNICAL = RULES.define("Technical Weapon", "Rolls WIP in place of BS.")
THROWING = RULES.define("Throwing Weapon", "Rolls PH in place of BS.")
NON_LETHAL = RULES.define("Non-Lethal", "Wounds nobody.")
CONTINUOUS = RULES.define("Continuous", "Each failed roll wounds, and forces another.")


@TECHNICAL.on(RESHAPE)
def _roll_wip(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    return _in_place_of_bs(attempt, "WIP", scene.table[attempt.roller].profile.wip)


@THROWING.on(RESHAPE)
def _roll_ph(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    return _in_place_of_bs(attempt, "PH", scene.table[attempt.roller].profile.ph)


@NON_LETHAL.on(SAVES)
def _spare(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    return tuple(save for save in saves if not save.wounds)


@NON_LETHAL.on(QUOTED_DAMAGE)
def _quote_none(mode: Mode, _: None, damage: int) -> int:
    return 0


@CONTINUOUS.on(SAVES)
def _repeat(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    return tuple(save.changed(repeats=True) for save in saves)


def _in_place_of_bs(attempt: Attempt, label: str, value: int) -> Attempt:
    if attempt.attribute.label != "BS":
        return attempt
    return attempt.changed(attribute=Modifier(label=label, value=value))
