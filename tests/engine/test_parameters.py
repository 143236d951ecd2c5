import pytest

from enfilade.engine import parameters as kinds
from enfilade.engine.asking import Ask, Option, Question, barred_option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Alternative, Placeable, Placed, slug
from enfilade.engine.state import Chair, Record, Setup
from enfilade.engine.viewer import Unseen, Viewer
from enfilade_protocol.prompts import Pick, Route

OWN, SECOND, NEAR, FAR, HIDDEN = "s0.0", "s0.1", "s1.5", "s1.2", "s1.0"
RECORD = Record(Setup("duel", "bout", 2, 0), "", (Chair(),) * 2, public_numbers={NEAR: 1, FAR: 2})
VIEWER = Viewer(RECORD, 0)
ORIGIN = (0, 0, 0)
MODES = [Alternative("up", "Standing"), Alternative("down", "Lying Down")]

CHOICE = kinds.Choice("x", "Mode", MODES)
PIECES = kinds.Pieces("x", "Target", [FAR, NEAR], 1, 2)
SPLIT = kinds.Split("x", "Burst", [FAR, NEAR], 3)
PLACE = kinds.Place("x", "From", ORIGIN, along=(ORIGIN, (100, 0, 0)))
PATH = kinds.Path(
    "x", "Route", OWN, ORIGIN, 9, lambda via: Route(path=via, length=1, arrives=True), len
)
FACING = kinds.Facing("x", "Facing", OWN, 90)
TEMPLATE = kinds.Template("x", "Aim", ORIGIN, 9, ((0, 0), (1, 0), (0, 1)), "aim", (5, 5, 0))
PLACEMENT = kinds.Placement(
    "x", "Deploy", [Placeable(OWN, (9, 0, 0), 90, MODES), Placeable(SECOND, ORIGIN)], ()
)
NUMBER = kinds.Number("x", "Bid", 1, 4, 2)


def option_of(parameter):
    return Option("do", "Do", "move", lambda values: values[parameter], [parameter])


def read(parameter, value=None):
    pick = Pick(option="do", values={} if value is None else {"x": value})
    return option_of(parameter).read(Pick.model_validate_json(pick.model_dump_json()), VIEWER)


@pytest.mark.parametrize(
    ("parameter", "default", "value", "meaning"),
    [
        (CHOICE, "up", "lying-down", "down"),
        (PIECES, (NEAR,), ["p2", "p1"], (FAR, NEAR)),
        (SPLIT, {NEAR: 3}, {"p2": 2, "p1": 0}, {FAR: 2}),
        (PLACE, ORIGIN, (80, 7, 0), (100, 0, 0)),
        (PATH, 1, [ORIGIN, (1, 0, 0), (2, 0, 0)], 3),
        (FACING, 90, 0, 0),
        (TEMPLATE, (5, 5, 0), (1, 2, 3), (1, 2, 3)),
        (NUMBER, 2, 4, 4),
        (
            PLACEMENT,
            (Placed(SECOND, ORIGIN), Placed(OWN, (9, 0, 0), 90, "up")),
            [
                {"piece": SECOND, "at": (5, 0, 0)},
                {"piece": OWN, "at": ORIGIN, "mode": "lying-down"},
            ],
            (Placed(OWN, ORIGIN, 0, "down"), Placed(SECOND, (5, 0, 0))),
        ),
    ],
)
def test_each_kind_reads_its_default_and_a_value(parameter, default, value, meaning):
    assert read(parameter) == default
    assert read(parameter, value) == meaning


@pytest.mark.parametrize(
    ("parameter", "value", "reason"),
    [
        (CHOICE, "flying", "not one of those offered"),
        (CHOICE, {"a": 1}, "not one of those offered"),
        (PIECES, [NEAR], "not one of those offered"),
        (PIECES, ["p1", "p1"], "only once"),
        (PIECES, [], "from 1 to 2"),
        (SPLIT, {"p1": 4}, "from 1 to 3"),
        (SPLIT, {"p1": 5, "p2": -2}, "negative"),
        (PLACE, 7, "must be a point"),
        (PATH, [(1, 1, 1)], "must start where"),
        (FACING, 360, "0 to 359"),
        (PLACEMENT, [{"piece": OWN, "at": ORIGIN}], "exactly one spot"),
        (NUMBER, 5, "from 1 to 4"),
        (NUMBER, "2", "whole number"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(parameter, value, reason):
    with pytest.raises(Refusal, match=reason):
        read(parameter, value)


def test_enemy_pieces_are_listed_by_public_id_in_public_order():
    assert PIECES.show(VIEWER).candidates == ("p1", "p2")


def test_a_piece_that_never_appeared_cannot_be_shown_to_another_seat():
    with pytest.raises(Unseen):
        kinds.Pieces("x", "Target", [HIDDEN]).show(VIEWER)


def test_a_barred_option_says_why_and_is_never_the_default():
    options = [barred_option("Wait", "pass", "Not now."), plain_option("Go", "move", 1)]
    ask = Ask(0, "Turn", [Question("Act", options)])
    assert ask.show(1, VIEWER).questions[0].default == "go"
    assert ask.preview(0, Pick(option="wait"), VIEWER).refusal == "Not now."


def test_picks_that_do_not_go_together_are_refused():
    def at_most_one(declarations):
        if sum(declarations) > 1:
            raise Refusal("Only one may go.")

    ask = Ask(0, "Turn", [Question("Act", [plain_option("Go", "move", 1)])] * 2, check=at_most_one)
    with pytest.raises(Refusal, match="Only one"):
        ask.read([Pick(option="go")] * 2, VIEWER)
    with pytest.raises(Refusal, match="needs 2 picks, not 1"):
        ask.read([Pick(option="go")], VIEWER)


def test_long_labels_that_differ_only_at_their_end_have_distinct_ids():
    label = "Lean Out, over the other edge: Hyper-Rapid Magnetic Cannon"
    ids = {slug(f"{label} ({ammunition})") for ammunition in ("AP", "DA")}

    assert [len(each) for each in ids] == [50, 50]
