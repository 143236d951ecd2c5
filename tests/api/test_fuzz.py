"""Hostile input: no crash, no hang, no change of state, and no effect on another match.

`make fuzz` is the long run.
"""

import asyncio
import copy
import json
import os
from contextlib import AsyncExitStack, suppress
from functools import cache
from itertools import count
from random import Random
from types import SimpleNamespace
from urllib.parse import quote

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from enfilade.api.settings import Settings
from enfilade.engine.history import History
from enfilade.engine.state import Setup
from enfilade.engine.verify import verify
from enfilade.games import GAMES
from enfilade.rooms.places import Pass
from enfilade_protocol.lobby import Problem
from enfilade_protocol.logfile import FIRST_LINK, HEADER, LogError, read_log, write_entry
from tests.harness.node import find_game
from tests.harness.served import duel, serving
from tests.harness.sitting import Sitting

fuzzing = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

IDS = count()
MOST_POSITIONS = 8
UNLIMITED = {name: 10**9 for name in Settings.model_fields if "_per_" in name}

numbers = st.integers(-3, 12) | st.integers(-(2**63), 2**63)
lengths = st.integers(-100_000, 100_000) | st.integers(0, 9_000)
points = st.tuples(lengths, lengths, st.just(0) | lengths).map(list)
words = st.sampled_from(["", "p1", "p9", "s0.0", "s1.1", "public", "duel", "random", "\0"])
plain = st.none() | st.booleans() | numbers | st.floats() | words | st.text(max_size=70) | points
anything = st.recursive(
    plain,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)
indices = st.integers(0, 10**6)
changes = st.lists(st.tuples(indices, anything), max_size=2)
nudges = st.lists(st.tuples(indices, lengths | points | words | st.lists(points)), max_size=2)


def places(value):
    """Each container and key in a document."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(document, edits):
    document = copy.deepcopy(document)
    for index, value in edits:
        if found := list(places(document)):
            container, key = found[index % len(found)]
            container[key] = copy.deepcopy(value)
    return document


@cache
def recorded(game_id):
    """A whole match, and the first moment at which each kind of parameter was asked for."""
    game = find_game(game_id)
    scenario = [each.id for each in game.info.scenarios if 2 in each.players][-1]
    sitting, positions = Sitting(game, scenario, paranoid=False), {}
    while sitting.deciding:
        prompt = sitting.prompt(sitting.deciding[0])
        options = [option for question in prompt.questions for option in question.options]
        if kinds := frozenset(each.kind for option in options for each in option.parameters):
            here = SimpleNamespace(rows=sitting.rows[:], seed=sitting.seed, record=sitting.record)
            positions.setdefault(kinds, (here, prompt))
        sitting.let_bot_answer()
    return sitting, list(positions.values())[:MOST_POSITIONS]


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """A server, and a match on it that nothing is aimed at."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        opened = serving(tmp_path_factory.mktemp("fuzz"), bot_pause=10**6, **UNLIMITED)
        server = runner.run(stack.enter_async_context(opened))
        bystander, _ = runner.run(server.seated())
        watcher = runner.run(server.enter(bystander))
        yield SimpleNamespace(run=runner.run, server=server, seats={})
        assert runner.run(watcher.drain()) == []
        assert len(runner.run(server.store.rows(bystander))) == 3
        runner.run(stack.aclose())


