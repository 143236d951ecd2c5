"""The Terror Legion."""

from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.bodies import MALFUNCTIONS, WALKING_WOUNDED, shrugging_off
from enfilade.games.star_breach.rules.consumables import (
    Dose,
    boosting,
    combined,
    consumable,
    hangover,
)
from enfilade.games.star_breach.rules.relics import define_censer, define_salve
from enfilade.games.star_breach.sequence.acts import MAY_ACT
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.sequence.outlook import FORESEEN, Plights, Wounding
from enfilade.games.star_breach.sequence.turns import TURN_ENDED
from enfilade.games.star_breach.sequence.wounds import ON_WOUND, Hit, heal, wound
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Soldier, Warband

UNNATURAL_ARMOR = RULES.define(
    "Unnatural Armor", "On falling to 3 health or less, gains +1 armour for good."
)
HARDENED = changing(RULES.define("Hardened", "+1 armour."), armour=1)


@UNNATURAL_ARMOR.on(ON_WOUND)
def _harden(bearer: Soldier, hit: Hit) -> None:
    if 0 < bearer.health <= 3 and HARDENED.name not in bearer.rules:
        told = Did(bearer.id, "hardens: +1 armour.", "good")
        hit.match.emit(Affected(bearer.id, Effect(HARDENED.name)), told)


@UNNATURAL_ARMOR.on(FORESEEN)
def _foresee_hardening(bearer: Soldier, wounding: Wounding, plights: Plights) -> Plights:
    return [
        (plight.changed(gained=(HARDENED.name,)) if plight.health <= 3 else plight, chance)
        for plight, chance in plights
    ]


NUMB = RULES.define("Numb", "Is never walking wounded, and never malfunctions.")
shrugging_off(NUMB, WALKING_WOUNDED, *(rule for _, rule in MALFUNCTIONS))

DAMNED = changing(
    RULES.define("Damned", "+1 initiative; regains 3 health as the turn ends."), initiative=1
)


def _bargain(match: Battle, piece: PieceId) -> Step[None]:
    match.emit(Affected(piece, Effect(DAMNED.name, match.table.turn_end)))
    yield from wound(Hit(match, match.table[piece], "relic"), 3, "the amulet’s price")


consumable(
    RULES.define(
        "Amulet of the Damned",
        "Once, before an order: gives up 3 health for +1 initiative, until the turn ends.",
    ),
    PREPARATIONS,
    Dose(_bargain, lambda soldier: soldier.health > 3 and DAMNED.name not in soldier.rules),
)


@DAMNED.on(TURN_ENDED)
def _repay(bearer: Warband, match: Battle) -> None:
    for soldier in match.table.roster(bearer.seat):
        if DAMNED.name in soldier.rules:
            heal(match, soldier.id, 3)


define_censer("Pestilence Censor")
define_salve("Tainted Opiate Pack", 2)

RAGING = RULES.define("Raging", "+2 movement, +1 initiative, and a special action.")
changing(RAGING, move=2, initiative=1).on(MAY_ACT)(lambda bearer, table, may: True)
CRASHING = RULES.define("Crashing", "In the turn after its rage, its order must be Down.")


consumable(
    RULES.define(
        "Corrupted Steroid Pack",
        "Once, before an order: +2 movement, +1 initiative and a special action this turn. Next "
        "turn it must go Down.",
    ),
    PREPARATIONS,
    Dose(
        combined(boosting(RAGING), hangover(CRASHING, "worn out by its steroids")).give,
        lambda soldier: CRASHING.name not in soldier.rules,
    ),
)
