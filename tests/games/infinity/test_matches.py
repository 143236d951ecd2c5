from enfilade.games.infinity.game import GAME
from loadtests.soak import soak_one
from tests.harness.sitting import Sitting


def test_random_bots_on_drafted_lists_finish_a_standard_game_that_keeps_its_invariants():
    assert soak_one("infinity-n3", ["standard"], "tests", 0).failures == []


def test_the_introductory_game_resumed_from_its_log_at_every_prompt_is_the_same_match():
    assert Sitting(GAME, "introductory", paranoid=True).play_out()


def test_a_full_game_resumed_from_its_log_is_the_same_match():
    forces = ["vermilion-pilgrimage", "ashfall-reavers"]
    sitting = Sitting(GAME, "skirmish", forces=forces, paranoid=False)

    while sitting.deciding:
        sitting.let_bot_answer()
        if len(sitting.rows) % 25 == 0:
            sitting.check_restore()

    assert sitting.record.result


def test_random_bots_on_drafted_lists_finish_a_mission():
    assert soak_one("infinity-n3", ["armory"], "tests", 0).failures == []