def request_for(prompt, kind, choice, edits):
    """A well-formed request about the prompt, with the edits made to one option's values."""
    index = choice % len(prompt.questions)
    options = prompt.questions[index].options
    option = options[choice // len(prompt.questions) % len(options)]
    defaults = {each.name: to_jsonable_python(each.default) for each in option.parameters}
    pick = {"option": option.id, "values": mutated(defaults, edits)}
    picks = [pick if n == index else {"option": q.default} for n, q in enumerate(prompt.questions)]
    paths = [each.name for each in option.parameters if each.kind == "path"] or ["path"]
    waypoints = mutated([[3000, 3000, 0]], edits)
    fields = {
        "answer": {"picks": picks, "nonce": "n"},
        "ask_preview": {"question": index, "pick": pick},
        "ask_route": {
            "question": index,
            "option": option.id,
            "parameter": paths[0],
            "waypoints": waypoints,
        },
    }
    if kind == "ask_sight":
        survey = {"piece": option.piece or "p1", "path": waypoints, "field": choice % 16 == 1}
        return {"type": kind, "id": "fuzz", "survey": survey}
    return {"type": kind, "id": "fuzz", "prompt": prompt.id, **fields[kind]}


@fuzzing
@given(
    game=st.sampled_from(sorted(GAMES)),
    position=indices,
    kind=st.sampled_from(["answer", "ask_preview", "ask_route", "ask_sight"]),
    choice=indices,
    edits=nudges,
    damage=st.none() | changes | st.binary(max_size=40) | st.tuples(indices, st.binary(max_size=3)),
)
def test_the_websocket_answers_anything(target, game, position, kind, choice, edits, damage):
    positions = recorded(game)[1]
    key = game, position % len(positions)
    start, prompt = positions[key[1]]
    request = request_for(prompt, kind, choice, edits)
    data = msgpack.packb(mutated(request, damage) if isinstance(damage, list) else request)
    if isinstance(damage, tuple):
        cut = damage[0] % len(data)
        data = data[:cut] + damage[1] + data[cut + 1 :]

    async def attack(server):
        if key not in target.seats:
            match, credentials = await server.plant(start)
            target.seats[key] = match, await server.enter(match, credentials[prompt.seat])
        match, wire = target.seats.pop(key)
        *before, reply = await wire.exchange(damage if isinstance(damage, bytes) else data)
        written = len(await server.store.rows(match, len(start.rows)))
        if reply.type == "accepted":
            assert written == 1
            await wire.socket.close()
        else:
            assert (written, before) == (0, [])
            assert "server met a fault" not in getattr(reply, "reason", "")
            target.seats[key] = match, wire

    target.run(attack(target.server))


CORRECTION = {"piece": "p1", "at": [900, 900, 0], "health": 1, "gain": "Prone", "orders": 1}
BESIDE_PLAY = [
    *({"type": "propose", "motion": motion} for motion in ("takeback", "draw", "commentary")),
    {"type": "propose", "motion": "mind", "seat": 1},
    *({"type": "propose", "motion": "correct", "correction": {"piece": "p1", key: value}}
      for key, value in CORRECTION.items()),
    *({"type": "correct", "correction": {"piece": "p1", key: value}}
      for key, value in CORRECTION.items()),
    {"type": "vote", "motion": 1, "agree": True},
    {"type": "unpause"},
    {"type": "step_away", "away": True},
    {"type": "say", "channel": "table", "text": "Hello", "name": "Wes"},
    {"type": "gesture", "channel": "team", "points": [[1, 2, 0]]},
]  # fmt: skip


@fuzzing
@given(
    game=st.sampled_from(sorted(GAMES)),
    sender=st.integers(0, 3),
    message=st.sampled_from(BESIDE_PLAY),
    edits=nudges | changes,
)
def test_the_websocket_answers_any_conduct_or_talk(target, game, sender, message, edits):
    """One match takes it all, so that proposals, votes and corrections meet each other."""

    async def attack(server):
        if game not in target.seats:
            match, credentials = await server.plant(recorded(game)[1][-1][0])
            referee = await Pass(role="referee", name="Ref").keep(server.store, match, match)
            wires = [await server.enter(match, each) for each in (*credentials, referee, None)]
            target.seats[game] = match, wires
        match, wires = target.seats[game]
        before = await server.store.lengths([match])
        request = mutated(message, edits) | {"id": f"fuzz{next(IDS)}"}
        reply = await wires[sender].ask(msgpack.packb(request))
        if reply.type == "refused":
            assert "server met a fault" not in reply.reason
            assert await server.store.lengths([match]) == before
        if server.node.rooms[match].record.result:
            del target.seats[game]

    target.run(attack(target.server))


@fuzzing
@given(changes, st.none() | st.binary(max_size=20))
def test_the_websocket_answers_any_hello(target, edits, noise):
    async def attack(server):
        if "hello" not in target.seats:
            target.seats["hello"] = await server.seated()
        match, (red, _) = target.seats["hello"]
        hello = {"type": "hello", "credential": red, "resume": {"n": 1, "projection": 1}}
        hello = mutated(hello | {"commentator": False}, edits)
        wire = await server.dial(match)
        await wire.send(msgpack.packb(hello) if noise is None else noise)
        reply = await wire.next()
        await wire.socket.close()
        if reply.type == "welcome":
            assert reply.seat == (0 if hello["credential"] == red else None)
        else:
            assert reply.code in ("malformed", "forbidden")

    target.run(attack(target.server))


@fuzzing
@given(
    route=st.sampled_from(["new", "seats", "bots", "", "log", "replay"]),
    edits=changes,
    other_id=st.none() | st.text(max_size=40),
    noise=st.none() | st.binary(max_size=30),
    query=st.text(max_size=12),
)
def test_the_http_api_answers_anything(target, route, edits, other_id, noise, query):
    async def attack(server):
        host = target.seats.pop("http", None) or await server.lobby.create(duel(3))
        bodies = {
            "new": duel(3, bots=[1]).model_dump(mode="json") | {"settings": {"mood": "grim"}},
            "seats": {"invite": host.invite, "guest": {"name": "Blue", "force": "champion"}},
            "bots": {"invite": host.invite, "bot": {"seat": 1, "bot": "random"}},
        }
        match = host.match if other_id is None else quote(other_id, safe="")
        path = "/api/matches" if route == "new" else f"/api/matches/{match}/{route}".rstrip("/")
        before = await server.store.matches(), await server.store.rows(host.match)
        if route in bodies:
            body = json.dumps(mutated(bodies[route], edits)) if noise is None else noise
            headers = {"content-type": "application/json"}
            response = await server.http.post(path, content=body, headers=headers)
        else:
            response = await server.http.get(path, params={"as": query})
        assert response.status_code < 500
        if response.status_code != 201:
            assert (await server.store.matches(), await server.store.rows(host.match)) == before
            target.seats["http"] = host
        if response.is_error:
            Problem.model_validate_json(response.content)

    target.run(attack(target.server))


ITEM = {"kind": "map", "game": "any", "name": "Yard", "version": 1, "content": {"a": [1]}}
LOGIN = {"name": "Red", "password": "open sesame"}
AROUND_PLAY = {
    "GET /matches": {"stage": "over", "before": 5},
    "GET /me/matches": {},
    "POST /accounts": LOGIN,
    "POST /session": LOGIN,
    "PUT /me/password": {"old": "open sesame", "new": "open sesame"},
    "PUT /me/webhook": {"url": "https://chat.test/hook"},
    "POST /shelf": ITEM,
    "GET /shelf/{item}": {},
    "PUT /shelf/{item}": ITEM,
    "POST /matches": duel(host=None, clock={"bank": 600}, organiser="Olive").model_dump(
        mode="json"
    ),
    "POST /matches/{live}/admissions": {"seat": 0},
    "POST /matches/{live}/invites": {"seat": 0, "name": "Teal", "force": None},
    "POST /matches/{live}/invites/read": {"invite": "0"},
    "POST /matches/{live}/release": {},
    "POST /matches/{over}/rematch": {"force": "champion"},
    "POST /matches/{over}/forks": {
        "audience": "seat:1",
        "frame": 3,
        "name": "Teal",
        "seat": 0,
        "bots": [{"seat": 1}],
    },
}


@pytest.fixture(scope="module")
def ids(target):
    async def furnish(server):
        (live, _), (over, (red, _)) = await server.seated(), await server.seated()
        await (await server.connect(over, red)).resign()
        item = (await server.lobby.http.post("/shelf", json=ITEM)).json()["id"]
        return {"live": live, "over": over, "item": item}

    return target.run(furnish(target.server))


@pytest.mark.usefixtures("cheap_hashes")
@fuzzing
@given(st.sampled_from(sorted(AROUND_PLAY)), changes | nudges, st.none() | st.none() | st.text())
def test_the_routes_around_play_answer_anything(target, ids, route, edits, other_id):
    named = ids if other_id is None else dict.fromkeys(ids, quote(f"x{other_id}", safe=""))
    method, path = route.format(**named).split(" ")
    fields = mutated(AROUND_PLAY[route], edits)
    if method == "GET":
        content = {"params": {key: str(value) for key, value in fields.items()}}
    else:
        content = {"content": json.dumps(fields), "headers": {"content-type": "application/json"}}

    response = target.run(target.server.lobby.http.request(method, path, **content))

    assert response.status_code < 500
    if response.is_error:
        Problem.model_validate_json(response.content)


@cache
def drafted(game_id):
    game = find_game(game_id)
    scenario = next(each.id for each in game.info.scenarios if 2 in each.players)
    return scenario, game.rosters.draft(game.complete(Setup(game_id, scenario, 2, 1)), Random(1))


@fuzzing
@given(st.sampled_from(sorted(GAMES)), changes | nudges)
def test_any_roster_is_seated_or_explained(target, game, edits):
    scenario, roster = drafted(game)
    host = {"name": "Red", "force": mutated(roster, edits)}
    body = json.dumps({"game": game, "scenario": scenario, "host": host})
    headers = {"content-type": "application/json"}

    response = target.run(target.server.http.post("/api/matches", content=body, headers=headers))

    assert response.status_code in (201, 400, 422)


def forged(entries, line, edits):
    """A log with one event changed, and its hash chain made good again."""
    link, lines = FIRST_LINK, [HEADER]
    for entry in entries:
        fields = [entry.seq, entry.type, entry.v, entry.data]
        if entry.n == line % len(entries):
            fields = mutated(fields, edits)
        written, link = write_entry(link, entry.n, *fields)
        lines.append(written)
    return b"".join(lines)


@cache
def short_match(game_id):
    sitting = Sitting(find_game(game_id), paranoid=False)
    sitting.play_out()
    return sitting


@fuzzing
@given(
    game=st.sampled_from(["duel", "duel", "infinity-n3"]),
    place=indices,
    damage=changes | nudges | st.binary(max_size=3),
)
def test_the_log_reader_reads_or_explains_anything(game, place, damage):
    sitting = short_match(game)
    log = sitting.log
    if isinstance(damage, bytes):
        cut = place % len(log)
        log = log[:cut] + damage + log[cut + 1 :]
    else:
        log = forged(sitting.entries, place, damage)
    text = log.decode(errors="replace")

    with suppress(LogError):
        list(History(find_game, list(read_log(text))).frames("all" if place % 2 else "spectator"))
    with suppress(LogError):
        history = verify(find_game, read_log(text))
        assert not isinstance(damage, bytes) or history.entries == sitting.entries
