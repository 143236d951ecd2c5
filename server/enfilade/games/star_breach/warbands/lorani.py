"""The L'Orani Empire."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.games.star_breach.psychic.casting import cast_option
from enfilade.games.star_breach.psychic.defences import PSYCHIC, Defence, aiding
from enfilade.games.star_breach.psychic.retry import keeping_precedents
from enfilade.games.star_breach.psychic.schools import SCHOOL_OF, SCHOOLS
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.bodies import define_regeneration
from enfilade.games.star_breach.rules.consumables import spend_once
from enfilade.games.star_breach.rules.relics import define_flight, define_plating, define_vitality
from enfilade.games.star_breach.sequence.acts import INSTEAD_OF_A_SHOT, Act, Proposal
from enfilade.games.star_breach.sequence.ambush import CAN_BE_AMBUSHED
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.movement import PACE, Moving, Pace
from enfilade.games.star_breach.sequence.offers import offering
from enfilade.games.star_breach.sequence.rolls import chance, modifying
from enfilade.games.star_breach.sequence.shots import SHOT_AT, Shot
from enfilade.games.star_breach.sequence.wounds import (
    AVERTED,
    BEFORE_DAMAGE,
    DAMAGE_TAKEN,
    Damage,
    Hit,
    Impact,
)
from enfilade.games.star_breach.table import Order, Soldier
from enfilade_protocol.base import Modifier

define_regeneration("Ancient Spring")

STARFIRE_DANCE = RULES.define(
    "Starfire Dance",
    "Its Assault ignores difficult ground and high ground, cannot be ambushed, and is answered at "
    "a further −1.",
)


@STARFIRE_DANCE.on(PACE)
def _dance(bearer: Soldier, moving: Moving, pace: Pace) -> Pace:
    if moving.order is not Order.ASSAULT:
        return pace
    return pace.changed(barred_areas=frozenset(), assaults_high_ground=True)


@STARFIRE_DANCE.on(CAN_BE_AMBUSHED)
def _too_quick(bearer: Soldier, moving: Moving, can: bool) -> bool:
    return can and moving.order is not Order.ASSAULT


@STARFIRE_DANCE.on(SHOT_AT)
def _dazzle(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    answered = shot.response and shot.table.opposed(bearer.seat, shot.shooter.seat)
    return (*terms, Modifier(label=STARFIRE_DANCE.name, value=-1)) if answered else terms


define_flight("Jet-Wings")
define_vitality("Emerald Sunstone", 3)
define_plating("Meteorite Helm")
aiding(RULES.define("Sapphire Sunstone", "+1 to Block rolls."), Defence.BLOCK)

METEORITE_GAUNTLET = RULES.define(
    "Meteorite Gauntlet", "+1 to rolls, and +1 armour, in close combat."
)
modifying(METEORITE_GAUNTLET, 1, COMBAT_TERMS)


@METEORITE_GAUNTLET.on(DAMAGE_TAKEN)
def _parry(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    return damage.against(1) if impact.kind == "combat" else damage


OPAL_SUNSTONE = offering(
    RULES.define(
        "Opal Sunstone", "Once, when shot at 3 health or less: on a 5 or more the shot misses."
    )
)


@OPAL_SUNSTONE.on(BEFORE_DAMAGE)
def _gleam(bearer: Soldier, hit: Hit, damage: Damage) -> Step[Damage]:
    saved = (
        hit.kind == "shot"
        and bearer.health <= 3
        and damage.wounds
        and (yield from spend_once(hit.match, bearer, OPAL_SUNSTONE, reaction=True))
        and (yield from chance(hit.match, bearer, OPAL_SUNSTONE.name, 5))
    )
    return AVERTED if saved else damage


DATA_SCRIPT = RULES.define(
    "Ancient Data-Script", "A psychic may also cast from every school on an enemy’s roster."
)
keeping_precedents(DATA_SCRIPT)


@DATA_SCRIPT.on(INSTEAD_OF_A_SHOT)
def _borrow(bearer: Soldier, proposal: Proposal) -> Iterator[Option[Act]]:
    table = proposal.table
    enemies = (each for each in table.soldiers if table.opposed(bearer.seat, each.seat))
    schools = dict.fromkeys(SCHOOL_OF[name] for each in enemies for name in each.profile.abilities)
    for school in schools if PSYCHIC.name in bearer.rules else ():
        for name in SCHOOLS[school]:
            if name not in bearer.rules:
                yield cast_option(proposal, bearer.id, name)
