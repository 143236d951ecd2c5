import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.verify import verify
from enfilade_protocol.conduct import Correction, Resign, StepAway
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting


def test_the_last_side_wins_when_the_other_resigns():
    duel = Sitting(DUEL)
    duel.send(0, Resign)

    assert duel.record.result.winners == (1,)
    verify(lambda _: DUEL, duel.entries)


def test_among_three_a_bot_plays_on_for_whoever_resigns_but_cannot_win():
    duel = Sitting(DUEL, players=3)
    duel.keep(duel.referee.correct(Correction(piece="p1", health=99)))
    duel.send(0, Resign)
    assert duel.record.chairs[0].bot
    with pytest.raises(Refusal, match="have resigned"):
        duel.send(0, StepAway, away=False)

    result = duel.play_out()
    assert result.winners
    assert 0 not in result.winners


def test_a_substitute_finds_the_same_decision_waiting():
    duel = Sitting(DUEL)
    prompt = duel.prompt(1)
    duel.send(1, StepAway, away=True)
    duel.keep(duel.referee.substitute(1, "Teal"))

    chair = duel.record.chairs[1]
    assert (chair.name, chair.bot, chair.prompt) == ("Teal", None, prompt)
