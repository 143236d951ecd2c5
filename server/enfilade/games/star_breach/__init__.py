"""Star Breach. `game.GAME` is the way in, and docs/star-breach.md the map."""

from enfilade.engine.modules import import_all

MODULES = import_all(__name__, but="game")
"""Every module, so that a warband, a rule or an event is added by adding a file."""
