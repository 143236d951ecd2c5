from dataclasses import replace
from functools import partial, reduce
from itertools import permutations

import pytest

from enfilade.engine.errors import Divergence, NewerRules, Refusal
from enfilade.engine.history import History, abridged
from enfilade.engine.match_events import Asked, Drawn, Redrawn, Rewound
from enfilade.engine.referee import Referee
from enfilade.engine.state import CommandIds, Setup
from enfilade.engine.verify import verify
from enfilade_protocol.codec import encode
from enfilade_protocol.logfile import read_row
from tests.harness import duel
from tests.harness.duel import DUEL, with_bout
from tests.harness.sitting import Sitting, choose


def bid(amount):
    return choose("bid", amount=amount)


@pytest.fixture
def parry_window():
    sitting = Sitting(DUEL)
    sitting.answer(0, bid(5))
    sitting.answer(1, bid(1))
    return sitting


def test_simultaneous_answers_all_land_and_their_order_changes_nothing():
    outcomes = set()
    for order in permutations(range(3)):
        sitting = Sitting(DUEL, players=3)
        for seat in order:
            sitting.answer(seat, bid((4, 7, 7)[seat]))
        sitting.accept_default(2)
        outcomes.add(sitting.table)
    assert len(outcomes) == 1
    assert outcomes.pop().points[1] > 0


def test_a_sealed_answer_shows_only_that_its_seat_has_decided():
    low, high = Sitting(DUEL), Sitting(DUEL)
    low.answer(0, bid(0))
    high.answer(0, bid(9))
    assert low.frames[1] == high.frames[1]
    assert low.views[1].match.deciding == (1,)


def test_an_answer_to_an_old_prompt_is_refused_although_it_would_be_legal(parry_window):
    parry_window.accept_default(1)
    late = parry_window.command(0, bid(3)).model_copy(update={"prompt": 1})
    with pytest.raises(Refusal, match="already been made") as refusal:
        parry_window.referee.judge(0, late)
    assert refusal.value.code == "stale"


def test_an_answer_out_of_turn_is_refused(parry_window):
    early = parry_window.command(0, choose("parry")).model_copy(update={"prompt": 2})
    with pytest.raises(Refusal, match="not yours"):
        parry_window.referee.judge(0, early)


def test_every_command_id_is_remembered_and_no_part_of_one():
    sent = [f"c{n}." for n in range(40)]
    ids = reduce(CommandIds.plus, sent, CommandIds())

    assert len(ids) == 40
    assert all(each in ids for each in sent)
    assert not any(each in ids for each in ("c1", "1.", "c1.c2.", "c40."))


def test_a_command_applies_once_even_across_a_restart():
    sitting = Sitting(DUEL)
    command = sitting.command(0, bid(3))
    sitting.keep(sitting.referee.judge(0, command))
    assert sitting.referee.judge(0, command) is None
    assert sitting.restored().judge(0, command) is None


def test_a_refused_answer_leaves_the_prompt_open():
    sitting = Sitting(DUEL)
    with pytest.raises(Refusal, match="from 0 to 9"):
        sitting.answer(0, bid(10))
    sitting.answer(0, bid(9))
    assert sitting.deciding == [1]


def test_a_commit_that_was_never_stored_leaves_no_trace(parry_window):
    before = parry_window.referee.snapshot(0)
    lost = parry_window.referee.judge(1, parry_window.command(1, choose("parry")))
    assert parry_window.referee.snapshot(0) == before
    parry_window.answer(1, choose("stand"))
    assert parry_window.table.points > lost.head.state.table.points


def test_a_step_that_raises_leaves_the_last_committed_state():
    faults = iter([True])

    def fragile(match):
        yield from duel.bout(match)
        if next(faults, False):
            raise ZeroDivisionError

    sitting = Sitting(with_bout(fragile))
    sitting.answer(0, bid(5))
    sitting.answer(1, bid(1))
    with pytest.raises(ZeroDivisionError):
        sitting.accept_default(1)
    assert (sitting.table.round, sitting.deciding) == (1, [1])
    sitting.accept_default(1)
    assert sitting.table.round == 2


@pytest.mark.parametrize("players", [2, 6])
def test_a_match_restored_at_every_prompt_equals_one_that_never_stopped(players):
    steady, restarted = Sitting(DUEL, players=players), Sitting(DUEL, players=players)
    steady.play_out()
    while restarted.deciding:
        restarted.referee = restarted.restored()
        restarted.let_bot_answer()
    assert restarted.log == steady.log
    assert restarted.frames == steady.frames


