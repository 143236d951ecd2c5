import pytest

from enfilade.engine.asking import plain_option
from enfilade.engine.conduct.events import Reprieved, TimedOut
from enfilade.engine.errors import Refusal
from enfilade_protocol.conduct import Clock, ClockView, MotionView, Propose, StepAway, Unpause, Vote
from tests.harness.duel import DUEL, Struck, endless
from tests.harness.sitting import Sitting, choose

BLITZ = Clock(bank=60, increment=10)


def clock(duel, seat):
    shown = duel.views["spectator"].every(ClockView)[seat]
    return shown.bank, shown.deadline


def deadlines(duel):
    shown = duel.views["spectator"].every(ClockView)
    return {each.seat: each.deadline for each in shown if each.deadline}


def time_out(duel, seat):
    duel.now = duel.record.chairs[seat].timer.deadline
    duel.keep(duel.referee.time_out(seat, duel.prompt(seat).id))


def test_a_bank_pays_for_thought_and_gains_its_increment():
    duel = Sitting(DUEL, clock=BLITZ)
    duel.now = 25_000
    duel.answer(0, choose("bid"))

    assert clock(duel, 0) == (45_000, None)
    assert clock(duel, 1) == (60_000, 60_000)


def test_a_reaction_has_its_own_limit_and_costs_the_bank_nothing():
    duel = Sitting(DUEL, clock=Clock(bank=60, reaction=15))
    duel.answer(0, choose("bid", amount=1))
    duel.answer(1, choose("bid"))
    assert clock(duel, 1) == (60_000, 15_000)

    duel.now = 14_000
    duel.answer(1, choose("Parry"))
    assert clock(duel, 1) == (60_000, 74_000)


def test_a_limit_per_move_starts_afresh_with_each_decision():
    duel = Sitting(DUEL, clock=Clock(move=86_400))
    duel.now = 5_000
    duel.answer(0, choose("bid", amount=1))
    duel.answer(1, choose("bid"))

    assert clock(duel, 1) == (None, 86_405_000)


def test_a_time_out_plays_the_default_and_is_in_the_log():
    duel = Sitting(DUEL, clock=Clock(reaction=15))
    duel.script(3, 4)
    duel.answer(0, choose("bid", amount=1))
    duel.answer(1, choose("bid"))

    time_out(duel, 1)

    assert duel.events(TimedOut) == [TimedOut(1, 2)]
    assert duel.events(Struck) == [Struck(0, 7)]


def test_a_time_out_is_refused_before_the_deadline_and_after_the_answer():
    duel = Sitting(DUEL, clock=BLITZ)
    duel.now = 59_999
    with pytest.raises(Refusal, match="still time"):
        duel.referee.time_out(0, 1)
    duel.answer(0, choose("bid"))
    duel.now = 60_000
    with pytest.raises(Refusal, match="not waiting"):
        duel.referee.time_out(0, 1)


def test_after_two_time_outs_in_a_row_a_bot_minds_the_seat_until_its_owner_returns():
    duel = Sitting(DUEL, clock=Clock(move=30))
    duel.answer(0, choose("bid", amount=1))
    time_out(duel, 1)
    assert not duel.record.chairs[1].bot

    time_out(duel, 1)
    assert duel.record.chairs[1].bot
    assert clock(duel, 1) == (None, None)

    duel.send(1, StepAway, away=False)
    assert clock(duel, 1) == (None, 90_000)


def test_a_pause_needs_consent_and_anyone_may_end_it():
    duel = Sitting(DUEL, clock=BLITZ)
    duel.send(0, Propose, motion="pause")
    assert clock(duel, 0) == (60_000, 60_000)

    duel.now = 20_000
    duel.send(1, Vote, motion=1, agree=True)
    assert clock(duel, 0) == (40_000, None)

    duel.now = 900_000
    duel.send(1, Unpause)
    assert clock(duel, 0) == (40_000, 940_000)


def test_a_takeback_returns_the_increment_but_not_the_time():
    duel = Sitting(DUEL, clock=BLITZ)
    duel.now = 5_000
    duel.answer(0, choose("bid"))
    duel.send(0, Propose, motion="takeback")

    assert clock(duel, 0) == (55_000, 60_000)


@pytest.mark.parametrize("limit", [Clock(move=60), Clock(bank=60)], ids=["move", "bank"])
def test_stepping_away_and_back_gains_no_time(limit):
    duel = Sitting(DUEL, clock=limit)
    duel.now = 59_000
    duel.send(0, StepAway, away=True)
    duel.send(0, StepAway, away=False)

    assert clock(duel, 0)[1] == 60_000


