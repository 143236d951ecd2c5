"""A server process that also has the duel: `python -m tests.harness.node`."""

from enfilade import games
from enfilade.api.server import listen, run
from enfilade.api.settings import Settings
from tests.harness.duel import DUEL


def find_game(game_id):
    return DUEL if game_id == DUEL.info.id else games.find_game(game_id)


if __name__ == "__main__":
    settings = Settings()
    run(listen(settings.host, settings.port), settings, find_game, [DUEL.info])
