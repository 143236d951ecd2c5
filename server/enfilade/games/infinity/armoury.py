"""The weapons, read from TOML."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from enfilade.games.infinity.profiles import Mode, Weapon

_WEAPONS = files(__package__) / "data" / "weapons.toml"


@cache
def armoury() -> dict[str, Weapon]:
    """A weapon with several modes is a list of them; a lone mode takes the weapon's name."""
    adapter, weapons = TypeAdapter(Mode), {}
    for name, modes in tomllib.loads(_WEAPONS.read_text("utf-8")).items():
        listed = modes if isinstance(modes, list) else [{"name": name, **modes}]
        weapons[name] = Weapon(name, tuple(map(adapter.validate_python, listed)))
    return weapons
