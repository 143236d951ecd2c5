"""Five or six small warbands, each with a secret objective, alone or in teams."""

from dataclasses import replace

from enfilade.engine.match import Step
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.scenarios.caches import CACHES, cache_tallies, scatter_caches
from enfilade.games.star_breach.scenarios.objectives import (
    objective_bonus,
    objective_goals,
    objective_prizes,
    offer_to_share,
    roll_objective,
)
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.arrival import ROLLING_DEPLOYMENT
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

_WITH_CACHES = SettingInfo(
    id="caches",
    label="Illicit caches (house rule)",
    alternatives=(Alternative(id="on", label="On"), Alternative(id="off", label="Off")),
)


def _prepare(match: Battle) -> Step[None]:
    if match.setup.settings[_WITH_CACHES.id] == "on":
        scatter_caches(match)
    for seat in match.seats:
        roll_objective(match, seat)
    yield from offer_to_share(match)


FREE_FOR_ALL = Scenario(
    "free-for-all",
    "Free-for-all",
    "Warbands arrive as their dice are drawn. Casualties score, and a secret objective 75 more.",
    players=(5, 6),
    zones=None,
    settings=(_WITH_CACHES,),
    rules=(ROLLING_DEPLOYMENT, CACHES),
    before_rolling_off=_prepare,
    secret_bonuses=objective_bonus,
    tallies=cache_tallies,
    goals=objective_goals,
    prizes=objective_prizes,
)

IN_THREES = replace(
    FREE_FOR_ALL,
    id="teams-3v3",
    title="Team battle, three against three",
    summary=f"{FREE_FOR_ALL.summary} Seats 1, 3 and 5 add their scores against 2, 4 and 6.",
    players=(6,),
    teams=2,
)

IN_TWOS = replace(
    IN_THREES,
    id="teams-2v2v2",
    title="Team battle, three pairs",
    summary=f"{FREE_FOR_ALL.summary} Seats 1 and 4, 2 and 5, and 3 and 6 add their scores.",
    teams=3,
)
