"""The server as `enfilade serve` runs it, with the trivial game beside the real ones."""

from typing import Any

from enfilade import games
from enfilade.api.server import listen, run
from enfilade.api.settings import Settings
from enfilade.engine.game import Game
from enfilade.geometry import warm_up
from loadtests.bench.trivial import TRIVIAL


def find_game(game_id: str) -> Game[Any]:
    return TRIVIAL if game_id == TRIVIAL.info.id else games.find_game(game_id)


if __name__ == "__main__":
    settings = Settings()
    warm_up()
    offered = [find_game(game).info for game in (*games.GAMES, TRIVIAL.info.id)]
    run(listen(settings.host, settings.port), settings, find_game, offered)
