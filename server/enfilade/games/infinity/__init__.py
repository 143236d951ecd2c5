"""Infinity N3. `game.GAME` is the way in, and docs/infinity.md the map."""

from enfilade.engine.modules import import_all

MODULES = import_all(__name__, but="game")
"""Every module, so that a Skill, a rule or an event is added by adding a file."""
