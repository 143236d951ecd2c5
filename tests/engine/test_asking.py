import pytest

from enfilade.engine.asking import Option
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Number
from enfilade_protocol.prompts import Pick
from tests.harness.duel import endless
from tests.harness.sitting import Sitting, choose


@pytest.mark.parametrize(("answered", "judged"), [(2, [2]), (3, [2, 3])])
def test_an_answer_is_judged_afresh_only_if_it_differs_from_the_last_preview(answered, judged):
    paces, declared = Number("paces", "Paces", 1, 5, 1), []

    def declare(values):
        declared.append(values[paces])
        return values[paces]

    def step(match):
        walk = Option("Walk", "Walk", "move", declare, [paces])
        match.emit(Noted(f"{(yield from match.choose(0, 'How far?', [walk]))} paces."))

    sitting = Sitting(endless(step))
    sitting.referee.preview(0, 1, 0, Pick(option="walk", values={"paces": 2}))
    sitting.answer(0, choose("Walk", paces=answered))

    assert (sitting.heard(1)[-1].text, declared) == (f"{answered} paces.", judged)
