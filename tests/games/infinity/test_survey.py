import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import inches
from enfilade_protocol.sight import Survey
from tests.games.infinity.battle import NORTH, Battle, move, point


def ask(battle, piece, *places, field=False):
    path = tuple(map(point, places))
    return battle.sitting.referee.survey(0, Survey(piece=piece, path=path, field=field))


def test_a_paths_watchers_are_those_who_then_get_an_aro(battle):
    runner = battle.active(at=(10, 10))
    battle.wall((8, 11), (12, 12))
    sentry = battle.reactive(at=(13, 30))
    battle.reactive(at=(16, 30), facing=NORTH)

    [watcher] = ask(battle, runner, (10, 10), (14, 10)).watchers
    battle.declare(runner, move((14, 10)))

    assert watcher.piece == battle.sitting.handle(0, sentry)
    assert watcher.at_end
    assert inches(1) < watcher.after == watcher.first[0] - inches(10) < inches(2)
    assert [question.piece for question in battle.sitting.prompt(1).questions] == [sentry]


def test_the_field_of_view_stops_at_a_wall(battle):
    scout = battle.active(at=(10, 10), equipment=["360º Visor"])
    battle.reactive(at=(30, 30))
    battle.wall((8, 11), (12, 12))

    field = ask(battle, scout, (10, 10), field=True).field

    assert point((10.5, 5.5)) in field
    assert point((10.5, 15.5)) not in field


@pytest.mark.parametrize(
    ("kit", "place", "sees_behind"),
    [({}, (10, 10), False), ({}, (11, 10), True), ({"marker": "Camouflage"}, (10, 10), True)],
)
def test_a_model_that_stays_put_sees_only_ahead(battle, kit, place, sees_behind):
    scout = battle.active(at=(10, 10), **kit)
    battle.reactive(at=(30, 30))

    field = ask(battle, scout, place, field=True).field

    assert point((10.5, 15.5)) in field
    assert (point((10.5, 5.5)) in field) == sees_behind


def test_a_hidden_trooper_changes_neither_sight_nor_refusals():
    def answers(hidden_at):
        battle = Battle()
        scout = battle.active(at=(10, 10))
        battle.reactive(at=(30, 30))
        if hidden_at:
            battle.reactive(at=hidden_at, marker="TO Camouflage", hidden=True)
        with pytest.raises(Refusal) as refused:
            ask(battle, "s1.1", (10, 10))
        return ask(battle, scout, (10, 10), (12, 10), field=True), refused.value.reason

    assert answers((12, 12)) == answers(None)


@pytest.mark.parametrize(
    ("places", "reason"),
    [([(-1, 10)], "off the table"), ([(1, 1), (30, 30)] * 3, "at most 100″")],
)
def test_a_path_past_the_limits_is_refused(battle, places, reason):
    scout = battle.active(at=(10, 10))
    battle.reactive(at=(30, 30))

    with pytest.raises(Refusal, match=reason):
        ask(battle, scout, *places)
