import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import (
    NO_OBSTACLES,
    Cylinder,
    Mobility,
    Prism,
    Terrain,
    generate_table,
    inches,
    rectangle,
)
from enfilade.tabletop import Mover, check_deployment, in_inches, suggest_deployment

SOLDIER = Cylinder((1000, 1000, 0), 125, 400)
WALLED = Terrain(5000, 5000, (Prism(rectangle(1400, 600, 1450, 1400), 0, 900, "wall"),))
MOVER = Mover(WALLED, SOLDIER, inches(8), Mobility(), NO_OBSTACLES)
ZONE = rectangle(0, 0, 5000, 1200)


def test_a_route_that_is_offered_is_accepted_at_the_same_length():
    route = MOVER.find([(1900, 1000, 0)])
    assert route.arrives
    assert MOVER.check(route.path).cost == route.length > 900


@pytest.mark.parametrize(
    ("end", "reason"), [((1900, 1000, 0), "wall"), ((1000, 3540, 0), "8″ allowed: 10″")]
)
def test_an_illegal_path_is_refused_with_its_cause(end, reason):
    with pytest.raises(Refusal, match=reason):
        MOVER.check((SOLDIER.at, end))


@pytest.mark.parametrize("seed", range(5))
def test_a_suggested_deployment_is_legal(seed):
    terrain = generate_table(inches(36), inches(36), seed)
    zone = rectangle(0, 0, inches(36), inches(12))
    places = suggest_deployment(terrain, zone, [SOLDIER] * 15)
    check_deployment(terrain, [zone], [("Soldier", SOLDIER.moved_to(at)) for at in places])
    assert len(set(places)) == 15


@pytest.mark.parametrize("at", [(3000, 1150, 0), (1425, 1000, 0), (1050, 1000, 0)])
def test_a_bad_deployment_names_the_model(at):
    with pytest.raises(Refusal, match=r"^Second: "):
        check_deployment(WALLED, [ZONE], [("First", SOLDIER), ("Second", SOLDIER.moved_to(at))])


def test_lengths_are_told_in_inches():
    assert [in_inches(length) for length in (0, 1016, 889)] == ["0″", "4″", "3.5″"]
