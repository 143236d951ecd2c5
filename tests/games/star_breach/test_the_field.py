"""Holes, smoke, and dice drawn ahead."""

from enfilade.games.star_breach.events.field import CloudRaised
from enfilade.games.star_breach.sight import in_cover, sees
from enfilade.games.star_breach.table import Cloud, Phase, Time
from enfilade.geometry import INCH, Cylinder
from tests.games.star_breach.skirmish import A2, B2, A, B, Skirmish, model, point
from tests.harness.sitting import choose


def test_smoke_hides_what_is_behind_it_covers_what_is_in_it_and_then_lifts():
    smoke = Cloud(Cylinder(point(10, 15), 2 * INCH, 6 * INCH), Time(2, Phase.END))
    table = Skirmish(
        [model((10, 10))], [model((10, 20)), model((11, 15))], events=[CloudRaised(smoke)]
    )
    field = table.table
    assert [sees(field, field[A], field[each]) for each in (B, B2)] == [False, True]
    assert in_cover(field, field[A], field[B2])
    assert table.play(choose("Down", A), choose("Down", A2)).table.clouds == ()
