"""The games on offer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from enfilade.geometry import Polygon, inches, rectangle
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

ZONE_DEPTH = inches(12)

FULL_GAME = (
    "Zones",
    "Doors",
    "Guts",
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
            Alternative(id="20", label="20", hint="In effect, until one army is beaten."),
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

    @property
    def settings(self) -> tuple[SettingInfo, ...]:
        return _SETTINGS if self.full_rules else ()

    def agreed(self, settings: Mapping[str, str]) -> "Scenario":
        """As it is played, given a value for each of its settings."""
        if not self.settings:
            return self
        return replace(
            self,
            rounds=int(settings["rounds"]),
            rules=(*self.rules, _ENDINGS[settings["ending"]]),
            measuring=settings["measuring"] == "assisted",
        )

    def zone(self, edge: int) -> Polygon:
        """The Deployment Zone along the near edge (0) or the far one (1)."""
        near = edge * (self.depth - ZONE_DEPTH)
        return rectangle(0, near, self.width, near + ZONE_DEPTH)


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
SCENARIOS = {scenario.id: scenario for scenario in (INTRODUCTORY, SKIRMISH, QUICK, STANDARD)}
