import math
from random import Random

import pytest

from enfilade.geometry import TOLERANCE, Blast, BlastShape, Cylinder, Prism, Terrain, rectangle

SPHERE = BlastShape(((0, 600),))
TEARDROP = BlastShape(((63, 63), (2075, 525)), focus=30)
OPEN = Terrain(9000, 9000)


def trooper(x, y, z=0, height=400):
    return Cylinder((x, y, z), 125, height)


@pytest.mark.parametrize(
    ("model", "touched"),
    [
        (trooper(1725, 1000), True),
        (trooper(1735, 1000), False),
        (trooper(1000, 1000, 600), True),
        (trooper(1000, 1000, 610), False),
        (trooper(1600, 1000, 500), False),
    ],
)
def test_a_sphere_is_as_high_as_it_is_wide(model, touched):
    assert Blast(SPHERE, (1000, 1000, 0), (1000, 1000, 0)).reaches(OPEN, model) == touched


def test_a_teardrop_passes_over_the_low_and_can_be_aimed_upwards():
    level = Blast(TEARDROP, (1000, 1000, 200), (3000, 1000, 200))
    raised = Blast(TEARDROP, (1000, 1000, 200), (2500, 1000, 1700))
    above, below = trooper(2500, 1000, 1500), trooper(2500, 1000)

    assert not level.touches(trooper(1200, 1000, height=30))
    assert level.touches(trooper(2500, 1000, height=30))
    assert [level.touches(above), level.touches(below)] == [False, True]
    assert [raised.touches(above), raised.touches(below)] == [True, False]


def test_touching_agrees_with_a_walk_along_the_axis():
    chance = Random(1)
    for _ in range(300):
        aim = (2000, chance.randint(-2000, 2000), chance.randint(-1000, 1000))
        x, y, z = chance.randint(0, 2600), chance.randint(-1500, 1500), chance.randint(-900, 600)
        gaps = []
        for step in range(201):
            cx, cy, cz = (each / math.hypot(*aim) * (63 + 2012 * step / 200) for each in aim)
            aside, over = max(0, math.hypot(cx - x, cy - y) - 125), max(0, z - cz, cz - z - 400)
            gaps.append(math.hypot(aside, over) - (63 + 462 * step / 200))
        if abs(min(gaps) - TOLERANCE) > 2:
            touched = Blast(TEARDROP, (0, 0, 0), aim).touches(trooper(x, y, z))
            assert touched == (min(gaps) < TOLERANCE)


@pytest.mark.parametrize(("height", "reached"), [(60, True), (500, False)])
def test_scenery_shelters_only_what_it_hides_from_the_focus(height, reached):
    terrain = Terrain(9000, 9000, (Prism(rectangle(1200, 0, 1250, 2000), 0, height, "wall"),))
    blast = Blast(SPHERE, (1000, 1000, 0), (1000, 1000, 0))

    assert blast.reaches(terrain, trooper(1400, 1000)) == reached


def test_a_part_that_is_seen_but_is_outside_the_blast_does_not_count():
    terrain = Terrain(9000, 9000, (Prism(rectangle(1500, 0, 1550, 2000), 0, 250, "wall"),))
    blast, model = Blast(SPHERE, (1000, 1000, 0), (1000, 1000, 0)), trooper(1700, 1000)

    assert blast.touches(model)
    assert not blast.reaches(terrain, model)


def test_the_outline_is_convex_and_follows_the_aim():
    Prism(TEARDROP.outline, 0, 1, "wall")
    outline = Blast(TEARDROP, (0, 0, 0), (0, 50, 0)).outline

    assert [bound(y for _, y, _ in outline) for bound in (min, max)] == [0, TEARDROP.length]
    assert max(x for x, _, _ in outline) == 525
