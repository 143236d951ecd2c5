"""The games on offer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from enfilade.games.infinity.landscapes import (
    LANDING_CRAFT,
    LANDING_PAD,
    TABLE_SETTINGS,
    landing_site,
    table_rules,
)
from enfilade.games.infinity.structures import ItemProfile
from enfilade.geometry import MM, Cylinder, Point, Polygon, inches, rectangle, regular_polygon
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

ZONE_DEPTH = inches(12)
OBJECTIVE_RADIUS = 20 * MM

FULL_GAME = (
    "Zones",
    "Doors",
    "Leadership",
    "Guts",
    "Revealed Facing",
    "Warning!",
    "First Aid",
    "Command Tokens",
    "Coordinated Orders",
)
"""The rules for everyone outside the Introductory Game, in the order in which they speak."""

_ENDINGS = {"retreat": "End-Game: Retreat!", "sudden-death": "End-Game: Sudden Death"}
_SETTINGS = (
    SettingInfo(
        id="ending",
        label="When an army is down to a quarter",
        alternatives=(
            Alternative(id="retreat", label="Retreat!", hint="It fights on, or leaves the table."),
            Alternative(id="sudden-death", label="Sudden Death", hint="The game ends."),
        ),
    ),
    SettingInfo(
        id="rounds",
        label="Game Rounds",
        alternatives=(
            *(Alternative(id=count, label=count) for count in "345"),
            Alternative(id="none", label="No limit", hint="Until one army is beaten."),
        ),
    ),
    SettingInfo(
        id="measuring",
        label="Measuring",
        alternatives=(
            Alternative(id="assisted", label="Assisted", hint="See ranges and odds beforehand."),
            Alternative(id="strict", label="Strict", hint="Declare first, and measure afterwards."),
        ),
    ),
)


@dataclass(frozen=True, slots=True)
class Objective:
    """A marker that a mission puts on the table.

    One with a Scenery Item `profile` can be attacked, from the Game Round `from_round`.
    """

    kind: str
    number: int
    at: Point
    profile: ItemProfile | None = None
    from_round: int = 1

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def body(self) -> Cylinder:
        return Cylinder(self.at, OBJECTIVE_RADIUS, 3 * MM)


@dataclass(frozen=True, slots=True)
class Mission:
    """`exclusion` is how far the Exclusion Zone reaches on each side of the central line.

    Each player has `classified` objectives, each worth `classified_worth` Objective Points.
    No scenery is put on an objective, or on the `site`.
    """

    classified: int
    classified_worth: int = 1
    exclusion: int = 0
    objectives: tuple[Objective, ...] = ()
    site: Polygon | None = None


@dataclass(frozen=True, slots=True)
class Scenario:
    """Without `full_rules` there are no secrets, Lieutenants, Zones of Control or Unconscious."""

    id: str
    title: str
    summary: str
    width: int
    depth: int
    full_rules: bool
    points: int = 0
    rounds: int | None = None
    rules: tuple[str, ...] = ()
    measuring: bool = True
    zone_depth: int = ZONE_DEPTH
    mission: Mission | None = None

    @property
    def settings(self) -> tuple[SettingInfo, ...]:
        if self.mission:
            return _SETTINGS[-1:]
        return _SETTINGS + TABLE_SETTINGS if self.full_rules else ()

    def agreed(self, settings: Mapping[str, str]) -> "Scenario":
        """As it is played, given a value for each of its settings."""
        if not self.settings:
            return self
        agreed = replace(self, measuring=settings["measuring"] == "assisted")
        if self.mission:
            return agreed
        rules = *self.rules, *table_rules(settings), _ENDINGS[settings["ending"]]
        if settings["rounds"] == "none":
            return replace(agreed, rounds=None, rules=(*rules, "End-Game: Stalemate"))
        return replace(agreed, rounds=int(settings["rounds"]), rules=rules)

    @property
    def objectives(self) -> tuple[Objective, ...]:
        return self.mission.objectives if self.mission else ()

    @property
    def clearings(self) -> list[Polygon]:
        """Where a mission, a Landing Pad or a Landing Craft needs the table bare."""
        site = [self.mission.site] if self.mission and self.mission.site else []
        if any(rule in self.rules for rule in (LANDING_PAD, *LANDING_CRAFT)):
            site.append(landing_site(self.width, self.depth))
        return [*site, *(regular_polygon(o.at, OBJECTIVE_RADIUS, 8) for o in self.objectives)]

    def spans(self, edge: int, near: int, far: int) -> list[tuple[int, int]]:
        """The ranges of y between two distances from an edge, outside any Exclusion Zone."""
        middle, barred = self.depth // 2, self.mission.exclusion if self.mission else 0
        parts = [(near, min(far, middle - barred)), (max(near, middle + barred), far)]
        kept = [(a, b) for a, b in (parts if barred else [(near, far)]) if a < b]
        return [(self.depth - b, self.depth - a) for a, b in kept] if edge else kept

    def strips(self, edge: int, near: int, far: int) -> tuple[Polygon, ...]:
        """Those spans, across the whole table."""
        return tuple(rectangle(0, a, self.width, b) for a, b in self.spans(edge, near, far))

    @property
    def no_mans_land(self) -> Polygon:
        """All that lies between the Deployment Zones."""
        return rectangle(0, self.zone_depth, self.width, self.depth - self.zone_depth)

    def half(self, edge: int) -> Polygon:
        return rectangle(0, edge * self.depth, self.width, self.depth // 2)

    def zone(self, edge: int) -> Polygon:
        """The Deployment Zone along the near edge (0) or the far one (1)."""
        near = edge * (self.depth - self.zone_depth)
        return rectangle(0, near, self.width, near + self.zone_depth)


INTRODUCTORY = Scenario(
    id="introductory",
    title="Introductory Game",
    summary="Three troopers a side learn Orders, AROs and Face to Face Rolls. Last standing wins.",
    width=inches(24),
    depth=inches(32),
    full_rules=False,
    rules=("Turn to Face",),
)
STANDARD = Scenario(
    id="standard",
    title="Standard Game",
    summary="300 points a side with all the rules. The dearer survivors win.",
    width=inches(48),
    depth=inches(48),
    full_rules=True,
    points=300,
    rounds=3,
    rules=FULL_GAME,
)
QUICK = replace(
    STANDARD,
    id="quick",
    title="Quick Game",
    summary="The Standard Game at 200 points.",
    points=200,
)
SKIRMISH = replace(
    STANDARD,
    id="skirmish",
    title="Skirmish",
    summary="The Standard Game at 150 points, on a smaller table.",
    width=inches(36),
    depth=inches(36),
    points=150,
)


def _objectives(
    kind: str, *places: tuple[float, float], profile: ItemProfile | None = None, from_round: int = 1
) -> tuple[Objective, ...]:
    spots = enumerate(((inches(x), inches(y), 0) for x, y in places), 1)
    return tuple(Objective(kind, number, at, profile, from_round) for number, at in spots)


def _mission(title: str, summary: str, mission: Mission, *rules: str) -> Scenario:
    """The mission's own rule has the name of its title."""
    return replace(
        STANDARD,
        id=title.lower().removeprefix("the ").replace(" ", "-"),
        title=title,
        summary=f"A mission at 300 points. {summary}",
        rules=(*FULL_GAME, "HVT", "Classified Objectives", *rules, title, "Mission"),
        mission=mission,
    )


