import pytest

from enfilade.engine.conduct.events import TimedOut
from enfilade.engine.errors import Refusal
from enfilade_protocol.conduct import Clock, ClockView, Propose, StepAway, Unpause, Vote
from tests.harness.duel import DUEL, Struck
from tests.harness.sitting import Sitting, choose

BLITZ = Clock(bank=60, increment=10)


def clock(duel, seat):
    shown = duel.views["spectator"].every(ClockView)[seat]
    return shown.bank, shown.deadline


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
