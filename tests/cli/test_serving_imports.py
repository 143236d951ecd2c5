import pickle

import httpx
import pytest

from enfilade.cli.installed import InstalledGames
from enfilade.games.infinity.importing.importer import import_folder
from enfilade_protocol.client import Connection, Lobby
from enfilade_protocol.lobby import BotSeat, Guest, NewMatch
from tests.games.infinity.imports import MAYANET, uninstalled  # noqa: F401
from tests.harness.services import NodeProcess

FORCE = "imported-tidewater-league-150"


@pytest.fixture
def data(tmp_path):
    import_folder(MAYANET)[0].save(tmp_path)
    return tmp_path


async def test_a_server_offers_an_imported_faction_and_musters_it(data):
    host, bot = Guest(name="Ada", force=FORCE), BotSeat(seat=1, bot="random", force=FORCE)
    wanted = NewMatch(game="infinity-n3", scenario="skirmish", players=2, host=host, bots=[bot])

    with NodeProcess("enfilade.cli", "serve", "--data", data) as server:
        async with httpx.AsyncClient(base_url=server.url) as http:
            assert FORCE in (await http.get("/api/games")).text
        async with Lobby(server.url) as lobby:
            ticket = await lobby.create(wanted)
        async with Connection(server.url, ticket.match, ticket.credential) as seat:
            await seat.until(lambda view: view.prompt)

            assert "Docker" in repr(seat.view.prompt)


@pytest.mark.usefixtures("uninstalled")
def test_a_bots_process_can_be_sent_the_games_once_they_are_loaded(data):
    games = InstalledGames(data)
    games("infinity-n3")

    sent = pickle.loads(pickle.dumps(games))

    assert FORCE in sent("infinity-n3").info.model_dump_json()
