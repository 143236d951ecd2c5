"""Ambush Camouflage: Camouflage, and a second marker that hides nothing."""

from collections.abc import Iterator

from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match
from enfilade.engine.parameters import Alternative
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.concealment import add_piece
from enfilade.games.infinity.sequence.deployment import (
    AMENDS_BATCH,
    PREPARES,
    STANCES,
    Batch,
    Stance,
)
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.special.camouflage import CAMOUFLAGE
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

AMBUSH_CAMOUFLAGE = RULES.skill(
    "Ambush Camouflage",
    "Camouflage, with a decoy marker that deploys within its Zone of Control.",
    grants=(CAMOUFLAGE,),
)
DECOY = RULES.define("Decoy", "Looks like any marker. It goes when it or its owner is revealed.")


@AMBUSH_CAMOUFLAGE.on(PREPARES)
def _bring_decoy(bearer: Trooper, match: Match[Table]) -> None:
    add_piece(
        match, bearer, Profile(DECOY.name, skills=(DECOY.name,), rules=(DECOY.name,)), "decoy"
    )


@DECOY.on(STANCES)
def _pose(decoy: Trooper, table: Table) -> Iterator[Alternative[Stance]]:
    yield Alternative(Stance("marker", CAMOUFLAGE.name), "Marker")
    yield Alternative(Stance("undeployed"), "Not used")


@DECOY.on(AMENDS_BATCH)
def _stay_near_its_owner(decoy: Trooper, table: Table, batch: Batch) -> Batch:
    """There is no decoy for a trooper that deploys as a model."""
    placed = {each.id: each for each in batch}
    owner = placed.get(decoy.placed_by or "")
    if decoy.id not in placed or owner is None or not owner.concealed:
        return tuple(each for each in batch if each.id != decoy.id)
    if not in_zone_of_control(owner.body, placed[decoy.id].body):
        raise Refusal(f"The decoy of {owner.true_name} must be inside its Zone of Control.")
    return batch
