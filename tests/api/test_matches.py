import asyncio
import re

import pytest

from enfilade.engine.verify import verify
from enfilade.store.interface import Unavailable
from enfilade_protocol.client import Declined
from enfilade_protocol.lobby import BotSeat, Guest, Problem
from enfilade_protocol.logfile import read_log
from enfilade_protocol.messages import Frame
from tests.harness.node import find_game
from tests.harness.served import duel, play_defaults, serving

BLUE = Guest(name="Blue")
DUEL = {"game": "duel", "scenario": "bout"}


def problem(response):
    return response.status_code, Problem.model_validate_json(response.content).code


async def test_the_offering_lists_games_and_bots(server):
    offering = await server.lobby.games()

    assert [game.id for game in offering.games] == ["duel"]
    assert "random" in offering.bots


async def test_a_host_a_guest_and_bots_fill_the_seats_and_play_begins(server):
    host = await server.lobby.create(duel(4, bots=[0]))
    guest = await server.lobby.join(host.match, host.invite, BLUE)
    assert (host.seat, guest.seat) == (1, 2)
    assert (await server.lobby.info(host.match)).stage == "seating"

    info = await server.lobby.add_bot(host.match, host.invite, BotSeat(seat=3))

    assert (info.game, info.scenario, info.stage) == ("duel", "bout", "playing")
    assert [seat.name for seat in info.seats] == ["Random 1", "Red", "Blue", "Random 4"]
    assert [seat.bot for seat in info.seats] == [True, False, False, True]


async def test_links_use_the_origin_of_the_request(server):
    response = await server.http.post("/api/matches", json=DUEL, headers={"host": "club.test:81"})

    made = response.json()
    assert made["invite_url"] == f"http://club.test:81/m/{made['match']}/join#{made['invite']}"
    assert made["watch_url"] == f"http://club.test:81/m/{made['match']}/watch"


async def test_links_use_the_public_url_if_there_is_one(tmp_path):
    async with serving(tmp_path, public_url=" HTTPS://League.test:443/ ") as server:
        host = await server.lobby.create(duel())

    assert host.watch_url == f"https://league.test/m/{host.match}/watch"


async def test_each_match_has_its_own_secret_entropy(server):
    made = [await server.lobby.create(duel()) for _ in range(5)]

    seeds = [(await server.store.keys(each.match)).seed for each in made]
    tokens = [token for each in made for token in (each.match, each.invite, each.credential)]
    tables = {(await server.history(each.match)).state.record.setup.table_seed for each in made}
    assert (len({*seeds, *tokens}), len(tables)) == (20, 5)
    assert all(re.fullmatch("[0-9a-f]{32,}", secret) for secret in seeds + tokens)


async def test_a_table_seed_that_is_given_is_kept_and_fixes_no_die(server):
    made = [await server.lobby.create(duel().model_copy(update={"table_seed": 0})) for _ in "ab"]

    first, second = [(await server.history(each.match)).state.record for each in made]
    assert first.setup.table_seed == second.setup.table_seed == 0
    assert first.seed_hash != second.seed_hash


async def test_credentials_and_invites_are_never_stored(server, tmp_path):
    host = await server.lobby.create(duel())
    guest = await server.lobby.join(host.match, host.invite, BLUE)

    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert host.match.encode() in stored
    for secret in host.credential, guest.credential, host.invite:
        assert secret.encode() not in stored


async def test_guests_who_join_at_once_each_get_a_seat_of_their_own_or_a_refusal(server):
    host = await server.lobby.create(duel(4))

    joins = (server.lobby.join(host.match, host.invite, BLUE) for _ in range(5))
    outcomes = await asyncio.gather(*joins, return_exceptions=True)

    admitted = [each for each in outcomes if not isinstance(each, Declined)]
    assert sorted(each.seat for each in admitted) == [1, 2, 3]
    assert {each.reason for each in outcomes if each not in admitted} == {"Every seat is taken."}
    for each in admitted:
        assert (await server.connect(host.match, each.credential)).seat == each.seat


async def test_a_guest_keeps_the_seat_whose_write_went_unanswered(server, monkeypatch):
    host, append = await server.lobby.create(duel(3)), server.store.append

    async def unanswered(row):
        await append(row)
        raise Unavailable

    monkeypatch.setattr(server.store, "append", unanswered)
    guest = await server.lobby.join(host.match, host.invite, BLUE)

    seats = (await server.lobby.info(host.match)).seats
    assert [seat.name for seat in seats] == ["Red", "Blue", None]
    assert (await server.connect(host.match, guest.credential)).seat == guest.seat == 1


