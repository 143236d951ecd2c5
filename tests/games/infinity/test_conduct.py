"""Takebacks, time-outs and resignations, in real Orders."""

from enfilade.engine.match_events import Rewound
from enfilade_protocol.conduct import Propose, Resign, Vote
from tests.games.infinity.battle import NORTH, move, point, shoot


def test_a_move_that_drew_no_aro_has_still_probed_for_one_and_is_not_undone_alone(battle):
    scout = battle.active((10, 10))
    battle.reactive((60, 80), facing=NORTH)
    sitting = battle.sitting
    sitting.set_waiting(1, "never")
    battle.declare(scout, move((10, 12)))

    sitting.send(0, Propose, motion="takeback")
    assert not sitting.events(Rewound)

    sitting.send(1, Vote, motion=1, agree=True)
    assert (battle[scout].at, battle.orders()) == (point((10, 10)), ["Lieutenant", "Regular"])


def test_a_resignation_shows_the_survivors_and_the_luck_so_far(battle):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20), facing=NORTH)
    battle.reactive((60, 80), facing=NORTH)
    battle.order(shooter, shoot(target), dice=[20, 20, 20])

    battle.sitting.send(1, Resign)

    winner, loser = battle.sitting.record.result.scores
    assert (winner.total, loser.total) == (10, 20)
    assert winner.notes[0].startswith("Wounds done: 0")