def test_a_follower_of_the_log_sends_the_same_frames_and_can_take_over(parry_window):
    follower = parry_window.restored()
    parry_window.accept_default(1)
    frames = follower.follow(read_row(parry_window.rows[-1]))
    assert all(encode(frames[each]) == encode(parry_window.frames[each][-1]) for each in frames)
    assert len(frames) == 3
    command = parry_window.command(0, bid(2))
    assert follower.judge(0, command).row == parry_window.referee.judge(0, command).row


def test_a_replay_is_the_frames_that_were_sent():
    sitting = Sitting(DUEL)
    sitting.play_out()
    for audience in sitting.record.audiences:
        replayed, sent = sitting.history().frames(audience), sitting.frames[audience]
        assert list(map(encode, replayed)) == list(map(encode, sent))


@pytest.mark.parametrize(
    ("waiting", "faces", "asked"),
    [
        ("always", (6, 6), True),
        ("when_possible", (6, 6), False),
        ("when_possible", (1, 1), True),
        ("never", (1, 1), False),
    ],
)
def test_the_waiting_mode_decides_whether_a_window_opens(waiting, faces, asked):
    sitting = Sitting(DUEL)
    sitting.set_waiting(1, waiting)
    sitting.script(*faces)
    sitting.answer(0, bid(5))
    sitting.answer(1, bid(1))
    assert sitting.prompt(1).reaction is asked


def reworded(match):
    match.emit(duel.Struck(0, 0))
    yield from partial(duel.bout, bonus=100)(match)


def test_the_same_rules_that_cannot_repeat_a_step_fail_loudly(parry_window):
    with pytest.raises(Divergence):
        parry_window.restored(with_bout(reworded)).resume()


def test_newer_rules_play_the_open_step_again_on_its_answers_and_dice(parry_window):
    strike = parry_window.events(Drawn)[-1].dice
    parry_window.game = with_bout(reworded, rules_version=2)
    parry_window.referee = parry_window.restored()
    parry_window.keep(parry_window.referee.resume())

    assert len(parry_window.events(Rewound)) == 1
    assert [event.dice for event in parry_window.events(Redrawn)] == [strike]
    parry_window.answer(1, choose("stand"))
    assert parry_window.table.points[0] == strike.total + 100
    parry_window.play_out()
    assert verify(lambda _: DUEL, parry_window.entries).state.record.stage == "over"


def test_newer_rules_that_repeat_the_step_just_go_on(parry_window):
    assert parry_window.restored(replace(DUEL, rules_version=2)).resume() is None


def test_older_rules_decline_the_match(parry_window):
    with pytest.raises(NewerRules):
        parry_window.restored(replace(DUEL, rules_version=0)).resume()


def test_nothing_is_accepted_after_the_end():
    sitting = Sitting(DUEL)
    sitting.play_out()
    with pytest.raises(Refusal, match="over"):
        sitting.set_waiting(0, "never")


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup("duel", "brawl", 2, 0), "must be one of bout; not 'brawl'"),
        (Setup("duel", "bout", 7, 0), "number of players"),
        (Setup("duel", "bout", 2, 0, {"mood": "sly"}), "grim, merry"),
        (Setup("duel", "bout", 2, 0, {"wind": "high"}), "no setting 'wind'"),
    ],
)
def test_a_setup_that_cannot_be_played_says_why(setup, reason):
    with pytest.raises(Refusal, match=reason):
        Referee.open(DUEL, setup, "seed")


def test_a_taken_seat_cannot_be_taken_again():
    with pytest.raises(Refusal, match="not free"):
        Sitting(DUEL).referee.seat(0, "Usurper", "champion")


def test_an_abridged_log_loads_the_same_match_without_its_old_questions():
    sitting = Sitting(DUEL)
    while sitting.deciding:
        history = History(lambda _: DUEL, abridged(sitting.rows))
        loaded = Referee.load(history, sitting.seed)
        assert loaded.resume() is None
        assert loaded.state == sitting.referee.state
        sitting.let_bot_answer()

    first = next(event for event, _ in history.moments if isinstance(event, Asked))
    assert first.prompt.questions == ()
