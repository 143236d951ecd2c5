from dataclasses import replace

import pytest

from enfilade.games.star_breach.edges import edge_zone
from enfilade.games.star_breach.scenarios.objectives import objective_bonus
from enfilade.games.star_breach.table import Harm, Objective, Token
from enfilade.geometry import INCH
from tests.games.star_breach.skirmish import B2, B3, A, B, Skirmish, model, move, point
from tests.harness.sitting import choose


def met(title, table):
    table = table.with_warband(0, objective=Objective(title, ""))
    return [line.points for line in objective_bonus(table, 0)] == [75]


def position(*ours):
    theirs = [model((30 + 2 * n, 24), role="specialist") for n in range(3)]
    return Skirmish(ours or [model((10, 10), role="alpha")], theirs).table


def killed(table, *wounds):
    for piece, count in zip((B, B2, B3), wounds, strict=True):
        harm = (Harm(0, count),) if count else ()
        table = table.with_soldier(piece, health=0, place=None, harm=harm)
    return table


@pytest.mark.rule("sb.secret-objective.1", "sb.secret-objective.5")
def test_annihilation_needs_a_wound_on_each_and_a_headhunt_five():
    tables = [killed(position(), *wounds) for wounds in ((5, 5, 5), (5, 5, 4), (5, 5, 0))]
    assert [met("Annihilation", table) for table in tables] == [True, True, False]
    assert [met("Headhunt", table) for table in tables] == [True, False, False]


def test_wounds_are_credited_to_the_warband_that_did_them():
    table = Skirmish([model((10, 10), "Bolt Rifle")], [model((10, 30))])
    assert table.play(choose("Fire: Bolt Rifle", A), dice=[5, 5, 4, 4])[B].harm == (
        Harm(0, 3, "Bolt Rifle"),
    )


@pytest.mark.rule("sb.secret-objective.2")
def test_a_bodyguard_needs_its_alpha_unhurt():
    assert met("Bodyguard", position())
    assert not met("Bodyguard", position().with_soldier(A, health=7))


@pytest.mark.rule("sb.secret-objective.3")
def test_the_centre_is_held_only_by_the_strictly_nearest():
    assert met("Hold the Centre", position(model((18.1, 24))))
    assert not met("Hold the Centre", position(model((18, 24))))


@pytest.mark.rule("sb.secret-objective.4")
def test_a_cache_is_secured_by_ending_a_move_on_it_and_a_tie_is_not_the_most():
    caches = [Token(f"cache:{y}", "Cache", point(10, y), 125) for y in (13, 20)]
    table = Skirmish([model((10, 10), rules=["Illicit Caches"])], [model((40, 5))], tokens=caches)
    field = table.play(move("Run", A, (10, 10), (10, 19.1))).table

    assert [token.seat for token in field.tokens] == [None, 0]
    assert met("Plunder", field)
    assert not met(
        "Plunder",
        field.changed(tokens=(replace(field.tokens[1], id="other", seat=1), field.tokens[1])),
    )


@pytest.mark.rule("sb.secret-objective.6")
@pytest.mark.parametrize(
    ("at", "through"), [((5, 47.5), True), ((5, 47), False), ((0.5, 40), False)]
)
def test_a_breakthrough_touches_the_opposite_edge(at, through):
    table = position(model(at))
    assert (
        met("Breakthrough", table.with_warband(0, zone=edge_zone(table.terrain, 0, 0, 6 * INCH)))
        == through
    )


@pytest.mark.rule("sb.secret-objective.5")
def test_a_head_still_counts_if_its_owner_is_recalled():
    assert met("Headhunt", killed(position(), 5, 5, 5).with_soldier(B, health=8, revivals=1))
