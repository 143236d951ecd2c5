"""The ways to play a battle."""

from enfilade.games.star_breach.scenarios.battle import BATTLE
from enfilade.games.star_breach.scenarios.beacon import STEAL_THE_BEACON
from enfilade.games.star_breach.scenarios.centre import FIGHT_TO_THE_CENTER
from enfilade.games.star_breach.scenarios.extermination import EXTERMINATION_ORDER
from enfilade.games.star_breach.scenarios.free_for_all import FREE_FOR_ALL, IN_THREES, IN_TWOS
from enfilade.games.star_breach.scenarios.graveyard import MECH_GRAVEYARD
from enfilade.games.star_breach.scenarios.intel import INTEL_RETRIEVAL
from enfilade.games.star_breach.scenarios.rescue import RESCUE_MISSION
from enfilade.games.star_breach.scenarios.sectors import SECURE_THE_SECTORS
from enfilade.games.star_breach.scenarios.sunstone import SUNSTONE_SOLSTICE
from enfilade.games.star_breach.scenarios.supply_drops import SEARCH_AND_DESTROY

SCENARIOS = {
    scenario.id: scenario
    for scenario in (
        BATTLE,
        SECURE_THE_SECTORS,
        FIGHT_TO_THE_CENTER,
        RESCUE_MISSION,
        EXTERMINATION_ORDER,
        SEARCH_AND_DESTROY,
        INTEL_RETRIEVAL,
        SUNSTONE_SOLSTICE,
        STEAL_THE_BEACON,
        MECH_GRAVEYARD,
        FREE_FOR_ALL,
        BATTLE.in_pairs(),
        FIGHT_TO_THE_CENTER.in_pairs(),
        MECH_GRAVEYARD.in_pairs(),
        IN_THREES,
        IN_TWOS,
    )
}
