"""The Terror Cult."""

from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.psychic.casting import ENEMY_POWER
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.consumables import Dose, consumable, gambling
from enfilade.games.star_breach.rules.kinship import mourning
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Table, Warband

mourning(
    RULES.define("Worthy Sacrifice", "+2 initiative for all once the Alpha has died."),
    changing(RULES.define("Zealous", "+2 initiative."), initiative=2),
)

ABADDONS_FAVOR = RULES.define("Abaddon's Favor", "Enemy psychic abilities are 2 levels harder.")


@ABADDONS_FAVOR.on(ENEMY_POWER)
def _hinder(bearer: Warband, table: Table, level: int) -> int:
    return level + 2 if table.survives(bearer.seat) else level


ECSTATIC = changing(RULES.define("Ecstatic", "+1 initiative."), initiative=1)
HALLUCINATING = changing(RULES.define("Hallucinating", "−1 initiative."), initiative=-1)


def _release_agent(match: Battle, piece: PieceId) -> None:
    table, bearer = match.table, match.table[piece]
    for soldier in near(bearer, table.standing, 6):
        effect = HALLUCINATING if table.opposed(bearer.seat, soldier.seat) else ECSTATIC
        match.emit(Affected(soldier.id, Effect(effect.name, table.turn_end)))


consumable(
    RULES.define(
        "Psychoactive Agent",
        'Once, on going Down by choice: for the turn, +1 initiative for its side within 6", and −1 '
        "for enemies.",
    ),
    WHILE_DOWN,
    Dose(_release_agent, lambda soldier: True),
)

DAEMON_BLOOD = RULES.define(
    "Daemon Blood", "Once, on going Down by choice: on 3 or more regains all health, or else dies."
)


consumable(DAEMON_BLOOD, WHILE_DOWN, gambling(DAEMON_BLOOD, stake=None))
