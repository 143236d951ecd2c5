"""Random legal rosters, which between them field everything in the catalogue."""

from random import Random
from typing import Any

from enfilade.engine.state import Setup
from enfilade.games.star_breach.catalogue import Recruit, Roster, SoldierEntry, warband_lists
from enfilade.games.star_breach.outfitting import outfit
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.recruiting import random_recruit
from enfilade.games.star_breach.rosters import warband_faults
from enfilade.games.star_breach.scenarios.scenario import CREDITS

_ATTEMPTS = 20
"""How many soldiers are tried for a place behind the Alpha."""


def draft(setup: Setup, chance: Random) -> dict[str, Any]:
    limit = CREDITS[setup.players]
    key, warband = chance.choice(list(warband_lists().items()))
    alphas = [entry for entry in warband.soldiers if entry.role == "alpha"]
    recruits: list[Recruit] = []
    profiles: list[Profile] = []

    def enlist(entry: SoldierEntry) -> None:
        recruit = random_recruit(warband, entry, chance)
        profile = outfit(warband, recruit)
        if not any(warband_faults(warband, [*profiles, profile], limit)):
            recruits.append(recruit)
            profiles.append(profile)

    while not recruits:
        enlist(chance.choice(alphas))
    for entry in chance.choices(warband.soldiers, k=_ATTEMPTS):
        enlist(entry)
    roster = {"name": "Draft", "warband": key, "credits": limit, "soldiers": recruits}
    return Roster.model_validate(roster).model_dump(mode="json", exclude_defaults=True)
