"""The games on offer."""

from dataclasses import dataclass

from enfilade.geometry import Polygon, inches, rectangle

ZONE_DEPTH = inches(12)

FULL_GAME = (
    "Zones",
    "Doors",
    "Guts",
    "Warning!",
)
"""The rules for everyone outside the Introductory Game, in the order in which they speak."""


@dataclass(frozen=True, slots=True)
class Scenario:
    """Without `full_rules` there are no secrets, Lieutenants, Zones of Control or Unconscious."""

    id: str
    title: str
    summary: str
    width: int
    depth: int
    most_troopers: int
    full_rules: bool
    points: int | None = None
    rounds: int | None = None
    rules: tuple[str, ...] = ()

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
    most_troopers=3,
    full_rules=False,
    rules=("Turn to Face",),
)
SKIRMISH = Scenario(
    id="skirmish",
    title="Skirmish",
    summary="150 points for three rounds, with camouflage, hidden troopers and secret Lieutenants.",
    width=inches(36),
    depth=inches(36),
    most_troopers=10,
    full_rules=True,
    points=150,
    rounds=3,
    rules=FULL_GAME,
)
SCENARIOS = {scenario.id: scenario for scenario in (INTRODUCTORY, SKIRMISH)}
