"""The Hacking Devices, and the programs that each runs."""

from enfilade.engine.hooks import Rule
from enfilade.games.infinity.hacking import airspace, defence, offence, supportware, toolbox
from enfilade.games.infinity.hacking.possession import EXORCISM
from enfilade.games.infinity.hacking.programs import HACKER, Program
from enfilade.games.infinity.hacking.protection import SHIELDS
from enfilade.games.infinity.hacking.white_noise import WHITE_NOISE
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.trooper import Trooper

CLAW_1 = (offence.BLACKOUT, offence.GOTCHA, offence.OVERLORD, offence.SPOTLIGHT)
CLAW_2 = (*CLAW_1, offence.EXPEL, offence.OBLIVION)
CLAW_3 = (*CLAW_2, offence.BASILISK, offence.CARBONITE, offence.TOTAL_CONTROL)
SWORD_1 = (offence.BRAIN_BLAST,)
SHIELD_1 = (EXORCISM, airspace.HACK_TRANSPORT_AIRCRAFT, defence.U_TURN)
SHIELD_2 = (*SHIELD_1, defence.BREAKWATER)
SHIELD_3 = (*SHIELD_2, defence.COUNTERSTRIKE, defence.ZERO_PAIN)
GADGET_1 = (airspace.CONTROLLED_JUMP, supportware.FAIRY_DUST, toolbox.LOCKPICKER)
GADGET_2 = (*GADGET_1, supportware.ASSISTED_FIRE, supportware.ENHANCED_REACTION)

_STANDARD = (*CLAW_1, *SWORD_1, *SHIELD_1, *GADGET_2)
_UPGRADES = (toolbox.CYBERMASK, offence.SUCKER_PUNCH, WHITE_NOISE)


def _device(name: str, suite: str, *programs: Program) -> Rule:
    grants = (HACKER, COMMS_EQUIPMENT, *(program.rule for program in programs))
    return RULES.equipment(name, f"Runs {suite}.", grants=grants)


_device("Hacking Device", "CLAW-1, SWORD-1, SHIELD-1 and GADGET-2", *_STANDARD)
_device(
    "EI Hacking Device",
    "a Hacking Device's programs, and Sucker Punch",
    *_STANDARD,
    offence.SUCKER_PUNCH,
)
_device(
    "Hacking Device Plus",
    "CLAW-2, SWORD-1, SHIELD-2, GADGET-2 and three Upgrades",
    *(*CLAW_2, *SWORD_1, *SHIELD_2, *GADGET_2, *_UPGRADES),
)
_device("Assault Hacking Device", "CLAW-3", *CLAW_3)
_device("EI Assault Hacking Device", "CLAW-3 and Stop!", *CLAW_3, offence.STOP)
DEFENSIVE_DEVICE = _device(
    "Defensive Hacking Device", "SHIELD-3 and GADGET-1, behind a Firewall", *SHIELD_3, *GADGET_1
)


@DEFENSIVE_DEVICE.on(SHIELDS)
def _shield_its_user(bearer: Trooper, target: Trooper, shielded: bool) -> bool:
    return shielded or target.id == bearer.id
