import weakref

from enfilade.games.infinity.sequence.recall import recalled
from enfilade.geometry import Terrain


def test_an_answer_is_kept_for_its_own_terrain_and_does_not_keep_it_alive():
    asked = []

    @recalled(2)
    def room(terrain, margin):
        asked.append(margin)
        return terrain.width - margin

    wide, narrow = Terrain(30, 10), Terrain(20, 10)

    assert [room(wide, 1), room(narrow, 1), room(wide, 1), room(wide, 2)] == [29, 19, 29, 28]
    assert asked == [1, 1, 2]

    held = weakref.ref(wide)
    del wide
    assert held() is None
