"""The games, with the armies that an installation has imported."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from enfilade.engine.game import Game
from enfilade.games import find_game


@dataclass(frozen=True)
class InstalledGames:
    """Finds games by id. It can be sent to another process, which reads the folder for itself."""

    data: Path
    _found: dict[str, Game[Any]] = field(default_factory=dict, init=False)

    def __call__(self, game_id: str) -> Game[Any]:
        if game_id not in self._found:
            game = find_game(game_id)
            self._found[game_id] = game.with_imports(self.data) if game.with_imports else game
        return self._found[game_id]

    def __reduce__(self) -> tuple[type["InstalledGames"], tuple[Path]]:
        return InstalledGames, (self.data,)
