"""The Hive Cult."""

from dataclasses import replace

from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.games.star_breach.mustering import OUTFITTED, Charter, Enlisting
from enfilade.games.star_breach.profiles import Profile, Stats
from enfilade.games.star_breach.psychic.casting import shifting_power
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.consumables import (
    boosting,
    consumable,
    gambling,
    offer_charge,
    priming,
)
from enfilade.games.star_breach.rules.rerolls import rerolling_in_its_order
from enfilade.games.star_breach.sequence.bags import BEFORE_DRAW, pull_own_die
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.offers import offering
from enfilade.games.star_breach.sequence.orders import give_order
from enfilade.games.star_breach.sequence.wounds import DAMAGE_DEALT, ON_HIT, Hit, heal
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Soldier, Warband

GENE_SPLICING = RULES.define(
    "Gene Splicing", "On the roster, a soldier may trade health for movement and initiative."
)


@GENE_SPLICING.on(OUTFITTED)
def _splice(bearer: Charter, enlisting: Enlisting, profile: Profile) -> Profile:
    base, entry, recruit = profile.stats, enlisting.entry, enlisting.recruit
    move = _raised("movement", base.move, recruit.m, entry.most_m)
    initiative = _raised("initiative", base.initiative, recruit.i, entry.most_i)
    price = move - base.move + initiative - base.initiative
    return replace(
        profile, stats=Stats(move, initiative, base.armour), health=profile.health - price
    )


def _raised(stat: str, base: int, wanted: int | None, most: int | None) -> int:
    if wanted is None:
        return base
    if not base <= wanted <= (most or base):
        raise Refusal(f"Its {stat} must be from {base} to {most or base}, not {wanted}.")
    return wanted


@RULES.define("Unification", "A kill in close combat restores all its health.").on(ON_HIT)
def _unify(bearer: Soldier, hit: Hit) -> None:
    table = hit.match.table
    if hit.kind == "combat" and table[bearer.id].alive and not table[hit.target.id].alive:
        heal(hit.match, bearer.id, bearer.profile.health)


shifting_power(RULES.define("Marker Staff", "Its bearer’s abilities are 1 power level easier."), -1)

TOXIC = RULES.define("Toxic", "+3 damage.")
TOXIC.on(DAMAGE_DEALT)(lambda bearer, impact, damage: damage.plus(3))
priming(RULES.define("Hive Toxin", "Once: +3 damage for the hits of one ranged attack."), TOXIC)

rerolling_in_its_order(
    RULES.define("Marker Fragment", "Once, in its own order: may reroll its 2D6.")
)


UNITY_SCRIPT = RULES.define(
    "Ancient Unity Script", "Once, in place of a draw: takes its own die from the bag, and acts."
)


@offering(UNITY_SCRIPT).on(BEFORE_DRAW)
def _seize_the_moment(bearer: Warband, match: Battle) -> Step[None]:
    table, seat = match.table, bearer.seat
    if table.hand or table.arriving or not table.dice_in_bag(seat):
        return
    for alpha in table.roster(seat):
        label = f"{alpha.name} may take the next order"
        if (
            alpha.place
            and alpha.unspent
            and (yield from offer_charge(match, UNITY_SCRIPT, alpha.id, label))
        ):
            pull_own_die(match, seat)
            yield from give_order(match, [match.table[alpha.id]], open_handed=True)
            return


SERUM = RULES.define(
    "Stem-Cell Serum",
    "Once, on going Down by choice: all health back on a 3 or more, or else 2 health lost.",
)


consumable(SERUM, WHILE_DOWN, gambling(SERUM, stake=2))
consumable(
    RULES.define(
        "Illicit Steroid Pack (Hive Cult)",
        "Once, on going Down by choice: +1 movement and +1 initiative for the turn.",
    ),
    WHILE_DOWN,
    boosting(
        changing(RULES.define("Twitching", "+1 movement and initiative."), move=1, initiative=1)
    ),
)
