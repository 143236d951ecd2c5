"""A hit, and the rolls that it forces. Pure, so that damage and odds share it."""

from typing import Literal, NamedTuple

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

COVER_ARMOUR = Modifier(label="Partial Cover", value=3)

Protection = Literal["ARM", "BTS", "PH"]


class Hit(Frozen, frozen=True):
    """`normal` is what the target rolls on if the weapon has no Special Ammunition."""

    target: Trooper
    mode: Mode
    damage: int
    cover: bool = False
    critical: bool = False
    attacker: PieceId | None = None
    normal: Protection = "ARM"


class Save(Frozen, frozen=True):
    """One roll that a hit forces. Failing it costs `wounds` and `states`, or all if `lethal`.

    A `bypassed` one fails unrolled. One that `repeats` goes on until it passes, or kills.
    On PH it is a Normal Roll, from which `damage` is taken. No Critical bypasses an `extra` one.
    `turns` is how long its states last, if not as usual.
    """

    armour: Modifier
    damage: int
    cover: bool = False
    bypassed: bool = False
    lethal: bool = False
    wounds: int = 1
    states: tuple[str, ...] = ()
    repeats: bool = False
    on: Protection = "ARM"
    extra: bool = False
    turns: int | None = None

    @property
    def terms(self) -> tuple[Modifier, ...]:
        if self.on == "PH":
            return self.armour, Modifier(label="Ammunition", value=-self.damage)
        return (self.armour, COVER_ARMOUR) if self.cover else (self.armour,)

    @property
    def passing(self) -> range:
        """The faces that pass."""
        total = sum(term.value for term in self.terms)
        if self.on == "PH":
            return range(1, min(total, D20) + 1)
        return range(max(1, self.damage + 1 - total), D20 + 1)


class Toughness(NamedTuple):
    """The wounds that leave a trooper Unconscious, and how many more it takes to kill it."""

    standing: int
    lying: int = 1


TOUGHNESS: Adjust[Profile, Trooper, Toughness] = Adjust()
"""It is asked of the profile, whose rules are not switched off by falling Unconscious."""

RESISTS: Adjust[Trooper, None, Hit] = Adjust()
"""A hit as its victim's rules have it, before its ammunition has any say."""

SAVES: Adjust[Mode, Hit, tuple[Save, ...]] = Adjust()
"""The rolls that one hit forces, as its ammunition and Traits would have them.

A weapon with no Special Ammunition starts from one ARM Roll, and any other from none. A Critical
bypasses the first.
"""

TARGET_SAVES: Adjust[Trooper, Hit, tuple[Save, ...]] = Adjust()
"""The same rolls, as the victim's rules then have them."""


def hit_by(table: Table, attempt: Attempt, victim: PieceId, *, critical: bool = False) -> Hit:
    """Only the main target suffers a Critical, and no cover helps against a template."""
    assert attempt.mode is not None
    attacker, main = table[attempt.roller], victim == attempt.target
    damage = attacker.profile.damage_with(attempt.mode)
    cover = attempt.cover and main and attempt.blast is None
    hit = Hit(table[victim], attempt.mode, damage, cover, critical and main, attacker.id)
    return RESISTS([hit.target], None, hit)


def save_on(protection: Protection, hit: Hit) -> Save:
    profile = hit.target.profile
    value = {"ARM": profile.arm, "BTS": profile.bts, "PH": profile.ph}[protection]
    return Save(Modifier(label=protection, value=value), hit.damage, hit.cover, on=protection)


def saves_against(hit: Hit) -> tuple[Save, ...]:
    saves = SAVES([hit.mode], hit, () if hit.mode.ammunition else (save_on(hit.normal, hit),))
    if hit.critical and saves and not saves[0].extra:
        saves = (saves[0].changed(bypassed=True), *saves[1:])
    return TARGET_SAVES([hit.target], hit, saves)


def wounds_to_fell(victim: Trooper) -> int:
    """0 for one that is Unconscious already."""
    return max(0, _toughness(victim).standing - victim.wounds_lost)


def wounds_to_kill(table: Table, victim: Trooper) -> int:
    """Deployables, and everyone in the Introductory Game, are never Unconscious."""
    lingers = table.scenario.full_rules and victim.role == "trooper"
    standing, lying = _toughness(victim)
    return standing - victim.wounds_lost + lying * lingers


def _toughness(trooper: Trooper) -> Toughness:
    return TOUGHNESS([trooper.profile], trooper, Toughness(trooper.profile.w))
