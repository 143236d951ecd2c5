"""Finding matches, coming back to them, and playing them again."""

from random import Random

import pytest

from enfilade.engine.state import Setup
from enfilade.games import GAMES, find_game
from enfilade.rooms import listing
from enfilade_protocol.lobby import BotSeat, Fork, Guest, Listing, NewInvite, NewMatch
from enfilade_protocol.view import View
from enfilade_protocol.views import ForceView, PieceView
from tests.harness.duel import DUEL
from tests.harness.served import bid, duel, play_defaults, refusal, serving
from tests.harness.sitting import Sitting

BLUE = Guest(name="Blue")


async def in_lobby(server):
    stages = "seating", "playing", "over"
    return [[each.info.match for each in await server.lobby.public_matches(s)] for s in stages]


async def test_a_public_match_moves_through_the_lobby_and_a_private_one_is_never_there(nodes):
    here, there = nodes
    private, public = await here.lobby.create(duel()), await here.lobby.create(duel(public=True))
    assert await in_lobby(there) == [[public.match], [], []]
    assert "invite" in await refusal(there.lobby.join(private.match, None, BLUE))

    guest = await there.lobby.join(public.match, None, BLUE)
    assert await in_lobby(here) == [[], [public.match], []]

    await (await there.connect(public.match, guest.credential)).resign()
    (listed,) = await here.lobby.public_matches("over")
    assert listed.info == await here.lobby.info(public.match)
    assert listed.info.result.winners == (0,)


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_host_who_waits_alone_may_call_the_match_off(server, game_id):
    scenario = next(each.id for each in find_game(game_id).info.scenarios if 2 in each.players)
    wanted = NewMatch(game=game_id, scenario=scenario, host=BLUE, terms={"public": True})
    host = await server.lobby.create(wanted)

    await (await server.connect(host.match, host.credential)).resign()

    assert await in_lobby(server) == [[], [], []]
    assert "called off" in await refusal(server.lobby.join(host.match, host.invite, BLUE))
    assert "called off" in await refusal(server.lobby.rematch(host.match))


async def test_nobody_may_call_off_a_match_in_which_others_wait(server):
    host = await server.lobby.create(duel(3))
    organised = await server.lobby.create(duel(host=None, organiser="Olive"))

    for match in host, organised:
        guest = await server.lobby.join(match.match, match.invite, BLUE)
        player = await server.connect(match.match, guest.credential)
        assert "not begun" in await refusal(player.resign())


async def test_an_organiser_may_call_a_match_off_until_it_begins(server):
    waiting, begun = [await server.lobby.create(duel(host=None, organiser="Olive")) for _ in "ab"]
    for match in waiting, begun, begun:
        await server.lobby.join(match.match, match.invite, BLUE)
    olive = await server.connect(waiting.match, waiting.credential)
    watcher = await server.connect(waiting.match)
    assert "only watch" in await refusal(watcher.resign())

    await olive.resign()

    assert olive.view.match.result.verdict == "Olive calls the match off."
    too_late = await server.connect(begun.match, begun.credential)
    assert "has not begun" in await refusal(too_late.resign())


async def test_the_lobby_comes_in_pages_latest_first(server, wall, monkeypatch):
    monkeypatch.setattr(listing, "LOBBY_PAGE", 2)
    made = []
    for _ in range(3):
        wall.seconds += 1
        made.insert(0, (await server.lobby.create(duel(public=True))).match)

    first = await server.lobby.public_matches()
    rest = await server.lobby.call(f"GET /matches?before={first[-1].since}", Listing)

    assert [each.info.match for each in (*first, *rest.matches)] == made
    assert "malformed: stage" in await refusal(server.lobby.public_matches("secret"))


async def test_my_matches_put_my_move_first_and_finished_ones_last(nodes, wall):
    here, there = nodes
    me, rival = await here.device(), await there.device()
    made = []
    for _ in range(3):
        wall.seconds += 1
        made.append(await me.create(duel()))
        await rival.join(made[-1].match, made[-1].invite, BLUE)
    mine, theirs, over = made
    await (await there.enter(theirs.match, theirs.credential)).ask(bid())
    await (await there.connect(over.match, over.credential)).resign()

    listed = [(each.info.match, each.seat, each.your_move) for each in await me.my_matches()]

    assert listed == [(mine.match, 0, True), (theirs.match, 0, False), (over.match, 0, False)]
    assert await (await here.device()).my_matches() == ()


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_host_a_guest_and_a_bot_may_each_bring_a_roster(tmp_path, game_id):
    game = find_game(game_id)
    scenario = next(each.id for each in game.info.scenarios if 2 in each.players)
    roster = game.rosters.draft(game.complete(Setup(game_id, scenario, 2, 1)), Random(1))
    wanted = NewMatch(game=game_id, scenario=scenario, host=Guest(name="Red", force=roster))
    async with serving(tmp_path, bot_pause=600) as server:
        first, second = await server.lobby.create(wanted), await server.lobby.create(wanted)
        for wrong in {}, {"name": "Nobody"}, dict.fromkeys(roster):
            guest = Guest(name="Blue", force=wrong)
            told = await refusal(server.lobby.join(first.match, first.invite, guest))
            assert "server met a fault" not in told

        await server.lobby.join(first.match, first.invite, Guest(name="Blue", force=roster))
        await server.lobby.add_bot(second.match, second.invite, BotSeat(seat=1, force=roster))

        for match in first.match, second.match:
            record = (await server.history(match)).state.record
            assert [chair.force for chair in record.chairs] == [roster, roster]


