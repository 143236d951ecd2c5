import random

import pytest

from enfilade import geometry as g


@pytest.fixture(scope="module", params=[(32, 24, 0), (32, 24, 1), (36, 36, 2), (48, 48, 3)])
def terrain(request):
    width, depth, seed = request.param
    return g.generate_table(g.inches(width), g.inches(depth), seed)


def ground_places(terrain, radius, height):
    spots = ((x, y, 0) for x in range(0, terrain.width, 400) for y in range(0, terrain.depth, 400))
    models = (g.Cylinder(spot, radius, height) for spot in spots)
    return [model for model in models if not g.standing_fault(terrain, model)]


def test_the_seed_decides_the_table():
    first, again, other = (g.generate_table(9000, 9000, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_size_in_the_wrong_unit_is_refused():
    with pytest.raises(ValueError, match="18 to 96 inches"):
        g.generate_table(48, 48, 1)


def test_a_table_is_the_same_from_both_sides_and_its_border_is_clear(terrain):
    corners = {(x, y, prism.top) for prism in terrain.prisms for x, y in prism.polygon}
    assert corners == {(terrain.width - x, terrain.depth - y, top) for x, y, top in corners}
    assert min(min(x, y) for x, y, _ in corners) >= g.inches(3)


def test_a_55_mm_base_reaches_all_the_ground_without_vaulting(terrain):
    first, *others = ground_places(terrain, 275, 670)
    for other in others:
        assert g.find_route(terrain, first, [other.at], g.Mobility()).reached


def test_every_roof_is_reached_by_its_ladder(terrain):
    roofs = [prism for prism in terrain.prisms if prism.kind == "roof"]
    assert roofs
    for roof in roofs:
        (ax, ay), _, (bx, by), _ = roof.polygon
        middle = (ax + bx) // 2, (ay + by) // 2, roof.top
        mover = g.Cylinder((300, 300, 0), 125, 400)
        assert g.find_route(terrain, mover, [middle], g.Mobility(vault=g.INCH)).end == middle


def test_most_long_lines_of_sight_are_broken(terrain):
    chance, models = random.Random(1), ground_places(terrain, 125, 400)
    pairs = (chance.sample(models, 2) for _ in range(2000))
    seen = [g.in_sight(terrain, a, b) for a, b in pairs if g.gap(a, b) > g.inches(20)]
    assert sum(seen) < len(seen) / 2
