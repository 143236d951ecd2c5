"""The Inquisition."""

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected, Used
from enfilade.games.star_breach.psychic.defences import DEFENCES, TITLE, Defence
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.consumables import Dose, consumable, has_charge, offer_charge
from enfilade.games.star_breach.rules.relics import define_salve
from enfilade.games.star_breach.rules.rerolls import offer_reroll, rerolling_in_its_order
from enfilade.games.star_breach.sequence.chances import total
from enfilade.games.star_breach.sequence.combat import ROUND_LOST, Engagement, parting_option
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.movement import go
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, BEFORE_ROLL, Faces, Roll, chance
from enfilade.games.star_breach.sequence.wounds import AVERTED, BEFORE_DAMAGE, Damage, Hit
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Soldier, Warband

PSYCHIC_RESISTANCE = RULES.define(
    "Psychic Resistance", "Anyone may attempt a Psychic Block, and nobody a Counter."
)
offering(PSYCHIC_RESISTANCE, TITLE)
PSYCHIC_RESISTANCE.on(DEFENCES)(lambda bearer, table, defences: (Defence.BLOCK,))

DIVINE_SHIELDING = offering(
    RULES.define(
        "Divine Shielding", "Once a phase, having seen the attack: dodge with the best two of 3D6."
    )
)


@DIVINE_SHIELDING.on(BEFORE_ROLL)
def _shield(bearer: Warband, match: Battle, roll: Roll) -> Step[Roll]:
    spent = bearer.times_used(DIVINE_SHIELDING.name, match.table.time)
    if roll.kind != "dodge" or roll.soldier.seat != bearer.seat or spent:
        return roll
    needed = (roll.enough or 0) - total(roll.terms)
    if needed <= roll.dice:
        return roll
    pray = plain_option("Roll three dice", "defend", True, hint=DIVINE_SHIELDING.summary)
    label = f"{roll.soldier.name} needs {needed} on the dice to dodge"
    offers = [Offer(bearer.seat, label, [pray], roll.soldier.id)]
    if not (yield from offer(match, DIVINE_SHIELDING.name, offers)):
        return roll
    match.emit(Used(bearer.seat, DIVINE_SHIELDING.name))
    return roll.changed(spare=roll.spare + 1)


changing(RULES.define("Blessed Helm", "+1 movement and +1 armour."), move=1, armour=1)
define_salve("Script of Life", 3)

EXALTED = changing(RULES.define("Exalted", "+1 initiative."), initiative=1)


def _raise_banner(match: Battle, piece: PieceId) -> None:
    table, bearer = match.table, match.table[piece]
    for soldier in (bearer, *near(bearer, table.friends(bearer), 6)):
        match.emit(Affected(soldier.id, Effect(EXALTED.name, table.turn_end)))


consumable(
    RULES.define(
        "Banner of Light",
        'Once, on going Down by choice: +1 initiative this turn for it and friends within 6".',
    ),
    WHILE_DOWN,
    Dose(_raise_banner, lambda soldier: True),
)

CHAIN_OF_HOPE = offering(
    RULES.define(
        "Chain of Hope", "Once, when a shot would wound it: on 5 or more, the shot misses."
    )
)


@CHAIN_OF_HOPE.on(BEFORE_DAMAGE)
def _hope(bearer: Soldier, hit: Hit, damage: Damage) -> Step[Damage]:
    if hit.kind != "shot" or not damage.wounds:
        return damage
    label = f"{bearer.name} is hit: {damage}"
    if not (yield from offer_charge(hit.match, CHAIN_OF_HOPE, bearer.id, label)):
        return damage
    return AVERTED if (yield from chance(hit.match, bearer, CHAIN_OF_HOPE.name, 5)) else damage


rerolling_in_its_order(
    RULES.define("Script of Vengeance", "Once, in its own order: rerolls 2D6 that it has rolled.")
)


JUDGEMENT = offering(RULES.define("Script of Judgement", "Once: an enemy must reroll its 2D6."))


@JUDGEMENT.on(AFTER_ROLL)
def _judge(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    table = roll.match.table
    judges = [s for s in table.standing if s.seat == bearer.seat and has_charge(s, JUDGEMENT)]
    if judges and roll.dice == 2 and table.opposed(bearer.seat, roll.soldier.seat):
        return (yield from offer_reroll(JUDGEMENT, judges[0].id, roll, faces))
    return faces


REDEMPTION = offering(
    RULES.define("Script of Redemption", 'Once, on losing a round of close combat: steps 2" out.')
)


@REDEMPTION.on(ROUND_LOST)
def _redeem(bearer: Soldier, engagement: Engagement) -> Step[None]:
    match, table = engagement.match, engagement.match.table
    if has_charge(bearer, REDEMPTION):
        step_out = parting_option(table, "Step out", bearer, bearer, table[engagement.opponent])
        offers = [Offer(bearer.seat, f"{bearer.name} has lost the round", [step_out], bearer.id)]
        for parting in (yield from offer(match, REDEMPTION.name, offers)):
            match.emit(Used(bearer.id, REDEMPTION.name))
            yield from go(match, bearer.id, parting.journey, "steps out of combat by")
