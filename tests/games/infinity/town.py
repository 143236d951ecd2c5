"""A battle round one building, whose table is set by the rules that a test names."""

from dataclasses import replace

from enfilade.games.infinity.scenery.buildings import BLUEPRINTS, give_profile
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.geometry import inches
from enfilade.geometry.scenery import ROOF_LEVEL, room, turned
from tests.games.infinity.battle import NORTH, Battle, point, skill

WEST, EAST = 180, 0
CANNON = {"weapons": ["Portable Autocannon"], "facing": WEST}


class Town(Battle):
    """One room, from (17, 17.5) to (23, 22.5), with doors in the middle of its south and north."""

    def __init__(self, blueprint=None, *rules):
        super().__init__()
        self.blueprint = next((each for each in BLUEPRINTS if each.name == blueprint), None)
        self.include("Scenery Structures", *rules)
        openings = ["door", "none", "door", "none"]
        self.prisms += [
            replace(prism, polygon=turned(prism.polygon, inches(20), inches(20), 0), building=0)
            for prism in room(inches(3), inches(2.5), ROOF_LEVEL, openings, lambda play: 0)
        ]

    def item(self, number):
        return self.sitting.table.scenery[number]

    def bystander(self):
        return self.reactive((90, 90), facing=NORTH)

    def _arrange(self, match):
        super()._arrange(match)
        if self.blueprint:
            give_profile(match, 0, self.blueprint, 1)
        yield from TABLE_SET([match.table], match)


def blast(at=(23, 20), weapon="Portable Autocannon"):
    return skill(f"Attack scenery: {weapon}", at=point(at))


def dice(failed):
    """One hit of the Autocannon's two shots, and three ARM Rolls."""
    return [5, 20, *[1] * failed, *[20] * (3 - failed)]
