"""The Path."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.mustering import LINEUP_FAULTS, Charter, Lineup
from enfilade.games.star_breach.psychic.casting import CAST_FAILED, shifting_power
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.consumables import has_charge, spend_once
from enfilade.games.star_breach.rules.kinship import alphas_among
from enfilade.games.star_breach.rules.rerolls import offer_reroll
from enfilade.games.star_breach.sequence.acts import MAY_ACT, MOST_ACTORS, Act, Proposal
from enfilade.games.star_breach.sequence.bags import BEFORE_DRAW, draw_several
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.orders import OTHER_WAYS
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, Faces, Roll
from enfilade.games.star_breach.sequence.shots import DODGE_TERMS, DOWN, Shot
from enfilade.games.star_breach.sequence.wounds import heal
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Order, Soldier, Warband

LIGHT_OF_THE_PATH = offering(
    RULES.define(
        "Light of the Path",
        "Once a turn, while the Alpha lives: draws three order dice, and chooses their order.",
    )
)


@LIGHT_OF_THE_PATH.on(BEFORE_DRAW)
def _foresee(bearer: Warband, match: Battle) -> Step[None]:
    table, seat = match.table, bearer.seat
    led = any(not each.has_fallen for each in alphas_among(table.roster(seat)))
    spent = bearer.times_used(LIGHT_OF_THE_PATH.name, table.turn_start)
    mixed = sum(table.dice_in_bag(each) > 0 for each in match.seats) > 1
    if led and mixed and not (spent or table.hand or table.arriving):
        draw = plain_option("Draw three", "support", True, hint=LIGHT_OF_THE_PATH.summary)
        offers = [Offer(seat, "A die is about to be drawn", [draw])]
        if (yield from offer(match, LIGHT_OF_THE_PATH.name, offers)):
            match.emit(Used(seat, LIGHT_OF_THE_PATH.name))
            yield from draw_several(match, seat, 3)


ART_OF_WAR = RULES.define("The Art of War", "Any four soldiers take special actions.")
ART_OF_WAR.on(MAY_ACT)(lambda bearer, table, may: True)
ART_OF_WAR.on(MOST_ACTORS)(lambda bearer, table, most: 4)

SELECTOR = RULES.define(
    "Peacetime/Wartime Selector",
    "The Alpha chooses Peacetime or Wartime, and no soldier may be of the other time.",
)
TIMES = {
    "Peace": changing(RULES.define("Peacetime", "+1 initiative."), initiative=1),
    "War": changing(RULES.define("Wartime", "+2 armour."), armour=2),
}


@SELECTOR.on(LINEUP_FAULTS)
def _one_time(bearer: Charter, lineup: Lineup) -> Iterator[str]:
    tags = {entry.name: entry.tag for entry in lineup.warband.soldiers}
    chosen = [trait for profile in lineup.profiles for trait in profile.traits]
    for kind in dict.fromkeys(profile.kind for profile in lineup.profiles):
        if (tag := tags[kind]) and TIMES[tag].name not in chosen:
            yield f"A {kind} serves only under an Alpha whose variant is {TIMES[tag].name}."


ANCIENT_FAMILIAR = offering(
    RULES.define(
        "Ancient Familiar",
        'It and friends within 3", but for specialists, may reroll each of their rolls once.',
    )
)


@ANCIENT_FAMILIAR.on(AFTER_ROLL)
def _counsel(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    """If the familiars of two allies are near, only the first is heard."""
    table, soldier = roll.match.table, roll.match.table[roll.soldier.id]
    if table.opposed(bearer.seat, soldier.seat) or soldier.profile.role == "specialist":
        return faces
    friends = (each for each in table.standing if not table.opposed(bearer.seat, each.seat))
    hosts = near(soldier, (each for each in friends if ANCIENT_FAMILIAR.name in each.rules), 3)
    if hosts and hosts[0].seat == bearer.seat:
        return (yield from offer_reroll(ANCIENT_FAMILIAR, soldier.seat, roll, faces))
    return faces


shifting_power(RULES.define("Amulet of The Path", "Its abilities’ power levels are 1 lower."), -1)

STONE_OF_ALIGNMENT = offering(RULES.define("Stone of Alignment", "Once: rerolls a failed cast."))


@STONE_OF_ALIGNMENT.on(CAST_FAILED)
def _realign(bearer: Soldier, roll: Roll, result: int) -> Step[int]:
    if result < (roll.enough or 0) and (
        yield from spend_once(roll.match, bearer, STONE_OF_ALIGNMENT)
    ):
        return roll.result(roll.throw())
    return result


TWIG_OF_HEALING = RULES.define(
    "Twig of Healing", 'Once, as its Mend: everyone within 6", friend or foe, regains 4 health.'
)


@TWIG_OF_HEALING.on(OTHER_WAYS)
def _offer_twig(bearer: Soldier, proposal: Proposal) -> Iterator[Option[Act]]:
    table, order = proposal
    usable = order is Order.MEND and has_charge(bearer, TWIG_OF_HEALING)
    if usable and any(each.hurt for each in near(bearer, (bearer, *table.friends(bearer)), 6)):
        act = Act(bearer.id, order, partial(_bloom, bearer.id))
        label = f"Mend: {TWIG_OF_HEALING.name}"
        yield plain_option(label, "support", act, piece=bearer.id, hint=TWIG_OF_HEALING.summary)


def _bloom(piece: PieceId, match: Battle) -> None:
    match.emit(Used(piece, TWIG_OF_HEALING.name))
    for soldier in near(match.table[piece], match.table.standing, 6):
        heal(match, soldier.id, 4)


@RULES.define("Concealing Cloak", "Down gives it +3 to dodge, in place of +2.").on(DODGE_TERMS)
def _conceal(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return tuple(DOWN.changed(value=3) if term == DOWN else term for term in terms)
