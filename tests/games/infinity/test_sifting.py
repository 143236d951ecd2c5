"""The cheap first siftings may let too many through, but never too few."""

from random import Random

import pytest

from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.scenarios import SCENARIOS
from enfilade.games.infinity.sequence.reactions import notices
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.move import MOVE, Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import generate_table, horizontal_gap, inches, point_at_bearing
from enfilade.tabletop import Journey

SIDE = inches(48)


def crowd(seed):
    """Troopers of every size, facing every way."""
    random = Random(seed)
    troopers = (
        Trooper(
            f"s{number % 2}.{number}",
            number % 2,
            number,
            Profile("Trooper", s=random.randint(1, 8)),
            presence="model",
            tag=str(number),
            at=(random.randrange(SIDE), random.randrange(SIDE), 0),
            facing=random.randrange(360),
        )
        for number in range(60)
    )
    return Table(SCENARIOS["standard"], generate_table(SIDE, SIDE, seed)).with_pieces(*troopers)


@pytest.mark.parametrize("reach", [0, inches(8)])
def test_those_around_a_trooper_are_all_within_reach_and_in_public_order(reach):
    table = crowd(1)
    for trooper in table.standing:
        around = table.troopers.around(trooper.body, reach)
        near = [t for t in table.standing if horizontal_gap(t.body, trooper.body) <= reach]
        assert all(each in around for each in near)
        assert around == [each for each in table.standing if each in around]


@pytest.mark.parametrize("seed", range(3))
def test_whoever_notices_a_move_is_within_notice_of_it(seed):
    table = crowd(seed)
    for mover in table.force(0):
        path = mover.at, point_at_bearing(mover.at, mover.facing, inches(6))
        scene = Scene.activating(table, mover).after(Move(MOVE, mover.id, Journey(path), 0))
        moved = scene.table[mover.id]
        alert = {each.id for each in table.force(1) if notices(scene, moved, each)}
        assert alert <= scene.within_notice(moved)
