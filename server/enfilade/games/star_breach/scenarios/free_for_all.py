"""Five or six small warbands, each with a secret objective."""

from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.scenarios.caches import CACHES, scatter_caches
from enfilade.games.star_breach.scenarios.objectives import objective_bonus, roll_objective
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.arrival import ROLLING_DEPLOYMENT
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

_WITH_CACHES = SettingInfo(
    id="caches",
    label="Illicit caches (house rule)",
    alternatives=(Alternative(id="on", label="On"), Alternative(id="off", label="Off")),
)


def _prepare(match: Battle) -> None:
    if match.setup.settings[_WITH_CACHES.id] == "on":
        scatter_caches(match)
    for seat in match.seats:
        roll_objective(match, seat)


FREE_FOR_ALL = Scenario(
    "free-for-all",
    "Free-for-all",
    "Warbands arrive as their dice are drawn. Casualties score, and a secret objective 75 more.",
    players=(5, 6),
    zones=None,
    settings=(_WITH_CACHES,),
    rules=(ROLLING_DEPLOYMENT, CACHES),
    prepare=_prepare,
    bonuses=objective_bonus,
)
