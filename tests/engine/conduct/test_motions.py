import pytest

from enfilade.engine.asking import plain_option
from enfilade.engine.conduct import commands
from enfilade.engine.errors import Refusal
from enfilade.engine.match_events import Drawn, Noted, Rewound
from enfilade.engine.state import FURTHEST_TAKEBACK
from enfilade.engine.verify import verify
from enfilade_protocol.conduct import Correction, MotionView, Propose, Resign, StepAway, Vote
from tests.harness.duel import DUEL, Struck, endless
from tests.harness.sitting import Sitting, choose


def motions(duel):
    return [(each.text, each.awaiting) for each in duel.views["spectator"].every(MotionView)]


def struck(players=2):
    """Seat 0 has won the bidding and rolled, and seat 1 may parry."""
    duel = Sitting(DUEL, players=players)
    for seat in range(players):
        duel.answer(seat, choose("bid", amount=int(seat == 0)))
    return duel


def test_a_decision_that_taught_nothing_is_taken_back_alone():
    duel = Sitting(DUEL)
    duel.answer(0, choose("bid"))
    duel.send(0, Propose, motion="takeback")

    assert duel.deciding == [0, 1]
    assert not motions(duel)


def test_a_lone_undo_ends_at_another_players_decision():
    duel = Sitting(DUEL, players=3)
    duel.answer(0, choose("bid"))
    duel.answer(1, choose("bid"))
    duel.send(0, Propose, motion="takeback")

    assert motions(duel) == [("to take back their last decision", (1, 2))]


@pytest.mark.parametrize(
    "telling",
    [
        lambda match: match.roll(1, 6),
        lambda match: match.introduce({"s1.7": (0, 0, 0)}),
        lambda match: match.window_opens(1, visibly_able=False),
    ],
    ids=["roll", "reveal", "reaction check"],
)
def test_a_lone_undo_ends_at(telling):
    def probe(match):
        yield from match.choose(0, "Go?", [plain_option("Go", "move", None)])
        telling(match)

    duel = Sitting(endless(probe))
    duel.answer(0, choose("Go"))
    duel.send(0, Propose, motion="takeback")

    assert motions(duel)
    assert not duel.events(Rewound)


def monologue(choice, count):
    """Seat 0 decides, and then seat 1 so many times. Only a shout is seen."""

    def step(match):
        seat = int(match.table.round > 1)
        options = [plain_option("Shout", "move", 1), plain_option("Think", "move", 0)]
        if (yield from match.choose(seat, "Now?", options)):
            match.emit(Struck(seat, 1), Noted("A shout."))

    duel = Sitting(endless(step), paranoid=False)
    duel.answer(0, choose("Shout"))
    for _ in range(count):
        duel.answer(1, choose(choice))
    return duel


@pytest.mark.parametrize(
    ("choice", "count"), [("Shout", FURTHEST_TAKEBACK - 2), ("Think", 2 * FURTHEST_TAKEBACK)]
)
def test_a_takeback_s_reach_is_counted_in_what_everyone_has_seen(choice, count):
    duel = monologue(choice, count)
    duel.send(0, Propose, motion="takeback")
    duel.send(1, Vote, motion=1, agree=True)

    assert (duel.deciding, duel.table.round) == ([0], 1)
    assert [chair.decided for chair in duel.record.chairs] == [0, 0]
    duel.check_restore()


def test_an_older_decision_stands_and_its_table_is_let_go():
    duel = monologue("Shout", FURTHEST_TAKEBACK - 1)
    duel.send(0, Propose, motion="takeback")
    assert motions(duel)

    duel.answer(1, choose("Shout"))

    assert not motions(duel)
    assert len(duel.referee.state.checkpoints) <= FURTHEST_TAKEBACK + 1
    with pytest.raises(Refusal, match="recent enough"):
        duel.send(0, Propose, motion="takeback")


def test_a_takeback_by_consent_is_played_on_with_fresh_dice_and_still_verifies():
    duel = struck()
    duel.send(0, Propose, motion="takeback")
    duel.send(1, Vote, motion=1, agree=True)
    assert [duel.prompt(seat).title for seat in duel.deciding] == ["Bid", "Bid"]

    duel.play_out()
    public = [each.dice.index for each in duel.events(Drawn) if each.dice.stream == "public"]
    assert public == [0, 2, 4, 6]
    verify(lambda _: DUEL, duel.entries)


