import pytest

from enfilade.engine.asking import Ask, Question, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.match_events import Noted
from tests.harness.duel import endless
from tests.harness.sitting import Sitting, choose

PIECES = "s0.0", "s0.1"


@pytest.fixture
def worked_out():
    return []


@pytest.fixture
def sitting(worked_out):
    def options_of(piece):
        worked_out.append(piece)
        return [plain_option("Wave", "support", f"{piece} waves.", piece=piece)]

    def step(match):
        folded = {piece: lambda piece=piece: options_of(piece) for piece in PIECES}
        question = Question("Who?", [plain_option("Rest", "pass", "Rest.")], folded=folded)
        (text,) = yield from match.ask(Ask(0, "Who?", [question]))
        match.emit(Noted(text))

    return Sitting(endless(step))


def test_a_prompt_names_its_folded_pieces_without_working_out_their_options(sitting, worked_out):
    (question,) = sitting.views[0].prompt.questions

    assert (question.folded, [each.id for each in question.options]) == (PIECES, ["rest"])
    assert worked_out == []


def test_a_piece_is_worked_out_once_and_alone(sitting, worked_out):
    for _ in range(2):
        assert [each.id for each in sitting.referee.options(0, 1, 0, "s0.1")] == ["wave:s0.1"]

    assert worked_out == ["s0.1"]


def test_a_folded_option_can_be_picked_without_asking_for_it(sitting, worked_out):
    sitting.answer(0, choose("Wave", "s0.1"))

    assert sitting.heard(1)[-1].text == "s0.1 waves."
    assert worked_out == ["s0.1"]


@pytest.mark.parametrize(("seat", "piece"), [(0, "s1.0"), (0, "p2"), (1, None), (1, "s0.0")])
def test_nobody_is_given_the_options_of_another_seat(sitting, worked_out, seat, piece):
    with pytest.raises(Refusal):
        sitting.referee.options(seat, 1, 0, piece)

    assert worked_out == []


@pytest.mark.parametrize(("pick", "in_full"), [("Nod", []), ("Wave", ["s0.1"])])
def test_a_pick_works_out_all_the_options_only_if_it_is_not_on_the_shortlist(pick, in_full):
    worked_out = []

    def shortlist(piece, wanted):
        return [plain_option("Nod", "support", "Nod", piece=piece)]

    def options():
        worked_out.append("s0.1")
        return [plain_option(name, "support", name, piece="s0.1") for name in ("Wave", "Nod")]

    def step(match):
        rest = [plain_option("Rest", "pass", "Rest.")]
        question = Question("Who?", rest, folded={"s0.1": options}, shortlist=shortlist)
        (text,) = yield from match.ask(Ask(0, "Who?", [question]))
        match.emit(Noted(text))

    sitting = Sitting(endless(step))
    sitting.answer(0, choose(pick, "s0.1"))

    assert (sitting.heard(1)[-1].text, worked_out) == (pick, in_full)
