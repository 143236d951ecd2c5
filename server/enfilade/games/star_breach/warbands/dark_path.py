"""The Dark Path."""

from collections.abc import Iterator

from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Used
from enfilade.games.star_breach.psychic.casting import CAST_FAILED
from enfilade.games.star_breach.psychic.defences import SURE_COUNTER
from enfilade.games.star_breach.psychic.spells import strain
from enfilade.games.star_breach.rulebook import AURAS, RULES, Aura, Battle
from enfilade.games.star_breach.rules.auras import over_enemies
from enfilade.games.star_breach.rules.consumables import agrees_to
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, Proposal
from enfilade.games.star_breach.sequence.bags import set_aside
from enfilade.games.star_breach.sequence.offers import offering
from enfilade.games.star_breach.sequence.rolls import Roll
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import DAMAGE_DEALT, Damage, Impact
from enfilade.games.star_breach.table import Order, Soldier, Table, Warband

SUFFERING = 4

SHADOW_OF_THE_PATH = RULES.define(
    "Shadow of the Path",
    "Each turn three order dice are drawn first and played last, in this player’s order.",
)


@SHADOW_OF_THE_PATH.on(TURN_STARTED)
def _delay(bearer: Warband, match: Battle) -> None:
    table = match.table
    if not table.arriving and table.survives(bearer.seat):
        match.emit(Used(bearer.seat, SHADOW_OF_THE_PATH.name))
        set_aside(match, bearer.seat, 3)


LACK_OF_FAITH = offering(
    RULES.define("Disturbing Lack of Faith", "Once a battle, a Counter succeeds with no roll.")
)


@LACK_OF_FAITH.on(SURE_COUNTER)
def _disturb(bearer: Soldier, match: Battle, sure: bool) -> Step[bool]:
    if sure or match.table.warbands[bearer.seat].times_used(LACK_OF_FAITH.name):
        return sure
    if taken := (yield from agrees_to(match, bearer, LACK_OF_FAITH)):
        match.emit(Used(bearer.seat, LACK_OF_FAITH.name))
    return taken


STONE_OF_SUFFERING = offering(
    RULES.define(
        "Stone of Suffering",
        f"May give up {SUFFERING} health, if it has more, to make a failed cast succeed.",
    )
)


@STONE_OF_SUFFERING.on(CAST_FAILED)
def _suffer(bearer: Soldier, roll: Roll, result: int) -> Step[int]:
    match, power = roll.match, roll.enough or 0
    worthwhile = result < power and bearer.health > SUFFERING
    if not (worthwhile and (yield from agrees_to(match, bearer, STONE_OF_SUFFERING))):
        return result
    yield from strain(match, bearer.id, SUFFERING)
    return power


SHARD_OF_FEAR = RULES.define("Shard of Fear", 'Enemies in sight within 12" cannot Mend.')
FEARFUL = RULES.define("Fearful", "Cannot Mend.")


@SHARD_OF_FEAR.on(AURAS)
def _frighten(bearer: Soldier, table: Table) -> Iterator[Aura]:
    yield over_enemies(table, bearer, 12, FEARFUL, in_sight=True)


@FEARFUL.on(ORDER_BARS)
def _too_afraid(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    if proposal.order is Order.MEND:
        yield f"{bearer.name} is too near a {SHARD_OF_FEAR.name} to Mend."


@RULES.define("Auto Targeting System (Dark Path)", "Its shots do +1 damage.").on(DAMAGE_DEALT)
def _aim_to_kill(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    return damage.plus(1) if impact.kind == "shot" and damage.amount else damage