def test_one_refusal_ends_a_proposal_and_play_goes_on():
    duel = struck(players=3)
    duel.send(0, Propose, motion="takeback")
    duel.send(2, Vote, motion=1, agree=True)
    duel.send(1, Vote, motion=1, agree=False)

    assert not motions(duel)
    assert duel.prompt(1).title == "Parry?"
    with pytest.raises(Refusal, match="no longer open"):
        duel.send(1, Vote, motion=1, agree=True)


def test_a_takeback_lapses_when_its_proposer_plays_on():
    duel = struck()
    duel.send(0, Propose, motion="takeback")
    duel.answer(1, choose("Stand"))
    duel.answer(0, choose("bid"))

    assert not motions(duel)


def test_nobody_consents_to_their_own_proposal():
    duel = struck()
    duel.send(0, Propose, motion="draw")
    with pytest.raises(Refusal, match="not waiting for you"):
        duel.send(0, Vote, motion=1, agree=True)


def test_an_agreed_draw_ends_the_match():
    duel = struck()
    duel.send(0, Propose, motion="draw")
    duel.send(1, Vote, motion=1, agree=True)

    assert duel.record.result.winners == ()
    assert not duel.deciding
    verify(lambda _: DUEL, duel.entries)


@pytest.mark.parametrize("motion", ["draw", "commentary", "takeback"])
def test_a_minder_gives_up_neither_the_chances_nor_the_secrets_of_its_player(motion):
    duel = struck()
    duel.send(1, StepAway, away=True)
    duel.send(0, Propose, motion=motion)

    assert [awaiting for _, awaiting in motions(duel)] == [(1,)]


def test_the_others_may_vote_a_bot_into_an_absent_seat():
    duel = struck(players=3)
    duel.send(0, Propose, motion="mind", seat=1)
    duel.send(2, Vote, motion=1, agree=True)

    assert duel.record.chairs[1].away


def test_a_second_absentee_does_not_block_the_vote_on_the_first():
    duel = struck(players=4)
    duel.send(0, Propose, motion="mind", seat=1)
    assert not duel.record.chairs[1].away

    duel.send(2, Vote, motion=1, agree=True)
    assert duel.record.chairs[1].away


def test_one_player_may_not_vote_out_the_only_other_but_may_ask():
    duel = struck()
    duel.send(0, Propose, motion="mind", seat=1)
    assert motions(duel) == [("that a bot play for Blue", (1,))]

    duel.send(1, Vote, motion=1, agree=True)
    assert duel.record.chairs[1].away


@pytest.mark.parametrize("seat", [None, 0, 2, 5])
def test_a_bot_is_proposed_only_for_another_person(seat):
    duel = struck(players=3)
    duel.send(2, StepAway, away=True)
    with pytest.raises(Refusal, match="another person"):
        duel.send(0, Propose, motion="mind", seat=seat)


def test_a_proposal_lapses_when_its_proposer_resigns():
    duel = struck(players=3)
    duel.send(0, Propose, motion="draw")
    duel.send(0, Resign)

    assert not motions(duel)


def test_a_correction_by_consent_changes_the_table_and_is_told_to_all():
    duel = struck()
    duel.send(0, Propose, motion="correct", correction=Correction(piece="p2", health=5))
    assert duel.table.points == (0, 0)

    duel.send(1, Vote, motion=1, agree=True)
    assert duel.table.points == (0, 5)
    assert "Corrected by consent: a champion has 5 points." in [
        each.text for each in duel.heard("spectator")
    ]


def test_a_referee_corrects_without_consent_but_only_what_all_can_see():
    duel = struck()
    duel.keep(duel.referee.correct(Correction(piece="p1", health=3)))
    assert duel.table.points == (3, 0)

    with pytest.raises(Refusal, match="everyone can see"):
        duel.referee.correct(Correction(piece="s0.0", health=3))


def test_a_seat_that_floods_the_log_may_still_play_vote_return_and_resign(monkeypatch):
    monkeypatch.setattr(commands, "MOST_BESIDE_PLAY", 2)
    duel = struck()
    duel.set_waiting(1, "never")
    duel.send(1, StepAway, away=True)

    for flood in (
        lambda: duel.send(1, Propose, motion="draw"),
        lambda: duel.set_waiting(1, "always"),
        lambda: duel.prefer(1, "parry", "always"),
    ):
        with pytest.raises(Refusal, match="The limit is 2"):
            flood()

    duel.send(1, StepAway, away=False)
    duel.send(0, Propose, motion="draw")
    duel.send(1, Vote, motion=1, agree=False)
    duel.answer(1, choose("Stand"))
    duel.send(1, Resign)
    assert duel.record.result.winners == (0,)
