import pytest
from pydantic import TypeAdapter

from enfilade import geometry as g
from tests.geometry.scenes import table, trooper

BEND = ((0, 0, 0), (300, 0, 0), (300, 400, 0))


def test_gaps_run_from_base_edge_to_base_edge():
    a, b = trooper(0, 0), trooper(550, 0, 400)
    assert (g.gap(a, b), g.horizontal_gap(a, b), g.gap_to_point(a, (0, 1125, 0))) == (
        500,
        300,
        1000,
    )
    assert g.within(a, b, 500 - g.TOLERANCE)
    assert not g.within(a, b, 499 - g.TOLERANCE)
    assert g.gap_to_table_edge(table(), trooper(5900, 3000)) == -25


def test_silhouettes_touch_within_the_tolerance_and_overlap_beyond_it():
    a = trooper(0, 0)
    assert [g.touching(a, trooper(x, 0)) for x in (255, 256)] == [True, False]
    assert [g.touching(a, trooper(250, 0, z)) for z in (300, 500)] == [True, False]
    assert [g.overlapping(a, trooper(x, 0)) for x in (200, 250)] == [True, False]


def test_any_part_of_a_base_counts_for_the_front_arc():
    assert g.bearing((0, 0, 0), (0, -5, 0)) == 270
    assert g.in_front_arc(trooper(0, 0), 90, trooper(900, -125))
    assert not g.in_front_arc(trooper(0, 0), 90, trooper(900, -126))


def test_a_base_is_inside_or_touches_an_outline():
    zone = g.rectangle(1000, 1000, 0, 0)
    assert [g.base_inside(trooper(x, 500), zone) for x in (875, 900)] == [True, False]
    assert [g.base_touches(trooper(x, x), zone) for x in (1080, 1110)] == [True, False]


def test_a_path_is_measured_and_cut_along_its_legs():
    assert g.path_length(BEND) == 700
    assert g.cut_path(BEND, 400) == (*BEND[:2], (300, 100, 0))
    assert g.cut_path(BEND, 300) == BEND[:2]
    assert g.point_along(BEND, 9000) == BEND[-1]
    assert g.nearest_on_path(BEND, (500, 200, 0)) == g.PathPoint((300, 200, 0), 500)


def test_a_base_can_brush_an_area_that_the_line_of_sight_misses():
    smoke = g.Area(g.regular_polygon((2000, 2000, 0), 500), 0, 600, "smoke")
    terrain = table(areas=(smoke,))
    a, b = trooper(500, 2600), trooper(4000, 2600)
    assert g.areas_on_path(terrain, a, (a.at, b.at)) == (smoke,)
    assert not g.lies_between(smoke, a, b)
    assert g.lies_between(smoke, a, trooper(4000, 2000))
    assert not g.lies_between(smoke, trooper(500, 2000, 700), trooper(4000, 2000, 700))


def test_a_clockwise_outline_is_refused():
    with pytest.raises(ValueError, match="counter-clockwise"):
        g.Prism(g.rectangle(0, 0, 9, 9)[::-1], 0, 9, "wall")


def test_a_terrain_survives_being_stored():
    terrain, adapter = g.generate_table(g.inches(32), g.inches(24), 1), TypeAdapter(g.Terrain)
    assert adapter.validate_json(adapter.dump_json(terrain)) == terrain
