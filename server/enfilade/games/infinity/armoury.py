"""The weapons, read from TOML."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from enfilade.games.infinity.profiles import Band, Mode, Weapon

_WEAPONS = files(__package__) / "data" / "weapons.toml"
_MODE = TypeAdapter(Mode)
_PAIR = re.compile(r" \(2\)$")


@cache
def armoury() -> dict[str, Weapon]:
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


def arm(names: Iterable[str]) -> tuple[Weapon, ...]:
    """One named twice, or as "Pistol (2)", is a pair. Raises `ValueError` for an unknown name."""
    copies: Counter[str] = Counter()
    for printed in names:
        name, pair = _PAIR.subn("", printed)
        if name not in armoury():
            raise ValueError(f"There is no weapon called {name!r}.")
        copies[name] += 1 + pair
    return tuple(replace(armoury()[name], copies=count) for name, count in copies.items())
