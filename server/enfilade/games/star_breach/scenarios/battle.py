"""The plain battle, in which only casualties score."""

from enfilade.games.star_breach.scenarios.scenario import Scenario

BATTLE = Scenario(
    "battle",
    "Battle",
    "Six turns. Every enemy that falls scores its cost, and an Alpha 55 more.",
    players=(2, 3, 4),
)
