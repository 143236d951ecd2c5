import pytest

from enfilade_protocol.conduct import Correct, Correction
from enfilade_protocol.lobby import (
    BotSeat,
    Fork,
    Guest,
    InviteInfo,
    MatchInfo,
    NewInvite,
    ReadInvite,
    Release,
)
from enfilade_protocol.views import ForceView
from tests.harness.served import duel, refusal

EVENT = duel(host=None, organiser="Olive", sealed=True, public=True, delay=60)
CHEAT = Guest(name="Cheat", force="a-better-list")


async def organise(here, there):
    """The organiser's admission, and each player's device and admission."""
    olive, players = await here.lobby.create(EVENT), []
    for seat, name in enumerate(["Red", "Blue"]):
        wanted = NewInvite(seat=seat, name=name, force="champion")
        invitation, device = await here.lobby.invite(olive.match, wanted), await there.device()
        players.append((device, await device.join(olive.match, invitation.invite, CHEAT)))
    return olive, players


async def test_an_organiser_seats_people_with_their_lists_locked(server):
    olive = await server.lobby.create(EVENT)
    match, player = olive.match, await server.device()
    wrong = NewInvite(seat=1, force="a-better-list")
    assert "only force" in await refusal(server.lobby.invite(match, wrong))
    assert "forbidden" in await refusal(player.join(match, None, CHEAT))

    wanted = NewInvite(seat=1, name="Blue", force="champion")
    invite = (await server.lobby.invite(match, wanted)).invite
    read = f"POST /matches/{match}/invites/read"
    about = await player.call(read, InviteInfo, ReadInvite(invite=invite))
    assert (about.seat, about.name, about.locked) == (1, "Blue", True)
    assert "for a person" in await refusal(player.add_bot(match, invite, BotSeat(seat=0)))
    assert "forbidden" in await refusal(server.connect(match, invite))

    admission = await player.join(match, invite, CHEAT)
    assert (admission.seat, admission.invite, (await player.reenter(match)).invite) == (1, "", "")
    assert [seat.name for seat in (await player.info(match)).seats] == [None, "Blue"]
    assert [each.role for each in await server.lobby.my_matches()] == ["organiser"]


@pytest.mark.parametrize("wanted", [duel(organiser="Olive"), duel(sealed=True)])
async def test_only_an_organiser_who_does_not_play_may_seal_a_log(server, wanted):
    assert "organiser" in await refusal(server.lobby.create(wanted))


async def test_a_sealed_log_opens_to_others_only_when_it_is_released(nodes):
    here, there = nodes
    olive, ((red, admission), _) = await organise(here, there)
    match, release = olive.match, f"POST /matches/{olive.match}/release"
    await (await there.connect(match, admission.credential)).resign()

    for request in (
        red.log(match),
        red.replay(match),
        red.replay(match, "seat:1"),
        red.fork(match, Fork(audience="spectator", frame=3, name="Red")),
        red.rematch(match),
    ):
        assert "sealed" in await refusal(request)
    assert "forbidden" in await refusal(red.call(release, MatchInfo, Release()))
    assert await red.replay(match, "seat:0") != await red.replay(match, "spectator")
    headers = {"Authorization": f"Bearer {olive.credential}"}
    log = await there.http.get(f"/api/matches/{match}/log", headers=headers)

    assert not (await here.lobby.call(release, MatchInfo, Release())).terms.sealed
    assert await red.log(match) == log.content
    assert await red.rematch(match)


async def test_under_a_seal_only_the_organiser_s_people_may_commentate(nodes):
    here, there = nodes
    olive, players = await organise(here, there)
    match, credentials = olive.match, [admission.credential for _, admission in players]
    red, blue = [await here.connect(match, credential) for credential in credentials]
    await red.propose("commentary")
    await blue.vote(1, agree=True)
    await red.resign()

    for credential in None, credentials[0]:
        assert "sealed" in await refusal(there.connect(match, credential, commentator=True))
    official = await there.enter(match, olive.credential, commentator=True)
    assert official.greeting[0].role == "commentator"

    await here.lobby.call(f"POST /matches/{match}/release", MatchInfo, Release())
    assert (await there.enter(match, commentator=True)).greeting[0].role == "commentator"


async def test_a_referee_sees_no_secret_and_no_delay_and_corrects_once(nodes):
    here, there = nodes
    olive, ((_, red), _) = await organise(here, there)
    invitation = await here.lobby.invite(olive.match, NewInvite())
    admission = await there.lobby.join(olive.match, invitation.invite, Guest(name="Ref"))
    wires = [await node.enter(olive.match, admission.credential) for node in nodes]
    ruling = Correct(id="ruling", correction=Correction(piece="p2", health=5))
    player = await here.enter(olive.match, red.credential)
    assert (await player.ask(ruling)).code == "forbidden"
    rows = len(await here.store.rows(olive.match))

    assert [(await wire.ask(ruling)).type for wire in wires] == ["accepted"] * 2

    assert len(await here.store.rows(olive.match)) == rows + 1
    counters = [force.counters for force in wires[0].view.every(ForceView)]
    assert [[(c.label, c.value) for c in each] for each in counters] == [
        [("Points", 0)],
        [("Points", 5)],
    ]
