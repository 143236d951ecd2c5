"""The ways to play a battle."""

from enfilade.games.star_breach.scenarios.battle import BATTLE
from enfilade.games.star_breach.scenarios.free_for_all import FREE_FOR_ALL

SCENARIOS = {scenario.id: scenario for scenario in (BATTLE, FREE_FOR_ALL)}
