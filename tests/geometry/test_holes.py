from random import Random

from enfilade.geometry import (
    INCH,
    Cylinder,
    Ladder,
    Mobility,
    Prism,
    Terrain,
    Travel,
    check_path,
    generate_table,
    in_sight,
    rectangle,
    surfaces_at,
)
from enfilade.geometry.holes import nearest_face, with_hole

WIDTH = 4 * INCH
WALL = Prism(rectangle(0, 3000, 9000, 3600), 0, 6 * INCH, "wall")


def soldier(x, y):
    return Cylinder((x, y, 0), 125, 320)


def test_a_hole_in_a_thick_wall_lets_sight_and_soldiers_through_there_and_nowhere_else():
    terrain = with_hole(Terrain(9000, 9000, (WALL,)), (4000, 2900, 0), WIDTH)
    for x, through in ((4000, True), (4350, True), (4700, False)):
        assert in_sight(terrain, soldier(x, 2000), soldier(x, 5000)) == through
        travel = check_path(terrain, soldier(x, 2000), ((x, 2000, 0), (x, 5000, 0)), Mobility())
        assert isinstance(travel, Travel) == through
    assert surfaces_at(terrain, 4000, 3300) == (0, WALL.top)


def test_a_hole_in_a_roof_leaves_the_rest_of_it_and_takes_a_ladder_that_it_touches():
    roof = Prism(rectangle(1000, 1000, 5000, 5000), 700, 50, "roof")
    ladders = tuple(Ladder((x, 1000, 0), (x, 1000, 750)) for x in (3000, 4500))
    terrain = with_hole(Terrain(9000, 9000, (roof,), ladders), (3000, 1300, 750), WIDTH)
    assert [surfaces_at(terrain, 3000, y) for y in (1700, 1900)] == [(0,), (0, 750)]
    assert terrain.ladders == ladders[1:]


def test_a_point_snaps_to_the_nearest_scenery_if_there_is_any():
    assert nearest_face(Terrain(9000, 9000, (WALL,)), (500, 100, 0)) == (500, 3000, 0)
    assert nearest_face(Terrain(9000, 9000), (500, 100, 0)) is None


def test_any_hole_in_a_generated_table_removes_the_face_that_it_was_made_in():
    chance, terrain = Random(1), generate_table(36 * INCH, 36 * INCH, 1)
    for _ in range(25):
        point = (
            chance.randrange(terrain.width),
            chance.randrange(terrain.depth),
            chance.choice((0, 762)),
        )
        face, terrain = nearest_face(terrain, point), with_hole(terrain, point, WIDTH)
        assert nearest_face(terrain, point) != face
