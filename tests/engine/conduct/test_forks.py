import pytest

from enfilade.engine.conduct.forks import position_before_open_step, require_played_by_rules
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.referee import Referee
from enfilade.games import GAMES, find_game
from enfilade_protocol.conduct import Clock, Correction, Propose, Resign, Vote
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting


def test_a_fork_starts_from_any_step_with_none_of_the_old_dice():
    duel = Sitting(DUEL)
    duel.keep(duel.referee.correct(Correction(piece="p1", health=4)))
    duel.play_out()
    moments = duel.history().moments

    for end in range(1, len(moments)):
        state = moments[end].state
        position = position_before_open_step(moments[: end + 1])
        _, opening = Referee.open(DUEL, duel.record.setup, "another seed", position=position)

        assert opening.head.state.table == state.checkpoints.get(state.step, state.table)
        assert not opening.head.state.record.drawn


@pytest.mark.parametrize("game_id", GAMES)
def test_the_rules_lead_to_a_real_log_with_clocks_a_takeback_and_a_resignation(game_id):
    sitting = Sitting(find_game(game_id), clock=Clock(move=60), paranoid=False)
    for _ in range(10):
        sitting.let_bot_answer()
    sitting.send(0, Propose, motion="takeback")
    for motion in sitting.record.motions:
        sitting.send(1, Vote, motion=motion.number, agree=True)
    sitting.let_bot_answer()
    sitting.send(0, Resign)
    history = sitting.history()

    require_played_by_rules(history, history.moments)

    stray = next(each for each in history.moments if isinstance(each.event, TableEvent))
    with pytest.raises(Refusal, match="do not lead"):
        require_played_by_rules(history, [*history.moments, stray])


def test_the_rules_lead_as_far_as_a_correction_which_could_hold_anything():
    duel = Sitting(DUEL)
    before = len(duel.entries)
    duel.keep(duel.referee.correct(Correction(piece="p1", health=4)))
    duel.play_out()
    history = duel.history()

    require_played_by_rules(history, history.moments[:before])
    with pytest.raises(Refusal, match="after a correction"):
        require_played_by_rules(history, history.moments)
