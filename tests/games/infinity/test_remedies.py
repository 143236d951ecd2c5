import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.events.harm import Killed
from enfilade_protocol.conduct import Correction, Propose, Vote
from tests.games.infinity.battle import move, point
from tests.games.infinity.campaign import Campaign


@pytest.fixture
def field():
    battle = Campaign()
    battle.ours, battle.theirs = battle.active((10, 10), w=2), battle.reactive((10, 20))
    battle.marker = battle.reactive((20, 20), marker="Camouflage")
    battle.reactive((30, 30), hidden=True)
    battle.wall((40, 40), (44, 44))
    return battle


def correct(battle, piece, **changes):
    sitting = battle.sitting
    correction = Correction(piece=sitting.handle(0, piece), **changes)
    sitting.send(0, Propose, motion="correct", correction=correction)
    (motion,) = sitting.record.motions
    sitting.send(1, Vote, motion=motion.number, agree=True)
    return motion.text


def test_a_correction_sets_place_wounds_states_and_orders_and_play_goes_on(field):
    text = correct(field, field.ours, at=point((12, 10)), health=1, gain=" isolated", orders=2)

    trooper = field[field.ours]
    assert (trooper.at, trooper.wounds_lost, trooper.states) == (point((12, 10)), 1, ("Isolated",))
    assert field.tracker()["Regular Orders"] == 3
    assert "has W 1 and gains Isolated" in text

    correct(field, field.ours, lose="Isolated", gain="Prone", orders=-1)
    assert field[field.ours].prone
    field.order(field.ours, move((12, 12)))
    assert field.tracker()["Regular Orders"] == 1


def test_a_dead_trooper_comes_back_with_a_place_and_wounds(field):
    field.wounds.append(Killed(field.theirs))
    with pytest.raises(Refusal, match="give a place and its Wounds"):
        correct(field, field.theirs, health=1)

    correct(field, field.theirs, health=1, at=point((11, 21)))

    assert field[field.theirs].able


def test_a_hidden_trooper_is_in_nobody_s_way(field):
    correct(field, field.ours, at=point((30, 30)))

    assert field[field.ours].at == point((30, 30))


@pytest.mark.parametrize(
    ("whom", "changes", "reason"),
    [
        ("ours", {"health": 3}, "W 2 at most"),
        ("ours", {"health": 2}, "change nothing"),
        ("ours", {"at": point((42, 42))}, "Trooper A"),
        ("ours", {"at": point((10, 20))}, "Trooper A"),
        ("ours", {"gain": "Happy"}, "can gain Prone, Blinded"),
        ("ours", {"lose": "Prone"}, "can lose nothing"),
        ("ours", {"orders": -2}, "Order Pool has 1"),
        ("theirs", {"orders": 1}, "Active Player"),
        ("marker", {"health": 5}, "what it hides is secret"),
    ],
)
def test_an_impossible_correction_is_refused_with_its_cause(field, whom, changes, reason):
    with pytest.raises(Refusal, match=reason):
        correct(field, getattr(field, whom), **changes)
