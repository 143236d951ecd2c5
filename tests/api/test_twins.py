"""Twins on every way out of the server: frames, resync, refusals, HTTP and export."""

from dataclasses import replace

import pytest

from enfilade.engine.match_events import Answered
from enfilade.engine.projection import PROJECTION_VERSION
from enfilade.games import find_game
from enfilade.games.infinity.rosters import ready_made
from enfilade.rooms.places import Charter
from enfilade_protocol.conduct import Correction, Propose, Vote
from enfilade_protocol.lobby import Fork, Terms
from enfilade_protocol.logfile import read_row
from enfilade_protocol.messages import Answer, Resume
from enfilade_protocol.views import TurnView
from tests.harness.duel import DUEL, in_one_part, view
from tests.harness.served import bid, refusal, serving
from tests.harness.sitting import Sitting

KEEPER = 1

pytestmark = pytest.mark.usefixtures("wall")


class LuckyDuel(Sitting):
    """A duel in which the keeper's secret die is given."""

    def __init__(self, luck):
        self.luck = luck
        super().__init__(DUEL, paranoid=False)

    def _face(self, record, stream, index, sides):
        return self.luck if stream == KEEPER else super()._face(record, stream, index, sides)


PHANTOM = {"name": "Phantom", "cc": 9, "bs": 5, "ph": 9, "wip": 9, "arm": 0}
PHANTOM["options"] = [{"name": "HMG", "weapons": ["HMG"], "skills": ["TO Camouflage"], "cost": 1}]


def skirmish_with(**hidden_trooper):
    roster = ready_made()["ashfall-reavers"].model_dump(mode="json") | {"units": [PHANTOM]}
    roster["troopers"][-1] |= hidden_trooper
    forces = ["meridian-lance", roster]
    return Sitting(find_game("infinity-n3"), "skirmish", forces=forces, paranoid=False)


def next_answer(sitting):
    """The keeper takes defaults, and the other seat is a bot."""
    seat = sitting.deciding[0]
    prompt = sitting.prompt(seat).id
    sitting.accept_default(seat) if seat == KEEPER else sitting.let_bot_answer(seat)
    events = map(sitting.game.codec.load, read_row(sitting.rows[-1]))
    sent = next(event for event in events if isinstance(event, Answered))
    return seat, Answer(id=sent.command, prompt=prompt, picks=sent.picks, nonce=sent.nonce)


async def evidence(server, sitting, commands):
    """Every byte that the keeper's opponent and a spectator can get, but for the match's id."""
    match, credentials = await server.plant(sitting)
    seats = [await server.enter(match, credential) for credential in credentials]
    outsiders = {credentials[0]: seats[0], None: await server.enter(match)}
    seen = []
    for number in range(commands):
        seat, answer = next_answer(sitting)
        assert (await seats[seat].ask(answer)).type == "accepted"
        for credential, wire in outsiders.items():
            await wire.ask(Answer(id="pry", prompt=number // 2, picks=(), nonce="pry"))
            for n in (0, wire.view.n - 1) if number % 4 == 0 else ():
                resume = Resume(n=n, projection=PROJECTION_VERSION)
                seen += (await server.enter(match, credential, resume)).received
    for route in "", "/log", "/replay", "/replay?as=seat:0", "/replay?as=spectator":
        response = await server.http.get(f"/api/matches/{match}{route}")
        seen += [response.status_code, response.text.replace(match, "")]
    return seen + [wire.received for wire in outsiders.values()]


async def assert_alike(server, twins, commands):
    first, second = [await evidence(server, twin, commands) for twin in twins]
    assert twins[0].rows != twins[1].rows
    assert first == second, "an outsider can tell the twins apart"


async def test_a_secret_roll_leaves_by_no_way(server):
    await assert_alike(server, [LuckyDuel(1), LuckyDuel(6)], commands=8)


async def test_who_the_hidden_trooper_is_leaves_by_no_way(server):
    twins = [skirmish_with(), skirmish_with(unit="Phantom", option="HMG")]

    await assert_alike(server, twins, commands=20)

    assert twins[0].table.phase == "orders"


async def evidence_around_play(server, sitting, wall, leaning):
    """The same, over standing orders, takebacks, chat, a delayed gallery, lists and forks."""
    charter = Charter(terms=Terms(public=True, delay=5))
    match, (red, blue) = await server.plant(sitting, charter)
    rival, watcher = await server.enter(match, red), await server.enter(match)
    keeper = await server.connect(match, blue)
    if leaning:
        await keeper.prefer("preference:parry", leaning)
    await rival.ask(bid(command="first"))
    await keeper.request(bid(9, command="first"))
    await keeper.propose("takeback")
    await rival.ask(Vote(id="vote", motion=1, agree=True))
    await rival.ask(Propose(id="fix", motion="correct", correction=Correction(piece="s1.0")))
    await keeper.say("Sorry.")
    await keeper.step_away()
    wall.seconds += 5
    late = await server.enter(match)
    await watcher.drain()
    await rival.drain()
    wall.seconds -= 5
    (listed,) = [e for e in await server.lobby.public_matches("playing") if e.info.match == match]
    told = [listed.model_dump_json().replace(match, "")]
    told += [await refusal(server.lobby.fork(match, Fork(frame=3, name="Red")))]
    told += [await refusal(server.connect(match, commentator=True))]
    assert late.view.n == watcher.view.n > 3
    return told, rival.received, watcher.received, late.received


async def test_neither_a_secret_nor_a_standing_order_leaves_by_the_ways_around_play(tmp_path, wall):
    async with serving(tmp_path, bot_pause=600) as server:
        first = await evidence_around_play(server, LuckyDuel(1), wall, None)
        second = await evidence_around_play(server, LuckyDuel(6), wall, "always")

    assert first == second


async def test_a_leak_is_caught(tmp_path):
    def leaky_view(viewer, table):
        return [*view(viewer, table), TurnView(round=str(table.luck), phase="")]

    leaky = replace(DUEL, view=in_one_part(leaky_view))
    async with serving(tmp_path, game=leaky) as server:
        with pytest.raises(AssertionError, match="tell the twins apart"):
            await assert_alike(server, [LuckyDuel(1), LuckyDuel(6)], commands=1)