_WITH_RETREAT = _ENDINGS["retreat"], "Last Turn"
ANNIHILATION = _mission(
    "Annihilation", "Kill, and keep your own alive. Nobody retreats.", Mission(2, 2)
)
ARMORY = _mission(
    "The Armory",
    "Break into the building in the middle, hold it, and loot it.",
    Mission(
        2,
        exclusion=inches(8),
        objectives=_objectives(
            "Panoply", (21.25, 21.25), (26.75, 26.75), profile=ItemProfile("Panoply", 0, 0, 1)
        ),
        site=rectangle(inches(20), inches(20), inches(28), inches(28)),
    ),
    *_WITH_RETREAT,
)
SUPREMACY = _mission(
    "Supremacy",
    "Dominate the quarters of the table, and hack their Consoles.",
    Mission(
        1,
        objectives=_objectives(
            "Console",
            (12, 12),
            (36, 12),
            (12, 36),
            (36, 36),
            profile=ItemProfile("Console", 0, 0, 1),
            from_round=2,
        ),
    ),
    *_WITH_RETREAT,
)
NIMBUS_ZONE = _mission(
    "Nimbus Zone",
    "Download data from the Consoles, in a haze that four Antennae keep up.",
    Mission(
        1,
        exclusion=inches(8),
        objectives=_objectives("Console", (12, 24), (24, 24), (36, 24))
        + _objectives(
            "Antenna",
            (12, 20),
            (36, 20),
            (12, 28),
            (36, 28),
            profile=ItemProfile("Nimbus Antenna", 4, 3, 2),
            from_round=2,
        ),
    ),
    *_WITH_RETREAT,
)
SCENARIOS = {
    each.id: each
    for each in (
        INTRODUCTORY,
        SKIRMISH,
        QUICK,
        STANDARD,
        ANNIHILATION,
        ARMORY,
        SUPREMACY,
        NIMBUS_ZONE,
    )
}

SIZES = sorted({each.points for each in SCENARIOS.values() if each.points})
"""The Army Points at which a game is played, the fewest first."""
