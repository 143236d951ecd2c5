"""`enfilade serve`, and its settings."""

import json
import resource
import socket

import httpx
import pytest

from enfilade import geometry
from enfilade.api import server
from enfilade.cli.settings import read_settings
from enfilade.engine.errors import Refusal
from enfilade.games import GAMES
from enfilade.store.opening import open_store
from enfilade_protocol.client import Connection, Lobby
from enfilade_protocol.lobby import Guest, NewMatch
from tests.harness.served import PATIENCE
from tests.harness.services import NodeProcess


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_unset(monkeypatch):
    for name, value in {
        "PORT": "81",
        "HOST": " 0.0.0.0 ",
        "REDIS": "",
        "LOG_LEVEL": "INFO",
    }.items():
        monkeypatch.setenv(f"ENFILADE_{name}", value)

    settings = read_settings(port=0, host=None)

    assert (settings.port, settings.host, settings.redis) == (0, "0.0.0.0", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("port", 70_000),
        ("public_url", "club.test"),
        ("public_url", "https://club.test/enfilade"),
        ("database", "mysql://root:hunter2@db"),
        ("redis", "localhost"),
        ("bot_pause", float("inf")),
        ("commentary_delay", 0),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(Refusal, match=f"A setting is wrong. {name}") as refusal:
        read_settings(**{name: value})

    assert "hunter2" not in refusal.value.reason


async def test_serve_prints_its_address_offers_every_game_and_logs_no_secret(tmp_path):
    with NodeProcess("enfilade.cli", "serve", "--data", tmp_path, bot_pause=0) as node:
        async with Lobby(node.url) as lobby, httpx.AsyncClient(base_url=node.url) as http:
            games = (await lobby.games()).games
            assert [game.id for game in games] == list(GAMES)
            wanted = NewMatch(game=games[0].id, scenario="skirmish", host=Guest(name="Red"))
            host = await lobby.create(wanted)
            async with Connection(node.url, host.match, host.credential):
                metrics = (await http.get("/metrics")).text
        node.process.terminate()
        assert node.process.wait(PATIENCE) == 0
        _, address, *lines = node.output.splitlines()

    assert address == f"Enfilade is serving at {node.url}"
    assert [json.loads(line)["event"] for line in lines] == ["match_created", "drained"]
    assert {"enfilade_matches_total 1.0", "enfilade_rooms 1.0"} <= set(metrics.splitlines())
    async with open_store(tmp_path, None) as store:
        seed = (await store.keys(host.match)).seed
    for secret in host.credential, host.invite, seed:
        assert secret not in "".join(lines) + metrics


def test_a_port_that_is_taken_is_said_in_one_line(enfilade):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        error = enfilade("serve", "--port", taken.getsockname()[1]).error

    assert "Address already in use" in error
    assert error.endswith("Choose another --host or --port.")


def test_a_server_makes_room_for_more_sockets_than_it_inherits(enfilade, monkeypatch):
    monkeypatch.setattr(geometry, "warm_up", lambda: None)
    monkeypatch.setattr(server, "run", lambda *_: None)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, limits[1]))
    try:
        enfilade("serve", "--port", 0)
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 512
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_a_database_that_cannot_be_used_is_said_without_its_password(
    enfilade, database, monkeypatch
):
    monkeypatch.setattr(geometry, "warm_up", lambda: None)
    monkeypatch.setattr(server, "start_logging", lambda _: None)
    mistyped = database.replace("enfilade@", "enfilade:hunter2@") + "x"

    error = enfilade("serve", "--port", 0, "--database", mistyped).error

    assert error.startswith("enfilade: Postgres cannot be used: database")
    assert "hunter2" not in error
