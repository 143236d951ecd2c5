"""What this installation has imported. It is empty until a `Library` is installed."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from enfilade.games.infinity.profiles import Weapon

if TYPE_CHECKING:
    from enfilade.games.infinity.catalogue import Faction
    from enfilade.games.infinity.rosters import Roster


@dataclass(slots=True)
class Installation:
    """Factions and weapons by name, ready-made forces by id, and each faction's units' names."""

    factions: dict[str, "Faction"] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    forces: dict[str, "Roster"] = field(default_factory=dict)
    long_names: dict[str, dict[str, str]] = field(default_factory=dict)


IMPORTED = Installation()
