"""Scavenger: a Coup de Grâce that takes one item from its victim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Alternative, Choice
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.events.states import UsesCounted
from enfilade.games.infinity.outfitting import with_rules, with_weapon, without
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import take_posture
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.skills.coup_de_grace import CoupDeGrace
from enfilade.games.infinity.special.motorcycle import (
    DISMOUNTED,
    MOTORCYCLE,
    afoot,
    astride,
    may_take_motorcycle,
)
from enfilade.games.infinity.special.transmutation import make_room
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

SCAVENGER = RULES.skill("Scavenger", "May kill an Unconscious enemy, and take one of its items.")
SCAVENGE = Skill(
    "Scavenger",
    "entire order",
    "Kill an Unconscious enemy in base contact, and take one item in place of any earlier loot.",
    attack=True,
    while_engaged=True,
)
NON_LOOTABLE = (
    "Antipode Control Device", "AutoMediKit", "Deactivator", "Deflector", "Escape System", "TinBot",
)  # fmt: skip


@dataclass(frozen=True)
class Scavenging(CoupDeGrace):
    item: str

    def describe(self, table: Table) -> str:
        return f"{super().describe(table)}, for its {self.item}"

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        """A Disposable weapon comes with the uses that it has left."""
        super().take_effect(match, scene, outcomes)
        looter, victim = match.table[self.piece], scene.table[self.victim]
        if not looter.on_table:
            return
        profile = without(looter.profile, looter.profile.loot)
        if looter.profile.loot == MOTORCYCLE.name:
            profile = afoot(profile)
            cancel(match, looter.id, DISMOUNTED.name)
        if self.item == MOTORCYCLE.name:
            profile = astride(profile, victim.profile)
        if weapon := next((w for w in victim.profile.weapons if w.name == self.item), None):
            profile = with_weapon(profile, weapon)
            spent = victim.uses.count(self.item) // weapon.copies
            match.emit(UsesCounted(looter.id, self.item, spent))
        else:
            profile = with_rules(profile, equipment=[self.item])
        profile = profile.changed(loot=self.item)
        match.emit(Refitted(looter.id, profile, looter.wounds_lost, f"takes the {self.item}"))
        if self.item == MOTORCYCLE.name:
            take_posture(match, looter.id, prone=False)
            make_room(match, looter.id, looter.at)


@special_offer(SCAVENGER, SCAVENGE)
def _offer(scene: Scene, looter: Trooper) -> Iterator[Option[Declaration]]:
    for victim in (each for each in scene.in_contact(looter) if each.null):
        left = _items(looter.profile)
        left += [] if may_take_motorcycle(looter, victim) else [MOTORCYCLE.name]
        spoils = [
            Alternative(Scavenging(SCAVENGE, looter.id, victim.id, item), item)
            for item in _lootable(victim.profile)
            if item not in left
        ]
        if spoils:
            yield _option(f"{SCAVENGE.name}: {victim.name}", Choice("item", "Take", spoils))


def _option(name: str, item: Choice[Scavenging]) -> Option[Declaration]:
    return Option(name, name, "attack", lambda values: values[item], [item])


def _items(profile: Profile) -> list[str]:
    return [*(weapon.name for weapon in profile.weapons), *profile.equipment]


def _lootable(profile: Profile) -> list[str]:
    fixed = {mode.weapon for mode in profile.modes if "Non-Lootable" in mode.traits}
    return [i for i in _items(profile) if i not in fixed and not i.startswith(NON_LOOTABLE)]
