"""Infinity N3. `game.GAME` is the way in, and docs/infinity.md the map."""

from enfilade.games.infinity import skills, special

__all__ = ["skills", "special"]
