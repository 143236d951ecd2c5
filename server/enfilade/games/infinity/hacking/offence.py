"""The CLAW and SWORD programs, and the Upgrades that attack."""

from enfilade.engine.match import Match
from enfilade.games.infinity.hacking.attacks import AttackProgram
from enfilade.games.infinity.hacking.possession import POSSESSED, possess
from enfilade.games.infinity.hacking.programs import is_hacker
from enfilade.games.infinity.hacking.protection import is_hackable
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.states import inflict
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.forward_observer import TARGETED
from enfilade.games.infinity.special.incapacity import DISABLED, IMMOBILIZED_1
from enfilade.games.infinity.special.isolated import ISOLATED
from enfilade.games.infinity.special.manned import EXPELLED, VACANT, dismount, has_pilot_aboard
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


def _is_wired(trooper: Trooper) -> bool:
    return is_hackable(trooper) or is_hacker(trooper)


def _is_tag(trooper: Trooper) -> bool:
    """A Manned one must have its Pilot inside."""
    manned_if_need_be = VACANT.name not in trooper.states
    return trooper.profile.type == "TAG" and is_hackable(trooper) and manned_if_need_be


def _has_its_own_pilot(trooper: Trooper) -> bool:
    return _is_tag(trooper) and has_pilot_aboard(trooper) and POSSESSED.name not in trooper.states


def _expel(match: Match[Table], blow: Blow) -> None:
    machine = match.table[blow.hit.target.id]
    if _has_its_own_pilot(machine) and (pilot := dismount(match, machine.id)):
        inflict(match, pilot.id, EXPELLED.name)


def _mark(match: Match[Table], blow: Blow) -> None:
    inflict(match, blow.hit.target.id, TARGETED.name)


BLACKOUT = AttackProgram(
    "Blackout",
    "Burst 1, Damage 15. A target with Comms Equipment is Disabled.",
    preys_on=lambda target: COMMS_EQUIPMENT.name in target.rules,
    damage=15,
    state=DISABLED.name,
)
GOTCHA = AttackProgram(
    "Gotcha!",
    "Burst 2, Damage 13. A Hackable target or a Hacker is Immobilized-1 for two turns.",
    burst=2,
    preys_on=_is_wired,
    damage=13,
    state=IMMOBILIZED_1.name,
    turns=2,
)
OVERLORD = AttackProgram(
    "Overlord",
    "Burst 1, Damage 14, Breaker. A TAG is Possessed.",
    preys_on=_is_tag,
    damage=14,
    ammunition=("Breaker",),
    state=POSSESSED.name,
    effect=possess,
)
SPOTLIGHT = AttackProgram(
    "Spotlight",
    "WIP−3, and never an ARO. Any enemy is Targeted, with no BTS Roll.",
    mod=-3,
    preys_on=lambda target: True,
    effect=_mark,
    aro=False,
)
EXPEL = AttackProgram(
    "Expel",
    "Burst 1, Damage 13. A Manned TAG puts its Pilot out.",
    preys_on=_has_its_own_pilot,
    damage=13,
    effect=_expel,
)
OBLIVION = AttackProgram(
    "Oblivion",
    "Burst 1, Damage 16. A Hackable target or a Hacker is Isolated.",
    preys_on=_is_wired,
    damage=16,
    state=ISOLATED.name,
)
BASILISK = AttackProgram(
    "Basilisk",
    "Burst 3, Damage 13. A Hackable target or a Hacker is Immobilized-1 for two turns.",
    burst=3,
    preys_on=_is_wired,
    damage=13,
    state=IMMOBILIZED_1.name,
    turns=2,
)
CARBONITE = AttackProgram(
    "Carbonite",
    "WIP+3, Burst 2, Damage 13, DT. A Hackable target or a Hacker is Immobilized-1 for this turn.",
    mod=3,
    burst=2,
    preys_on=_is_wired,
    damage=13,
    ammunition=("DT",),
    state=IMMOBILIZED_1.name,
    turns=1,
)
TOTAL_CONTROL = AttackProgram(
    "Total Control",
    "Burst 1, Damage 16, DT. A TAG is Possessed.",
    preys_on=_is_tag,
    damage=16,
    ammunition=("DT",),
    state=POSSESSED.name,
    effect=possess,
)
BRAIN_BLAST = AttackProgram(
    "Brain Blast",
    "Burst 2, Damage 14. A Hacker is wounded.",
    burst=2,
    preys_on=is_hacker,
    damage=14,
    wounds=1,
)
STOP = AttackProgram(
    "Stop!",
    "Burst 2, Damage 16, Breaker. A Hackable target or a Hacker is Immobilized-1 for two turns.",
    burst=2,
    preys_on=_is_wired,
    damage=16,
    ammunition=("Breaker",),
    state=IMMOBILIZED_1.name,
    turns=2,
)
SUCKER_PUNCH = AttackProgram(
    "Sucker Punch",
    "Burst 1, Damage 16, DT, and -3 to whoever opposes it. A Hacker is wounded.",
    opposing_mod=-3,
    preys_on=is_hacker,
    damage=16,
    ammunition=("DT",),
    wounds=1,
)