async def test_a_rematch_is_offered_in_the_chat_and_keeps_each_seat_for_its_player(nodes):
    here, there = nodes
    red, blue = await here.device(), await there.device()
    host = await red.create(duel(3, bots=[1], public=True))
    guest = await blue.join(host.match, None, BLUE)
    assert "not over" in await refusal(red.rematch(host.match))
    players = [await there.connect(host.match, each.credential) for each in (host, guest)]
    for player in players:
        await player.resign()

    accepted = await blue.rematch(host.match)
    await players[0].until(lambda _: players[0].chat)
    assert players[0].chat[0].rematch == accepted.match
    assert "forbidden" in await refusal(here.lobby.rematch(host.match))
    assert "forbidden" in await refusal(here.lobby.join(accepted.match, None, BLUE))

    again = [await each.rematch(host.match) for each in (red, blue)]
    assert [(each.match, each.seat) for each in again] == [(accepted.match, 0), (accepted.match, 2)]
    info = await here.lobby.info(accepted.match)
    assert (info.stage, [seat.name for seat in info.seats]) == (
        "playing",
        ["Red", "Random 2", "Blue"],
    )


async def test_a_rematch_need_not_wait_for_a_player_who_has_gone_home(server):
    red = await server.device()
    host = await red.create(duel())
    guest = await server.lobby.join(host.match, host.invite, BLUE)
    await (await server.connect(host.match, guest.credential)).resign()

    again = await red.rematch(host.match)
    await red.add_bot(again.match, again.invite, BotSeat(seat=1))

    assert (await red.info(again.match)).stage == "playing"
    assert "not free" in await refusal(server.lobby.rematch(host.match))


def view_at(frames, n):
    view = View()
    for frame in frames[:n]:
        view.apply(frame)
    return view


async def test_a_fork_starts_where_a_replay_stood_with_a_seed_of_its_own(nodes):
    here, there = nodes
    sitting = Sitting(DUEL, paranoid=False)
    sitting.play_out()
    match, _ = await here.plant(sitting)
    frames = await there.lobby.replay(match, "seat:1")

    for n in 1, 3, len(frames) - 1:
        wanted = Fork(audience="seat:1", frame=n, name="Teal", seat=1, bots=[BotSeat(seat=0)])
        forked = await there.lobby.fork(match, wanted)
        player = await here.connect(forked.match, forked.credential)
        if n > 1:
            assert player.view.every(ForceView) == view_at(frames, n).every(ForceView)
        await play_defaults(player)
        assert player.view.match.seed != sitting.seed

    beyond = Fork(audience="seat:1", frame=len(frames) + 1, name="Teal")
    assert f"has {len(frames)} frames" in await refusal(here.lobby.fork(match, beyond))


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_fork_of_a_real_game_has_its_pieces_and_plays_on(tmp_path, game_id):
    sitting = Sitting(find_game(game_id), paranoid=False)
    while len(sitting.rows) < 20 or not sitting.views["spectator"].every(PieceView):
        sitting.let_bot_answer()
    async with serving(tmp_path, bot_pause=600) as server:
        match, (red, _) = await server.plant(sitting)
        wanted = Fork(audience="spectator", frame=sitting.views["spectator"].n, name="Teal")
        assert "not over" in await refusal(server.lobby.fork(match, wanted))
        await (await server.connect(match, red)).resign()

        forked = await server.lobby.fork(match, wanted)
        guest = await server.lobby.join(forked.match, forked.invite, Guest(name="B", force="none"))
        room = await server.node.room(forked.match)

        state = (await server.history(forked.match)).state
        assert state.checkpoints[0] == sitting.checkpoints()[-1]
        player = await server.connect(
            forked.match, (forked if room.record.chairs[0].prompt else guest).credential
        )
        asked = player.view.prompt
        await play_defaults(player, until=lambda view: view.prompt != asked)


async def test_a_fork_takes_nobody_s_standing_orders(server):
    sitting = Sitting(DUEL, paranoid=False)
    sitting.prefer(1, "parry", "always")
    sitting.play_out()
    match, _ = await server.plant(sitting)

    forked = await server.lobby.fork(match, Fork(frame=6, name="Teal", seat=1))

    chairs = (await server.history(forked.match)).state.record.chairs
    assert [chair.preferences for chair in chairs] == [{}, {}]


async def test_a_substitute_takes_the_seat_from_its_last_holder_on_every_device(nodes):
    here, there = nodes
    red, teal = await here.device(), await there.device()
    host = await red.create(duel())
    await there.lobby.join(host.match, host.invite, BLUE)
    tablet = await red.reenter(host.match)
    old = await here.enter(host.match, tablet.credential)
    assert "forbidden" in await refusal(red.invite(host.match, NewInvite(seat=1)))
    assert "forbidden" in await refusal(red.invite(host.match, NewInvite()))

    invitation = await red.invite(host.match, NewInvite(seat=0))
    admission = await teal.join(host.match, invitation.invite, Guest(name="Teal"))

    assert (admission.seat, admission.invite) == (0, "")
    assert "substitute has taken over" in (await old.next()).reason
    for credential in host.credential, tablet.credential:
        assert "substitute has taken over" in await refusal(there.connect(host.match, credential))
    assert "has been used" in await refusal(red.join(host.match, invitation.invite, BLUE))
    assert (await red.my_matches(), (await teal.my_matches())[0].your_move) == ((), True)
