"""The U'rak Warlords."""

from enfilade.engine.match import Step
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import boosting, combined, consumable, healing
from enfilade.games.star_breach.rules.relics import define_plating
from enfilade.games.star_breach.sequence.acts import confirm
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shooting import AFTER_ATTACK, Firing
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Order, Soldier

ARMED_TO_THE_TEETH = RULES.define(
    "Armed to the Teeth",
    "With a base initiative of 3 or more, may follow any ranged attack with one more, as if on a "
    "Fire order.",
)


@offering(ARMED_TO_THE_TEETH).on(AFTER_ATTACK)
def _keep_shooting(bearer: Soldier, firing: Firing) -> Step[None]:
    match, attack = firing
    if attack.bonus or bearer.profile.stats.initiative < 3:
        return
    aiming = Aiming(match.table, match.table[bearer.id], Order.FIRE, bonus=True)
    offers = [
        Offer(
            bearer.seat, f"{bearer.name} may shoot again", list(attack_options(aiming)), bearer.id
        )
    ]
    for act in (yield from offer(match, ARMED_TO_THE_TEETH.name, offers, reaction=False)):
        if confirmed := (yield from confirm(match, act)):
            yield from confirmed.perform(match) or ()


modifying(RULES.define("Brawlers", "+2 to close combat rolls."), 2, COMBAT_TERMS)

define_plating("Extra Metal Plating")
changing(
    RULES.define("War Paint", "+1 movement and +1 initiative, but −2 armour."),
    move=1,
    initiative=1,
    armour=-2,
)
consumable(
    RULES.define(
        "'Shrooms", "Once, on going Down by choice: 2 health back, and +2 initiative for the turn."
    ),
    WHILE_DOWN,
    combined(
        healing(2), boosting(changing(RULES.define("Tripping", "+2 initiative."), initiative=2))
    ),
)
