"""The games. Nothing below this package names one, and none imports another."""

from importlib import import_module
from typing import Any

from enfilade.engine.errors import Refusal
from enfilade.engine.game import Game

GAMES = {"infinity-n3": "infinity", "star-breach": "star_breach"}
"""Each game's id, and the package whose `game` module defines it."""


def find_game(game_id: str) -> Game[Any]:
    """A game, loaded on first use."""
    if game_id not in GAMES:
        raise Refusal(f"The game must be one of {', '.join(GAMES)}; not {game_id!r}.", "not_found")
    game: Game[Any] = import_module(f"{__name__}.{GAMES[game_id]}.game").GAME
    return game
