"""Finds the game's modules, so that a warband, a rule or an event is added by adding a file."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

_PACKAGES = "events", "rules", "scenarios", "warbands"


@cache
def rule_modules() -> tuple[ModuleType, ...]:
    """Imports every module that may define a rule or an event."""
    packages = [import_module(f"{__package__}.{name}") for name in _PACKAGES]
    found = (each for one in packages for each in walk_packages(one.__path__, f"{one.__name__}."))
    return tuple(import_module(module.name) for module in found)
