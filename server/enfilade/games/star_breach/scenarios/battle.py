"""The plain battle, in which only casualties score."""

from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT

BATTLE = Scenario(
    "battle",
    "Battle",
    "Six turns. Every enemy that falls scores its cost, and an Alpha 55 more.",
    players=(2, 3, 4),
    settings=(DEPLOYMENT,),
)