async def test_a_seat_needs_the_invite_of_its_own_match(server):
    host, other = await server.lobby.create(duel()), await server.lobby.create(duel())
    bodies = {"seats": {"guest": {"name": "Eve"}}, "bots": {"bot": {"seat": 1}}}

    for route, body in bodies.items():
        path = f"/api/matches/{host.match}/{route}"
        response = await server.http.post(path, json={"invite": other.invite, **body})
        assert problem(response) == (403, "forbidden")
    assert (await server.lobby.info(host.match)).stage == "seating"


async def test_a_match_that_cannot_be_made_is_explained_and_leaves_nothing(server):
    cases = [
        ({"game": "chess"}, 404, "not 'chess'"),
        ({"scenario": "siege"}, 422, "not 'siege'"),
        ({"players": 7}, 400, "players: "),
        ({"host": {"name": "a\nb"}}, 400, "host.name: "),
        ({"host": {"name": "Red", "force": "horde"}}, 422, "only force"),
        ({"bots": [{"seat": 1}, {"seat": 1}]}, 422, "Seat 2 is not free"),
        ({"bots": [{"seat": 4}]}, 422, "Seat 5 is not free"),
        ({"bots": [{"seat": 0, "bot": "oracle"}]}, 404, "not 'oracle'"),
        ({"bots": [{"seat": 0}, {"seat": 1}], "host": {"name": "Red"}}, 422, "Every seat"),
        ({"settings": {"mood": "sour"}}, 422, "not 'sour'"),
        ({"seed": "mine"}, 400, "seed: "),
    ]
    for change, status, cause in cases:
        response = await server.http.post("/api/matches", json=DUEL | change)
        assert (response.status_code, cause in response.json()["reason"]) == (status, True), change
    assert await server.store.matches() == []


async def test_every_error_is_a_problem(server):
    http, json = server.http, {"content-type": "application/json"}

    assert problem(await http.get("/api/nothing")) == (404, "not_found")
    assert problem(await http.get(f"/api/matches/{'0' * 32}")) == (404, "not_found")
    assert problem(await http.get("/api/matches/%00/log")) == (404, "not_found")
    assert problem(await http.delete("/api/games")) == (405, "malformed")
    assert problem(await http.post("/api/matches", data=DUEL)) == (415, "malformed")
    for body, status in (b"{", 400), (b"\xff", 400), (b"[" * 60_000, 400), (b" " * 70_000, 413):
        response = await http.post("/api/matches", content=body, headers=json)
        assert problem(response) == (status, "malformed")


async def test_a_fault_of_the_server_is_a_problem_that_quotes_nothing(server, monkeypatch):
    monkeypatch.setattr(server.node, "find_game", lambda _: {}["the hidden trooper"])

    response = await server.http.post("/api/matches", json=DUEL)

    assert problem(response) == (500, "illegal")
    assert "trooper" not in response.text


async def test_a_live_match_gives_out_neither_log_nor_replay(server):
    match, _ = await server.seated()

    for route in "log", "replay", "replay?as=spectator", "replay?as=seat:0":
        assert problem(await server.http.get(f"/api/matches/{match}/{route}")) == (403, "forbidden")


async def test_a_replay_is_the_frames_that_were_sent_and_the_log_verifies(server):
    host = await server.lobby.create(duel())
    heard = {"seat:0": [], "spectator": []}
    player = await server.connect(host.match, host.credential, observe=heard["seat:0"].append)
    watcher = await server.connect(host.match, observe=heard["spectator"].append)
    await server.lobby.add_bot(host.match, host.invite, BotSeat(seat=1))
    await play_defaults(player)
    await watcher.until(lambda view: view.match.result)

    for audience, (_, snapshot, *rest) in heard.items():
        replay = await server.lobby.replay(host.match, audience)
        assert replay[snapshot.n :] == [each for each in rest if isinstance(each, Frame)]
    download = await server.http.get(f"/api/matches/{host.match}/log")
    assert download.headers["content-disposition"].startswith("attachment")
    assert (
        verify(find_game, read_log(download.text)).state.record.result == player.view.match.result
    )
    for audience, code in ("seat:2", "not_found"), ("umpire", "malformed"):
        with pytest.raises(Declined) as declined:
            await server.lobby.replay(host.match, audience)
        assert declined.value.code == code
