"""The weapons, read from TOML."""

import tomllib
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from enfilade.games.infinity.installation import IMPORTED
from enfilade.games.infinity.profiles import Band, Mode, Weapon

_WEAPONS = files(__package__) / "data" / "weapons.toml"
_MODE = TypeAdapter(Mode)


@cache
def own_armoury() -> dict[str, Weapon]:
    """A lone mode takes its weapon's name, and others add their own: "MULTI Rifle (AP)"."""
    chart = tomllib.loads(_WEAPONS.read_text("utf-8"))

    def read(weapon: str, mode: str = "", ranges: str = "", **figures: Any) -> Mode:
        bands = [Band(*band) for band in chart["ranges"][ranges]] if ranges else []
        name = f"{weapon} ({mode})" if mode else weapon
        return _MODE.validate_python({"name": name, "weapon": weapon, "ranges": bands, **figures})

    listed = {k: v if isinstance(v, list) else [v] for k, v in chart["weapons"].items()}
    return {
        name: Weapon(name, tuple(read(name, **mode) for mode in modes))
        for name, modes in listed.items()
    }


def armoury() -> Mapping[str, Weapon]:
    """Our own weapons, and those that were imported."""
    return ChainMap(own_armoury(), IMPORTED.weapons)
