"""What makes a trooper hard to hack: Firewalls, Deflectors and TinBots, and primitive gear."""

from collections.abc import Callable, Iterator

from enfilade.engine.hooks import Adjust, Bearer, Gather, Rule
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

FIREWALL_MOD = 3

HACKABLE: Adjust[Trooper, None, bool] = Adjust()
"""Whether programs that need a HI, a REM or a TAG can target a trooper."""

SHIELDS: Adjust[Trooper, Trooper, bool] = Adjust()
"""Whether a trooper has a Firewall, as each model of its side would have it."""

DEFLECTS: Gather[Trooper, None, Modifier] = Gather()
"""The MOD that a trooper's gear puts on Hacking Attacks against it. The worst one counts."""

FIREWALL = RULES.define("Firewall", "A Hacking Attack has a -3 MOD, and its target +3 BTS.")
NON_HACKABLE = RULES.skill(
    "Non-Hackable", "Programs that need a HI, a REM or a TAG cannot target it."
)


def is_hackable(trooper: Trooper) -> bool:
    profile = trooper.profile
    return HACKABLE([trooper], None, profile.hackable or profile.type in ("HI", "REM", "TAG"))


def has_firewall(table: Table, trooper: Trooper) -> bool:
    return SHIELDS(table.force(trooper.seat), trooper, False)


def behind_firewall(mode: Mode) -> Mode:
    """The Firewall is a Trait of the attack, so it counts once however many there are."""
    return mode.changed(traits=(*mode.traits, FIREWALL.name))


def deflection(trooper: Trooper) -> list[Modifier]:
    return sorted(DEFLECTS([trooper], None), key=lambda mod: mod.value)[:1]


@NON_HACKABLE.on(HACKABLE)
def _too_primitive(bearer: Trooper, _: None, hackable: bool) -> bool:
    return False


@FIREWALL.on(RESHAPE)
def _hinder(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    hindrance = Modifier(label=FIREWALL.name, value=-FIREWALL_MOD)
    return attempt.changed(modifiers=(*attempt.modifiers, hindrance))


@FIREWALL.on(SAVES)
def _harden(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    """Breaker ammunition halves the BTS, and not the MOD."""

    def hardened(bts: Modifier) -> Modifier:
        return Modifier(label=f"{bts.label} + {FIREWALL.name}", value=bts.value + FIREWALL_MOD)

    return tuple(save.changed(armour=hardened(save.armour)) for save in saves)


def _deflector(name: str, mod: int, works: Callable[[Trooper], bool] = lambda _: True) -> Rule:
    summary = f"Hacking Attacks against it take a {mod} MOD."
    rule = RULES.equipment(name, summary, grants=(COMMS_EQUIPMENT,))

    @rule.on(DEFLECTS)
    def _deflect(bearer: Trooper, _: None) -> Iterator[Modifier]:
        if works(bearer):
            yield Modifier(label=name, value=mod)

    return rule


_deflector("Deflector L1", -3)
_deflector("Deflector L2", -6)
_deflector("TinBot A", -3, lambda bearer: bearer.survives)
_deflector("TinBot B", -6, lambda bearer: bearer.survives)
