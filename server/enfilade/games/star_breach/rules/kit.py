"""The Legion's kit, which other warbands list too."""

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import boosting, consumable, has_charge
from enfilade.games.star_breach.rules.relics import define_flight, define_plating
from enfilade.games.star_breach.sequence.acts import MAY_ACT
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.sequence.wounds import BEFORE_DAMAGE, Damage, Hit
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Soldier

define_flight("Jetpack")
changing(RULES.define("Service Medal", "+1 initiative."), initiative=1)
define_plating("Battle Forged Armor")

consumable(
    RULES.define("Artifact of Old Earth", "Once, before an order: +1 initiative for the turn."),
    PREPARATIONS,
    boosting(changing(RULES.define("Emboldened", "+1 initiative."), initiative=1)),
)

ON_STEROIDS = changing(RULES.define("On Steroids", "+1 movement, and a special action."), move=1)
ON_STEROIDS.on(MAY_ACT)(lambda bearer, table, may: True)
consumable(
    RULES.define(
        "Steroid Pack", "Once, before an order: +1 movement, and a special action this turn."
    ),
    PREPARATIONS,
    boosting(ON_STEROIDS),
)

KEVLAR = RULES.define("Kevlar Under Armor", "Once: +2 armour against one hit.")
offering(KEVLAR)


@KEVLAR.on(BEFORE_DAMAGE)
def _kevlar(bearer: Soldier, hit: Hit, damage: Damage) -> Step[Damage]:
    padded = damage.against(2)
    if not has_charge(bearer, KEVLAR) or padded.wounds >= min(damage.wounds, bearer.health):
        return damage
    hint = f"Lose {padded.wounds} health instead of {damage.wounds}."
    use = plain_option(f"Use {KEVLAR.name}", "defend", padded, hint=hint)
    offers = [Offer(bearer.seat, f"{bearer.name} is hit: {damage}", [use], bearer.id)]
    if not (yield from offer(hit.match, KEVLAR.name, offers)):
        return damage
    hit.match.emit(Used(bearer.id, KEVLAR.name))
    return padded


changing(RULES.define("Armored Bracing", "+1 movement and +1 armour."), move=1, armour=1)
