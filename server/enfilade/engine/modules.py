"""Finds a game's modules."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def import_all(package: str, *, but: str) -> tuple[ModuleType, ...]:
    """Imports every module under a package, in order of name, but the one that needs the rest."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    return tuple(import_module(each.name) for each in found if each.name != f"{package}.{but}")
