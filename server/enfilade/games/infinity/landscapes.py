"""The kinds of Special Terrain, and the settings by which players agree on their table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from enfilade.engine.parameters import slug
from enfilade.geometry import MM, Polygon, rectangle
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

TYPES = ("Aquatic", "Desert", "Mountain", "Jungle", "Zero-G")

_HARD, _HARDER = "Difficult Terrain", "Very Difficult Terrain"
_THICK, _THICKER = "Saturation Zone", "High Saturation Zone"
_LOW, _POOR, _ZERO = (f"{level} Visibility Zone" for level in ("Low", "Poor", "Zero"))
_NOISE = "White Noise Zone", "Reflective"


@dataclass(frozen=True, slots=True)
class Landscape:
    """One that is `indoors` fills each building. It may have no Type of Terrain."""

    name: str
    type: str
    rules: tuple[str, ...]
    indoors: bool = False

    @property
    def rule(self) -> str:
        """The scenario rule that puts it on the table."""
        return f"Special Terrain: {self.name}"

    @property
    def summary(self) -> str:
        where = "Indoors" if self.indoors else self.type
        return f"{where}: {', '.join(self.rules)}."


_ROOMS = {
    "Engine Room": (_LOW, _THICK),
    "Generator Room": (_THICK, *_NOISE),
    "Energy Core Room": (_LOW, *_NOISE),
}

LANDSCAPES = {
    slug(each.name): each
    for each in (
        Landscape("Beach", "Aquatic", (_HARD,)),
        Landscape("Open sea", "Aquatic", (_HARDER,)),
        Landscape("Swamp", "Aquatic", (_HARDER, _THICK)),
        Landscape("Rocky ground", "Desert", (_HARD, _THICK)),
        Landscape("Sand dunes", "Desert", (_HARDER,)),
        Landscape("Steep hills", "Mountain", (_HARD,)),
        Landscape("Arctic plains", "Mountain", (_HARD,)),
        Landscape("Mid-mountain", "Mountain", (_HARDER,)),
        Landscape("High mountain", "Mountain", (_HARDER, _LOW, _THICK)),
        Landscape("Woods", "Jungle", (_HARD, _LOW, _THICK)),
        Landscape("Jungle", "Jungle", (_HARDER, _LOW, _THICK)),
        Landscape("Dense jungle", "Jungle", (_HARDER, _POOR, _THICKER)),
        Landscape("Primeval forest", "Jungle", (_HARDER, _ZERO, _THICKER)),
        Landscape("Zero-G", "Zero-G", (_HARDER,)),
        *(Landscape(name, "", rules, indoors=True) for name, rules in _ROOMS.items()),
        *(
            Landscape(f"Zero-G {name}", "Zero-G", (_HARD, *rules), indoors=True)
            for name, rules in _ROOMS.items()
        ),
    )
}

LANDING_PAD, LANDING_CRAFT = "Landing Pad", ("Dropship", "Dropcarrier")
PAD_REACH, RAMP_LENGTH = 90 * MM, 60 * MM
"""From the middle of the Landing Pad to its side, and from there to the end of a Ramp."""

_STRUCTURES = "Scenery Structures"
_PROFILES = (_STRUCTURES, "Scenery Buildings", "Lifts")

Offer = tuple[str, str, tuple[str, ...]]
"""A value of a setting: its label, its hint, and the scenario rules that it adds."""

_NOTHING: dict[str, Offer] = {"none": ("None", "", ())}
_TERRAIN = _NOTHING | {key: (e.name, e.summary, (e.rule,)) for key, e in LANDSCAPES.items()}
_WEATHER: dict[str, Offer] = {
    "clear": ("Clear", "", ()),
    "storm": (
        "Storm",
        "Visibility is one level worse between the Deployment Zones, and nothing lands there.",
        ("Storm",),
    ),
}
_SCENERY: dict[str, Offer] = {
    "plain": ("Plain", "Nothing can be damaged.", ()),
    "profiles": (
        "With profiles",
        "Walls, roofs and doors can be destroyed, doors have widths, and buildings lifts.",
        _PROFILES,
    ),
    "airfield": (
        "With an airfield",
        "The same, with a Landing Pad and two Ramps in the middle.",
        (*_PROFILES, LANDING_PAD, "Ramps"),
    ),
}
_CRAFT = _NOTHING | {
    slug(f"{craft}{how}"): (f"{craft}{how}", f"In clear weather it lands{then}.", (*rules, craft))
    for craft in LANDING_CRAFT
    for how, then, rules in (
        ("", ", and stays", (_STRUCTURES,)),
        (", leaving", ", and takes off after round 2", (_STRUCTURES, "Take-off")),
    )
}
_TABLE = {
    "terrain": ("Special Terrain", _TERRAIN),
    "weather": ("Weather", _WEATHER),
    "scenery": ("Scenery", _SCENERY),
    "craft": ("Landing Craft", _CRAFT),
}
"""In the order in which their rules set the table."""

TABLE_SETTINGS = tuple(
    SettingInfo(
        id=setting,
        label=title,
        alternatives=tuple(
            Alternative(id=key, label=label, hint=hint) for key, (label, hint, _) in offers.items()
        ),
    )
    for setting, (title, offers) in _TABLE.items()
)


def table_rules(settings: Mapping[str, str]) -> Iterable[str]:
    """The scenario rules that those settings add."""
    chosen = (offers[settings[setting]] for setting, (_, offers) in _TABLE.items())
    return dict.fromkeys(rule for _, _, rules in chosen for rule in rules)


def landing_site(width: int, depth: int) -> Polygon:
    """The middle of a table, with room for a Landing Pad and its Ramps."""
    x, y, length = width // 2, depth // 2, PAD_REACH + RAMP_LENGTH
    return rectangle(x - PAD_REACH, y - length, x + PAD_REACH, y + length)
