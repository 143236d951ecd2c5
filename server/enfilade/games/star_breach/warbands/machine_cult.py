"""The Machine Cult."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Alternative, Choice, Number
from enfilade.engine.state import PieceId, owner_of
from enfilade.games.star_breach.catalogue import Allowance, Schooling, SoldierEntry
from enfilade.games.star_breach.events.field import Departed
from enfilade.games.star_breach.events.soldiers import Did, ProfileChanged, Used
from enfilade.games.star_breach.mustering import (
    ENTITLEMENT,
    LINEUP_FAULTS,
    Charter,
    Enlisting,
    Lineup,
)
from enfilade.games.star_breach.psychic.casting import casting_surely, shifting_power
from enfilade.games.star_breach.rulebook import AURAS, RULES, Aura, Battle
from enfilade.games.star_breach.rules.consumables import (
    Dose,
    boosting,
    consumable,
    doses_for,
    sharing,
)
from enfilade.games.star_breach.rules.leadership import friends_in_reach
from enfilade.games.star_breach.rules.relics import define_flight
from enfilade.games.star_breach.rules.rerolls import offer_reroll
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, ORDER_WATCHED, Deed, Proposal
from enfilade.games.star_breach.sequence.charges import CAN_BE_CHARGED
from enfilade.games.star_breach.sequence.displacement import MAY_BE_DISPLACED, appear, landing
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.mending import PATIENTS
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import AFTER_ROLL, Faces, Roll
from enfilade.games.star_breach.sequence.shots import CAN_BE_SHOT
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import ON_DEATH, Hit, wound
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Order, Soldier, Table, Warband
from enfilade.geometry import gap, touching

SYNTHETIC_BLESSING = RULES.define("Synthetic Blessing", "Once a battle, may reroll a failed cast.")


@offering(SYNTHETIC_BLESSING).on(AFTER_ROLL)
def _bless(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    own_cast = roll.kind == "cast" and roll.soldier.seat == bearer.seat
    if own_cast and not bearer.times_used(SYNTHETIC_BLESSING.name):
        faces = yield from offer_reroll(SYNTHETIC_BLESSING, bearer.seat, roll, faces)
    return faces


COMPUTED_PRECISION = RULES.define(
    "Computed Precision", "Once a turn, may turn one of its own dice to any face."
)


@offering(COMPUTED_PRECISION).on(AFTER_ROLL)
def _compute(bearer: Warband, roll: Roll, faces: Faces) -> Step[Faces]:
    match, soldier = roll.match, roll.soldier
    spent = bearer.times_used(COMPUTED_PRECISION.name, match.table.turn_start)
    if spent or soldier.seat != bearer.seat or not roll.could_improve(faces):
        return faces
    offers = [Offer(bearer.seat, roll.describe(faces), _changes(roll, faces), soldier.id)]
    for changed in (yield from offer(match, COMPUTED_PRECISION.name, offers)):
        told = Noted(roll.describe(changed), bearer.seat)
        match.emit(Used(bearer.seat, COMPUTED_PRECISION.name), told)
        return changed
    return faces


def _changes(roll: Roll, faces: Faces) -> list[Option[Faces]]:
    def turned(old: int, new: int) -> Faces:
        index = faces.index(old)
        return *faces[:index], new, *faces[index + 1 :]

    best = turned(min(faces), 6)
    die = Choice("die", "Die", [Alternative(face, f"The {face}") for face in sorted(set(faces))])
    face = Number("face", "New face", 1, 6, 6)
    hint = roll.outcome(roll.result(best))
    return [
        plain_option("Turn the lowest to 6", "support", best, hint=hint),
        Option("turn", "Turn any die", "support", lambda v: turned(v[die], v[face]), [die, face]),
    ]


PLASMID_GLOVE = RULES.define(
    "Plasmid Glove", "Makes the mech a psychic with two Plasmids, and lets it buy a relic."
)


@PLASMID_GLOVE.on(ENTITLEMENT)
def _splice(bearer: Charter, enlisting: Enlisting, entry: SoldierEntry) -> SoldierEntry:
    plasmids = Schooling(schools=("Plasmids",), free=2)
    return entry.model_copy(update={"abilities": plasmids, "relics": Allowance(paid=1)})


define_flight("Jet-boots")
consumable(
    RULES.define(
        "Vigor", "Once, on going Down by choice: +2 movement, +1 initiative for the turn."
    ),
    WHILE_DOWN,
    boosting(
        changing(RULES.define("Invigorated", "+2 movement, +1 initiative."), move=2, initiative=1)
    ),
)

GENE_TONIC = RULES.define("Gene Tonic", "Its psychic abilities are 1 power level easier.")
shifting_power(GENE_TONIC, -1)

ADAM = RULES.define("Adam", "Once: casts a psychic ability with no roll.")
casting_surely(ADAM)


def _hand_over_adam(match: Battle, piece: PieceId) -> None:
    soldier = match.table[piece]
    profile = replace(soldier.profile, relics=(*soldier.profile.relics, ADAM.name))
    match.emit(ProfileChanged(piece, profile, soldier.health))


sharing(ADAM, Dose(_hand_over_adam, lambda soldier: bool(soldier.profile.abilities)))

LITTLE_SISTER = RULES.define(
    "Little Sister",
    "Keeps beside one mech, shares her Gene Tonic with it and dies with it. Cannot be shot at or "
    "assaulted. Her Field Medicine works on mechs too.",
)
LITTLE_SISTER.on(CAN_BE_SHOT)(lambda bearer, shot, can: False)
LITTLE_SISTER.on(CAN_BE_CHARGED)(lambda bearer, table, can: False)
LITTLE_SISTER.on(MAY_BE_DISPLACED)(lambda bearer, table, may: False)


@LITTLE_SISTER.on(LINEUP_FAULTS)
def _one_to_a_mech(bearer: Charter, lineup: Lineup) -> Iterator[str]:
    sisters = sum(LITTLE_SISTER.name in profile.traits for profile in lineup.profiles)
    if sisters > sum(profile.mech for profile in lineup.profiles):
        yield "Each Little Sister needs a Big Brother or Big Sister of her own."


def _wards(table: Table, seat: int) -> Iterator[tuple[Soldier, Soldier]]:
    """The first sister on the roster goes with the first mech, and so on."""
    roster = [each for each in table.soldiers if owner_of(each.id) == seat and not each.spawned]
    sisters = (each for each in roster if LITTLE_SISTER.name in each.profile.traits)
    return zip(sisters, (each for each in roster if each.profile.mech), strict=False)


def _guardian(table: Table, sister: Soldier) -> Soldier | None:
    wards = _wards(table, owner_of(sister.id))
    return next((mech for ward, mech in wards if ward.id == sister.id), None)


@LITTLE_SISTER.on(ORDER_BARS)
def _carried(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    mech = _guardian(proposal.table, bearer)
    if mech and mech.place and proposal.order in (Order.ADVANCE, Order.RUN, Order.ASSAULT):
        yield f"{bearer.name} moves only with {mech.name}."


@LITTLE_SISTER.on(TURN_STARTED)
def _keep_up(bearer: Warband, match: Battle) -> Step[None]:
    for sister, mech in _wards(match.table, bearer.seat):
        if not sister.place:
            continue
        if not mech.alive:
            yield from wound(Hit(match, sister, "relic"), sister.health, f"{mech.name} is lost")
        elif mech.departed:
            match.emit(Did(sister.id, f"leaves with {mech.name}."), Departed(sister.id))
        elif mech.place and not touching(sister.body, mech.body):
            beside = landing(match.table, sister, mech.at)
            if beside and gap(sister.body_at(beside), mech.body) < gap(sister.body, mech.body):
                yield from appear(match, sister.id, beside, f"keeps beside {mech.name}.")


LITTLE_SISTER.on(ORDER_WATCHED)(lambda bearer, execution: _keep_up(bearer, execution.match))
LITTLE_SISTER.on(ON_DEATH)(lambda bearer, hit: _keep_up(bearer, hit.match))


@LITTLE_SISTER.on(AURAS)
def _share_the_tonic(bearer: Soldier, table: Table) -> Iterator[Aura]:
    if mech := _guardian(table, bearer):
        yield Aura(GENE_TONIC, lambda soldier: soldier.id == mech.id)


@LITTLE_SISTER.on(PATIENTS)
def _mechs_in_reach(bearer: Soldier, table: Table) -> list[Soldier]:
    return [
        each for each in friends_in_reach(table, bearer, "Field Medicine", 3) if each.profile.mech
    ]


@LITTLE_SISTER.on(WHILE_DOWN)
def _dose_a_mech(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    for gift in doses_for(table, bearer, _mechs_in_reach(bearer, table)):
        yield gift.changed(id=f"{gift.id} to a mech", label=f"{gift.label} to a mech")
