"""Both games, as the army builder and the table editor use them."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from enfilade.bots import find_bot
from enfilade.bots.bot import play
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Referee
from enfilade.engine.state import Setup
from enfilade.engine.viewer import Viewer
from enfilade.games import GAMES, find_game
from enfilade.geometry import inches
from enfilade.tabletop.maps import read_map, terrain_of
from enfilade.tabletop.maps.ready import atlas

DEPOT = read_map((Path(__file__).parents[1] / "tabletop/samples/map-v1.json").read_text())
PORT = next(ready.map for ready in atlas().maps if ready.id == "container-port")

pytestmark = pytest.mark.parametrize("game", [find_game(each) for each in GAMES], ids=list(GAMES))


def smallest_full_game(game, plan):
    scenario = "skirmish" if game.info.id == "infinity-n3" else game.info.scenarios[0].id
    return Setup(game.info.id, scenario, 2, table_seed=0, map=plan)


def factions(game):
    """An empty worksheet of each."""
    blank = game.rosters.worksheet(None)
    [choice] = [each for each in blank.blanks if each.clears]
    return [game.rosters.worksheet(blank.roster | {choice.key: f.value}) for f in choice.fillings]


def with_lines(game, sheet, lines):
    return game.rosters.worksheet(sheet.roster | {sheet.lines_key: lines})


def test_a_new_roster_has_spent_nothing_and_is_not_yet_legal(game):
    sheet = game.rosters.worksheet(None)

    assert sheet.lines == ()
    assert [total.spent for total in sheet.review.totals] == [0, 0]
    assert sheet.review.faults


def test_every_unit_can_be_enlisted_at_the_price_that_the_catalogue_asks(game):
    for sheet in factions(game):
        assert sheet.catalogue
        for unit in sheet.catalogue:
            offers = [each for each in unit.enlistments if not each.barred]
            lines = with_lines(game, sheet, [each.line for each in offers]).lines
            assert [line.price for line in lines] == [each.price for each in offers]
            assert all(line.card.stats for line in lines)


def test_every_example_is_legal_in_the_match_that_its_worksheet_names(game):
    for example in (example for sheet in factions(game) for example in sheet.examples):
        sheet = game.rosters.worksheet(example.roster)
        game.check_force(Setup(game.info.id, sheet.scenario, sheet.players, 0), sheet.roster)
        assert sheet.review.faults == ()
        assert sheet.roster == example.roster


def test_the_blanks_can_write_whatever_a_drafted_roster_has(game):
    for seed in range(30):
        sheet = game.rosters.worksheet(
            game.rosters.draft(smallest_full_game(game, None), Random(seed))
        )
        bare = {unit.card.title: unit.enlistments[0].line for unit in sheet.catalogue}
        rewritten = [
            bare[line.card.title]
            | {b.key: b.chosen[0] if b.slots is None else b.chosen for b in line.blanks if b.chosen}
            for line in sheet.lines
        ]
        assert with_lines(game, sheet, rewritten).lines == sheet.lines


def test_a_line_that_names_no_unit_is_kept_with_its_fault(game):
    sheet = game.rosters.worksheet(None)
    line = sheet.catalogue[0].enlistments[0].line

    sheet = with_lines(game, sheet, [line | {next(iter(line)): "Nobody"}])

    assert [(each.title, each.card) for each in sheet.lines] == [("Nobody", None)]
    assert "'Nobody'" in sheet.review.faults[0]


def test_a_malformed_roster_is_refused_with_the_place(game):
    sheet = game.rosters.worksheet(None)
    with pytest.raises(Refusal, match=sheet.lines_key):
        with_lines(game, sheet, "many")


@pytest.mark.parametrize("plan", [DEPOT, PORT], ids=lambda plan: plan.name)
def test_bots_deploy_and_play_on_the_table_that_the_host_brought(game, plan):
    setup, chance = smallest_full_game(game, plan), Random(1)
    referee, opening = Referee.open(game, setup, "seed")
    referee.confirm(opening)
    for seat in range(2):
        referee.confirm(referee.seat(seat, "Bot", game.ready_forces(setup)[seat], "random"))
    for _ in range(30):
        prompt = next(chair.prompt for chair in referee.state.record.chairs if chair.prompt)
        referee.confirm(play(referee, prompt, find_bot("random"), chance))

    *earlier, table = referee.state.checkpoints.values()
    assert set(table.terrain.prisms) >= set(terrain_of(plan).prisms)
    assert list(game.audit(table)) == []
    if plan.deployment:
        viewer = Viewer(referee.state.record, "all")
        zones = [each for step in earlier for each in viewer.sees(game.view(step))]
        outlines = [each.polygon for each in zones if each.kind == "zone" and each.seat is not None]
        depths = {min(max(axis) - min(axis) for axis in zip(*o, strict=True)) for o in outlines}
        assert depths == {plan.deployment}


def test_a_game_that_knows_no_maps_refuses_one(game):
    with pytest.raises(Refusal, match="cannot be played on a table of your own"):
        replace(game, check_map=None).complete(smallest_full_game(game, DEPOT))


def test_a_table_that_is_too_small_for_the_scenario_is_refused(game):
    cramped = DEPOT.model_copy(update={"width": inches(30), "features": ()})
    with pytest.raises(Refusal, match=r"is 30″ by 36″, and this match needs .* 36″ by 36″"):
        game.complete(smallest_full_game(game, cramped))
