import pytest

from enfilade.engine.errors import Refusal
from enfilade_protocol.views import PreferenceView
from tests.harness.duel import DUEL, Struck
from tests.harness.sitting import Sitting, choose


def test_a_preference_set_in_the_middle_of_a_step_takes_the_place_of_a_question():
    duel = Sitting(DUEL)
    duel.answer(0, choose("bid", amount=5))
    duel.prefer(1, "parry", "always")
    duel.script(2, 6)
    duel.answer(1, choose("bid", amount=1))

    assert duel.events(Struck) == [Struck(0, 2)]


def test_only_its_seat_hears_of_a_preference():
    duel = Sitting(DUEL)
    others = len(duel.frames[0]), len(duel.frames["spectator"])

    duel.prefer(1, "parry", "always")

    assert [each.value for each in duel.views[1].every(PreferenceView)] == ["always"]
    assert [each.value for each in duel.views[0].every(PreferenceView)] == ["ask"]
    assert (len(duel.frames[0]), len(duel.frames["spectator"])) == others
    assert not duel.views["spectator"].every(PreferenceView)


@pytest.mark.parametrize(("key", "value"), [("feint", "always"), ("parry", "sometimes")])
def test_a_preference_that_is_not_on_offer_is_refused(key, value):
    with pytest.raises(Refusal, match="no such preference"):
        Sitting(DUEL).prefer(0, key, value)