@pytest.mark.parametrize("limit", [None, Clock(reaction=15)], ids=["no clock", "reactions only"])
@pytest.mark.parametrize("players", [2, 3])
def test_with_no_clock_a_lone_player_gives_the_absent_ten_minutes_notice(limit, players):
    duel = Sitting(DUEL, players=players, clock=limit)
    duel.answer(0, choose("bid"))
    for absentee in range(1, players):
        duel.send(0, Propose, motion="mind", seat=absentee)
        assert deadlines(duel) == {absentee: duel.now + 600_000}
        time_out(duel, absentee)

    assert [chair.away for chair in duel.record.chairs] == [False] + [True] * (players - 1)
    assert (duel.record.motions, deadlines(duel)) == ((), {})


@pytest.mark.parametrize(
    "sign_of_life",
    [
        lambda duel: duel.send(1, Vote, motion=1, agree=False),
        lambda duel: duel.answer(1, choose("bid")),
    ],
    ids=["declining", "deciding"],
)
def test_a_notice_ends_when_its_player_turns_out_to_be_there(sign_of_life):
    duel = Sitting(DUEL)
    duel.answer(0, choose("bid", amount=1))
    duel.send(0, Propose, motion="mind", seat=1)
    sign_of_life(duel)

    assert (duel.deciding, duel.record.motions, deadlines(duel)) == ([1], (), {})
    assert not duel.record.chairs[1].timer


def test_a_notice_does_not_cut_a_running_clock_short():
    duel = Sitting(DUEL, clock=Clock(move=86_400))
    duel.send(0, Propose, motion="mind", seat=1)
    duel.answer(0, choose("bid"))

    assert deadlines(duel) == {1: 86_400_000}


def test_a_minded_seat_does_not_time_out():
    duel = Sitting(DUEL, clock=Clock(move=60))
    duel.send(0, StepAway, away=True)

    with pytest.raises(Refusal, match="not waiting"):
        time_out(duel, 0)


def two_decisions():
    def stroll(match):
        for title in "Where?", "And then?":
            yield from match.choose(0, title, [plain_option("Go", "move", None)])

    game = endless(stroll)
    return Sitting(game, clock=Clock(move=60))


def test_however_often_a_step_is_undone_alone_it_keeps_its_first_deadline():
    duel = two_decisions()
    for duel.now, decisions in (20_000, 2), (40_000, 1), (55_000, 2):
        for _ in range(decisions):
            duel.answer(0, choose("Go"))
        duel.send(0, Propose, motion="takeback")

        assert (duel.prompt(0).title, clock(duel, 0)) == ("Where?", (None, 60_000))


def test_a_time_out_is_taken_back_only_by_consent_which_gives_new_time():
    duel = two_decisions()
    time_out(duel, 0)
    duel.send(0, Propose, motion="takeback")
    assert duel.views[1].every(MotionView)

    duel.now = 70_000
    duel.send(1, Vote, motion=1, agree=True)
    assert (duel.prompt(0).title, clock(duel, 0)) == ("Where?", (None, 130_000))


@pytest.mark.parametrize(
    ("serving_since", "now", "reprieved"),
    [
        (0, 610_000, False),
        (0, 610_001, True),
        (540_000, 600_000, False),
        (540_001, 600_000, True),
    ],
    ids=["on time", "overdue", "an old restart", "a recent restart"],
)
def test_time_that_runs_out_in_an_outage_starts_again(serving_since, now, reprieved):
    duel = Sitting(DUEL, clock=Clock(bank=600))
    duel.now = now
    duel.keep(duel.referee.time_out(0, 1, serving_since))

    assert duel.events(Reprieved | TimedOut) == [Reprieved(0) if reprieved else TimedOut(0, 1)]
    assert clock(duel, 0) == ((600_000, now + 600_000) if reprieved else (0, None))


def test_a_deadline_does_not_tell_how_long_an_answer_took_to_judge():
    def slow(match):
        yield from match.choose(0, "Go?", [plain_option("Go", "move", None)])
        duel.now += 7

    game = endless(slow)
    duel = Sitting(game, clock=Clock(bank=60), paranoid=False)
    duel.answer(0, choose("Go"))

    assert clock(duel, 0) == (60_000, 60_000)
