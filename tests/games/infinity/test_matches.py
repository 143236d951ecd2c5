import pytest

from enfilade.bots.simulation import simulate
from enfilade.engine.state import Setup
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.scenarios import SCENARIOS
from tests.harness.sitting import Sitting


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", range(2))
def test_random_bots_finish_a_match_that_keeps_its_invariants(scenario, seed):
    played = simulate(GAME, Setup("infinity-n3", scenario, 2, seed), ["random"] * 2, str(seed))

    assert len(played.result.scores) == 2


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_match_resumed_from_its_log_at_every_prompt_is_the_same_match(scenario):
    assert Sitting(GAME, scenario, paranoid=True).play_out()
