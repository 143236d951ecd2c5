"""The kinds of Special Terrain, and the settings by which players agree on their table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from enfilade.engine.parameters import slug
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

TYPES = ("Aquatic", "Desert", "Mountain", "Jungle", "Zero-G")

_HARD, _HARDER = "Difficult Terrain", "Very Difficult Terrain"
_THICK, _THICKER = "Saturation Zone", "High Saturation Zone"
_LOW, _POOR, _ZERO = (f"{level} Visibility Zone" for level in ("Low", "Poor", "Zero"))


@dataclass(frozen=True, slots=True)
class Landscape:
    name: str
    type: str
    rules: tuple[str, ...]

    @property
    def rule(self) -> str:
        """The scenario rule that puts it on the table."""
        return f"Special Terrain: {self.name}"

    @property
    def summary(self) -> str:
        return f"{self.type}: {', '.join(self.rules)}."


LANDSCAPES = {
    slug(each.name): each
    for each in (
        Landscape("Beach", "Aquatic", (_HARD,)),
        Landscape("Swamp", "Aquatic", (_HARDER, _THICK)),
        Landscape("Rocky ground", "Desert", (_HARD, _THICK)),
        Landscape("Sand dunes", "Desert", (_HARDER,)),
        Landscape("Steep hills", "Mountain", (_HARD,)),
        Landscape("High mountain", "Mountain", (_HARDER, _LOW, _THICK)),
        Landscape("Woods", "Jungle", (_HARD, _LOW, _THICK)),
        Landscape("Jungle", "Jungle", (_HARDER, _LOW, _THICK)),
        Landscape("Dense jungle", "Jungle", (_HARDER, _POOR, _THICKER)),
        Landscape("Primeval forest", "Jungle", (_HARDER, _ZERO, _THICKER)),
        Landscape("Zero-G", "Zero-G", (_HARDER,)),
    )
}

_PROFILES = ("Scenery Structures", "Scenery Buildings", "Lifts")
_SCENERY = {"plain": (), "profiles": _PROFILES, "dropship": (*_PROFILES, "Landing Craft")}
TABLE_SETTINGS = (
    SettingInfo(
        id="terrain",
        label="Special Terrain",
        alternatives=(
            Alternative(id="none", label="None"),
            *(
                Alternative(id=key, label=each.name, hint=each.summary)
                for key, each in LANDSCAPES.items()
            ),
        ),
    ),
    SettingInfo(
        id="scenery",
        label="Scenery",
        alternatives=(
            Alternative(id="plain", label="Plain", hint="Nothing can be damaged."),
            Alternative(
                id="profiles",
                label="With profiles",
                hint="Walls and doors can be destroyed, doors have widths, and buildings lifts.",
            ),
            Alternative(
                id="dropship", label="With a Dropship", hint="The same, and a Dropship lands."
            ),
        ),
    ),
)


def table_rules(settings: Mapping[str, str]) -> Iterator[str]:
    """The scenario rules that those settings add."""
    if landscape := LANDSCAPES.get(settings["terrain"]):
        yield landscape.rule
    yield from _SCENERY[settings["scenery"]]
