"""The imported catalogue, as one file in an installation's data folder."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.catalogue import Faction
from enfilade.games.infinity.installation import IMPORTED
from enfilade.games.infinity.profiles import Weapon
from enfilade.games.infinity.rosters import Roster
from enfilade_protocol.base import Model, explain

FILE_NAME = "infinity-n3-catalogue.json"


class Library(Model):
    """`long_names` has, for each faction, the full names of its units by their short ones."""

    version: Literal[1]
    factions: tuple[Faction, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    forces: dict[str, Roster] = Field(default_factory=dict)
    long_names: dict[str, dict[str, str]] = Field(default_factory=dict)

    def save(self, data: Path) -> Path:
        """Takes the place of an earlier import, whole or not at all."""
        data.mkdir(parents=True, exist_ok=True)
        draft = data / f"{FILE_NAME}.new"
        draft.write_text(self.model_dump_json(exclude_defaults=True), "utf-8")
        return draft.replace(data / FILE_NAME)

    def install(self) -> None:
        IMPORTED.factions = {each.name: each for each in self.factions}
        IMPORTED.weapons = {each.name: each for each in self.weapons}
        IMPORTED.forces, IMPORTED.long_names = self.forces, self.long_names


def load(data: Path) -> Library:
    """An empty one if nothing has been imported there."""
    path = data / FILE_NAME
    try:
        return Library.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Library(version=1)
    except ValidationError as error:
        advice = "Run `enfilade catalog import` again, or delete it."
        raise Refusal(f"{path} cannot be read ({explain(error)}). {advice}", "malformed") from None
