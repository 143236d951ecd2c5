import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.verify import verify
from enfilade.games import GAMES, find_game
from enfilade_protocol.conduct import Clock, Correction, Propose, Resign, StepAway, Vote
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting


def test_the_last_side_wins_when_the_other_resigns():
    duel = Sitting(DUEL)
    duel.send(0, Resign)

    assert duel.record.result.winners == (1,)
    verify(lambda _: DUEL, duel.entries)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_match_that_is_drawn_at_its_first_prompt_still_has_scores(game_id):
    game = find_game(game_id)
    for scenario in game.info.scenarios:
        sitting = Sitting(game, scenario.id, scenario.players[0], paranoid=False)
        seats = list(range(scenario.players[0]))
        sitting.send(0, Propose, motion="draw")
        for seat in seats[1:]:
            sitting.send(seat, Vote, motion=1, agree=True)

        assert [score.seat for score in sitting.record.result.scores] == seats


def test_among_three_a_bot_plays_on_for_whoever_resigns_but_cannot_win():
    duel = Sitting(DUEL, players=3)
    duel.keep(duel.referee.correct(Correction(piece="p1", health=99)))
    duel.send(0, Resign)
    assert duel.record.chairs[0].bot
    with pytest.raises(Refusal, match="have resigned"):
        duel.send(0, StepAway, away=False)

    result = duel.play_out()
    assert result.winners
    assert 0 not in result.winners


def test_a_substitute_finds_the_same_decision_waiting():
    duel = Sitting(DUEL)
    prompt = duel.prompt(1)
    duel.send(1, StepAway, away=True)
    duel.keep(duel.referee.substitute(1, "Teal"))

    chair = duel.record.chairs[1]
    assert (chair.name, chair.bot, chair.prompt) == ("Teal", None, prompt)


@pytest.mark.parametrize(
    ("game_id", "scenario", "players"),
    [("star-breach", "free-for-all", 6), ("infinity-n3", "skirmish", 2)],
)
def test_in_every_phase_of_a_real_game_a_seat_can_leave_return_be_replaced_and_time_out(
    game_id, scenario, players
):
    sitting = Sitting(find_game(game_id), scenario, players, clock=Clock(move=60), paranoid=False)
    tried = set()
    while sitting.deciding:
        seat = sitting.deciding[0]
        prompt = sitting.views[seat].prompt
        if (case := (sitting.table.phase, seat, prompt.reaction)) in tried:
            sitting.accept_default(seat) if len(sitting.rows) > 150 else sitting.let_bot_answer()
            continue
        tried.add(case)
        for away in True, False, True:
            sitting.send(seat, StepAway, away=away)
        sitting.keep(sitting.referee.substitute(seat, "Teal"))
        assert sitting.views[seat].prompt == prompt
        sitting.now = sitting.record.chairs[seat].timer.deadline
        sitting.keep(sitting.referee.time_out(seat, prompt.id))
        assert sitting.views[seat].prompt != prompt

    assert {seat for _, seat, _ in tried} == set(range(players))
    assert any(reaction for *_, reaction in tried)
    assert verify(find_game, sitting.entries).state == sitting.referee.state
