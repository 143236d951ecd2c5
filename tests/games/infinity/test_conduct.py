"""Takebacks, time-outs and resignations, in real Orders."""

from enfilade.engine.errors import Refusal
from enfilade.engine.match_events import Rewound
from enfilade_protocol.conduct import Correction, Propose, Resign, Vote
from enfilade_protocol.views import PieceView
from tests.games.infinity.battle import NORTH, Battle, move, point, shoot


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


def test_a_standing_order_outlasts_a_takeback_that_hides_its_sniper_again(battle):
    scout = battle.active((10, 10))
    sniper = battle.reactive((10, 40), hidden=True, weapons=["Pistol", "Sniper Rifle"])
    sitting = battle.sitting
    sitting.prefer(1, f"standing-order:{sniper}", "best-shot")
    sitting.set_waiting(1, "never")
    battle.declare(scout, move((10, 12)))
    assert battle[sniper].presence == "model"

    sitting.send(0, Propose, motion="takeback")
    sitting.send(1, Vote, motion=1, agree=True)
    assert battle[sniper].presence == "hidden"
    assert [each.seat for each in sitting.views[0].every(PieceView)] == [0]

    battle.order(scout, move((10, 12)), dice=[20])
    assert len(battle.rolls(sniper)) == 1


def test_a_proposed_correction_tells_nothing_of_what_is_under_a_marker():
    def outcomes(**profile):
        battle = Battle()
        battle.active((10, 10))
        marker = battle.reactive((10, 20), marker="Camouflage", **profile)
        for changes in {"health": 2}, {"gain": "Prone"}, {"lose": "Prone"}, {"at": point((9, 20))}:
            correction = Correction(piece=battle.sitting.handle(0, marker), **changes)
            try:
                battle.sitting.send(0, Propose, motion="correct", correction=correction)
            except Refusal as refusal:
                yield refusal.reason
        yield battle.sitting.heard(0)

    assert list(outcomes()) == list(outcomes(name="Crawler", type="REM", w=3))


def test_a_resignation_shows_the_survivors_and_the_luck_so_far(battle):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20), facing=NORTH)
    battle.reactive((60, 80), facing=NORTH)
    battle.order(shooter, shoot(target), dice=[20, 20, 20])

    battle.sitting.send(1, Resign)

    winner, loser = battle.sitting.record.result.scores
    assert (winner.total, loser.total) == (10, 20)
    assert winner.notes[0].startswith("Wounds done: 0")
