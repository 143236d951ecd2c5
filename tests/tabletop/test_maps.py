import json
from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import (
    Cylinder,
    Mobility,
    find_route,
    generate_table,
    inches,
    nearest_standing_place,
)
from enfilade.tabletop.maps import read_map, require_playable, review_map, terrain_of
from enfilade.tabletop.maps.building import SIDES, footprint, levels_of
from enfilade.tabletop.maps.ready import atlas
from enfilade.tabletop.maps.tracing import generated_map
from enfilade_protocol.maps import MOST_FEATURES, Feature, FeatureKind, TableMap

SAMPLE = (Path(__file__).parent / "samples/map-v1.json").read_text()
READY = pytest.mark.parametrize("ready", atlas().maps, ids=lambda ready: ready.id)


def feature(kind, at=(18, 18), size=(2, 2, 1), **more):
    (x, y), (width, depth, height) = map(inches, at), map(inches, size)
    return Feature(kind=kind, x=x, y=y, width=width, depth=depth, height=height, **more)


def table(*features, **more):
    size = inches(36)
    return TableMap(version=1, name="Yard", width=size, depth=size, features=features, **more)


def can_walk(terrain, start, end):
    route = find_route(terrain, Cylinder(start, 125, 400), [end], Mobility(vault=400))
    return route.end == end


def test_the_frozen_sample_gives_the_table_that_it_always_has():
    review = review_map(read_map(SAMPLE))

    assert review.faults == ()
    assert review.levels == (0, 762, 0, 0, 762, 0, 0, 0)
    styles = Counter(prism.style for prism in review.table.prisms)
    assert styles == {"wall": 10, "barrier": 5, "roof": 2, "crate": 1, "pillar": 1}
    assert [(each.foot, each.top) for each in review.table.ladders] == [
        ((5461, 5154, 0), (5461, 5154, 762))
    ]
    assert [zone.style for zone in review.zones] == ["woods", "difficult ground"]


def test_the_smaller_feature_rests_on_the_larger_whichever_is_listed_first():
    small, large = feature("crate"), feature("crate", size=(5, 3, 2))

    assert levels_of(table(small, large, small)) == (inches(2), 0, inches(3))


def test_features_that_only_touch_stand_side_by_side():
    assert levels_of(table(feature("crate"), feature("crate", at=(20, 18)))) == (0, 0)


def test_a_room_is_entered_only_if_it_has_a_door():
    outside, inside = (inches(18), inches(8), 0), (inches(18), inches(18), 0)
    shut = feature("building", size=(7, 6, 3), windows=SIDES)
    opened = shut.model_copy(update={"doors": ("left",)})

    assert not can_walk(terrain_of(table(shut)), outside, inside)
    assert can_walk(terrain_of(table(opened)), outside, inside)


def test_ladders_lead_from_the_ground_to_a_roof_and_from_there_to_what_stands_on_it():
    hall = feature("building", size=(12, 12, 3), turn=30, ladders=["back"])
    tank = feature("pillar", size=(4, 4, 3), ladders=["left"])
    terrain = terrain_of(table(hall, tank))

    assert [(each.foot[2], each.top[2]) for each in terrain.ladders] == [(0, 762), (762, 1524)]
    assert can_walk(terrain, (500, 500, 0), (inches(18), inches(18), inches(6)))


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (table(feature("crate", at=(0, 9))), "Crate 1 is not wholly on the table."),
        (table(*[feature("pillar", size=(2, 2, 7))] * 2), "Pillar 2 reaches 14″"),
        (table(feature("building")), "Building 1 is too small for a room"),
        (table(feature("wall", doors=["front"])), "Wall 1 is not a building"),
        (table(feature("woods", ladders=["front"])), "Woods 1 is not solid"),
        (table(deployment=inches(16)), "zones must be at least 6″ apart"),
        (table(feature("crate", at=(1, 18), size=(2, 24, 2))), "The west edge is too crowded"),
        (
            table(*[feature("building", size=(5, 5, 3), windows=SIDES, stacks=False)] * 20),
            "The scenery has 420 parts, and may have 400.",
        ),
    ],
)
def test_a_map_with_a_fault_is_shown_but_not_played(plan, fault):
    [found] = review_map(plan).faults
    assert fault in found.reason
    with pytest.raises(Refusal, match=fault):
        require_playable(plan, plan.width, plan.depth)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version: Input should be 1"),
        ({"width": 48}, "width: Input should be greater than or equal to 6096"),
        ({"features": [{"kind": "moat"}]}, "features 1 kind: Input should be 'building'"),
        ({"features": [feature("wall").model_dump()] * (MOST_FEATURES + 1)}, "at most 120"),
    ],
)
def test_a_malformed_map_is_refused_with_the_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(json.dumps(json.loads(SAMPLE) | change))


def test_any_well_formed_map_can_be_reviewed():
    chance = Random(1)

    def extreme(kind):
        return Feature(
            kind=kind,
            **{axis: chance.choice([-30_480, 0, 4000, 30_480]) for axis in "xy"},
            **{size: chance.choice([40, 41, 999, 1000, 6096]) for size in ("width", "depth")},
            **{each: chance.choices(SIDES, k=2) for each in ("doors", "windows", "ladders")},
            height=chance.choice([30, 600, 2032]),
            turn=chance.randrange(360),
        )

    plans = [table(*map(extreme, get_args(FeatureKind) * 5)) for _ in range(30)]
    tower = table(*[feature("crate", size=(2, 2, 8), ladders=SIDES)] * MOST_FEATURES)
    for plan in *plans, tower:
        assert review_map(plan).faults


@pytest.mark.parametrize(("width", "depth"), [(24, 32), (48, 48), (72, 72)])
def test_a_generated_table_becomes_a_playable_map_of_the_same_scenery(width, depth):
    size = inches(width), inches(depth)
    plan = generated_map(*size, seed=5)
    traced, original = terrain_of(plan), generate_table(*size, seed=5)

    assert review_map(plan).faults == ()
    if len(plan.features) < MOST_FEATURES:
        solids = [[(p.kind, p.base, p.height) for p in each.prisms] for each in (traced, original)]
        assert solids[0] == solids[1]
        assert len(traced.ladders) == len(original.ladders)


def test_there_are_six_ready_made_tables():
    assert len({ready.map.name for ready in atlas().maps}) == 6


@READY
def test_a_ready_made_table_is_playable_and_the_same_from_both_sides(ready):
    plan = ready.map
    standing = zip(plan.features, levels_of(plan), strict=True)
    corners = {(x, y, level) for each, level in standing for x, y in footprint(each)}

    assert review_map(plan).faults == ()
    assert corners == {(plan.width - x, plan.depth - y, level) for x, y, level in corners}


@READY
def test_every_roof_of_a_ready_made_table_can_be_reached_on_foot(ready):
    terrain = terrain_of(ready.map)
    for each in ready.map.features:
        if each.kind == "building":
            edge = Cylinder((each.x, each.y, each.height), 125, 400)
            roof = nearest_standing_place(terrain, edge, accept=lambda at: at[2] > 0)
            assert can_walk(terrain, (300, 300, 0), roof), each
