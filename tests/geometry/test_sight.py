import random

import numpy as np

from enfilade import geometry as g
from enfilade.geometry.shapes import sides
from tests.geometry.scenes import block, table, trooper

LOW_WALL = table(block(3000, 1000, 3050, 5000, height=200))


def test_models_in_the_open_or_on_one_roof_see_all_of_each_other():
    roof = table(block(0, 0, 6000, 6000))
    assert g.percent_visible(table(), trooper(500, 500), trooper(5000, 900)) == 100
    assert g.percent_visible(roof, trooper(500, 500, 700), trooper(5000, 900, 700)) == 100


def test_a_low_wall_covers_the_model_that_hugs_it_and_not_its_target():
    hugger, other = trooper(3175, 3000), trooper(500, 3000)
    assert 40 <= g.percent_covered(LOW_WALL, other, hugger) <= 55
    assert g.percent_visible(LOW_WALL, hugger, other) == 100
    assert g.prisms_near(LOW_WALL, hugger) == LOW_WALL.prisms


def test_a_corner_covers_the_model_that_peeks_round_it_and_not_its_target():
    terrain = table(block(3000, 0, 3050, 3000))
    peeker, other = trooper(3175, 3000), trooper(500, 3000)
    assert 40 <= g.percent_covered(terrain, other, peeker) <= 60
    assert g.percent_visible(terrain, peeker, other) == 100


def test_scenery_that_the_target_does_not_touch_hides_it_but_is_not_its_cover():
    viewer, target = trooper(500, 3000), trooper(3400, 3000)
    assert g.percent_visible(LOW_WALL, viewer, target) < 70
    assert g.percent_covered(LOW_WALL, viewer, target) == 0


def test_a_model_blocks_sight_unless_the_target_is_taller():
    viewer, between, target = trooper(500, 500), trooper(1500, 500), trooper(2500, 500)
    assert not g.in_sight(table(), viewer, target, [viewer, between, target])
    assert g.in_sight(table(), viewer, target, [viewer, target])
    assert g.in_sight(table(), viewer, g.Cylinder(target.at, 125, 550), [between])


def test_a_point_on_the_near_face_of_a_wall_is_seen_and_one_on_the_far_face_is_not():
    terrain = table(block(3000, 0, 3050, 6000))
    assert g.sees_point(terrain, trooper(500, 500), (3000, 500, 0))
    assert not g.sees_point(terrain, trooper(500, 500), (3050, 500, 0))


def test_a_mover_is_seen_only_while_it_passes_a_gap():
    terrain = table(block(3000, 0, 3050, 2800), block(3000, 3200, 3050, 6000))
    mover, watchers = trooper(3300, 1000), [trooper(500, 3000), trooper(500, 200)]
    path = (mover.at, (3300, 5000, 0))
    sightings = g.sight_along(terrain, mover, path, watchers)
    assert all(2550 < place.at[1] < 3450 for place in sightings[0])
    for watcher, seen in zip(watchers, sightings, strict=True):
        assert seen == tuple(
            place
            for place in g.path_samples(terrain, path)
            if g.in_sight(terrain, mover.moved_to(place.at), watcher)
        )


def test_a_vaulting_model_is_on_top_of_the_obstacle():
    samples = g.path_samples(LOW_WALL, ((2000, 3000, 0), (3025, 3000, 0), (4000, 3000, 0)))
    assert g.PathPoint((3025, 3000, 200), 1025) in samples


def shell(model, inset):
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rim = model.at[:2] + (model.radius - inset) * np.column_stack((np.cos(angles), np.sin(angles)))
    heights = model.at[2] + np.linspace(inset, model.height - inset, 7)
    return np.array([(x, y, z) for x, y in rim for z in heights])


def share_of_clear_rays(terrain, a, b, inset):
    """The reference: 28,224 rays clipped by every face of every prism, with no kernel."""
    starts, ends = np.broadcast_arrays(shell(a, inset)[:, None], shell(b, inset))
    starts, ends = starts.reshape(-1, 3), ends.reshape(-1, 3)
    rays = len(starts)
    for prism in terrain.prisms:
        faces = [((0, 0, 1), prism.top), ((0, 0, -1), -prism.base)]
        for (px, py), (qx, qy) in sides(prism.polygon):
            faces.append(((qy - py, px - qx, 0), (qy - py) * px + (px - qx) * py))
        normals, offsets = (np.array(part, float) for part in zip(*faces, strict=True))
        first, last = normals @ starts.T - offsets[:, None], normals @ ends.T - offsets[:, None]
        with np.errstate(all="ignore"):
            crossing = first / (first - last)
        enters = np.where(first > 0, crossing, 0).max(axis=0)
        leaves = np.where(last > 0, crossing, 1).min(axis=0)
        clear = (enters > leaves) | ((first > 0) & (last > 0)).any(axis=0)
        starts, ends = starts[clear], ends[clear]
    return len(starts) / rays


def random_scene(chance):
    def prism():
        centre = chance.randint(1900, 4100), chance.randint(2300, 3700), 0
        outline = g.regular_polygon(centre, chance.randint(150, 600), chance.randint(3, 6))
        return g.Prism(outline, chance.choice((0, 0, 300)), chance.randint(150, 900), "pillar")

    def model(x):
        at = x, chance.randint(2000, 4000), chance.choice((0, 0, 500))
        return g.Cylinder(at, *chance.choice(((125, 400), (200, 320), (275, 670))))

    return table(*(prism() for _ in range(6))), model(1000), model(5000)


def test_sight_is_symmetric_and_agrees_with_a_dense_reference_except_through_slits():
    chance, sightings, missed = random.Random(1), 0, []
    for _ in range(200):
        terrain, a, b = random_scene(chance)
        seen = g.in_sight(terrain, a, b)
        assert seen == g.in_sight(terrain, b, a) == (g.percent_visible(terrain, b, a) > 0)
        if seen:
            assert share_of_clear_rays(terrain, a, b, inset=0) > 0
            sightings += 1
        elif share := share_of_clear_rays(terrain, a, b, inset=3 * g.MM):
            missed.append(share)
    assert 40 < sightings < 160
    assert len(missed) <= 2
    assert max(missed, default=0) < 0.01


def test_a_sweep_sees_just_what_a_look_from_each_place_sees():
    chance, partly_seen = random.Random(2), 0
    for _ in range(100):
        terrain, mover, watcher = random_scene(chance)
        path = mover.at, (chance.randint(500, 3000), chance.randint(500, 5500), mover.at[2])
        others = [trooper(chance.randint(1500, 4500), chance.randint(1000, 5000)) for _ in range(6)]
        places = g.path_samples(terrain, path)
        seen = [at for at in places if g.in_sight(terrain, mover.moved_to(at.at), watcher, others)]
        assert g.sight_along(terrain, mover, path, [watcher], others) == (tuple(seen),)
        partly_seen += 0 < len(seen) < len(places)
    assert partly_seen > 20
