import pytest

from enfilade.games.star_breach.table import Order, Phase
from tests.games.star_breach.seance import cast, healths, psychic, succeed, totalling, until_turn
from tests.games.star_breach.skirmish import B2, A, B, Skirmish, block, model, move
from tests.harness.sitting import choose

DECAY = cast("Decay")
VICTIM = model((10, 20))


def warder(at=(14, 20), **more):
    return psychic(at=at, order=None, **more)


@pytest.mark.rule("sb.casting")
def test_a_cast_needs_its_power_level_and_a_failure_costs_one_health():
    table = Skirmish([psychic("Decay")], [VICTIM]).play(DECAY, dice=totalling(8))
    assert (healths(table, A, B), table[A].orders) == ([7, 8], (Order.FIRE,))

    assert healths(succeed(Skirmish([psychic("Decay")], [VICTIM]), DECAY, 9), A, B) == [8, 5]


@pytest.mark.rule("sb.casting")
def test_a_failed_cast_can_kill_but_wounds_do_not_hinder_one():
    table = Skirmish([psychic("Decay", health=1)], [VICTIM])
    assert table.forecast(DECAY) == {}
    assert not table.play(DECAY, dice=[1, 1])[A].alive


@pytest.mark.rule("sb.casting")
def test_a_cast_on_or_after_an_advance_is_at_minus_one():
    table = Skirmish([psychic("Decay")], [VICTIM]).play(move("Advance", A, (10, 10), (10, 12)))
    assert table.forecast(DECAY) == {"Advanced": -1}

    advanced = psychic("Decay", role="alpha", order=Order.ADVANCE)
    assert Skirmish([advanced], [VICTIM], phase=Phase.SPECIAL).forecast(DECAY) == {"Advanced": -1}


@pytest.mark.rule("sb.casting")
def test_an_ability_with_no_target_says_what_it_lacks():
    table = Skirmish([psychic("Decay")], [VICTIM], scenery=[block(5, 14, 15, 15, 3)])
    assert table.refusal(DECAY) == 'It needs an enemy in sight within 18".'


@pytest.mark.rule("sb.psychic-block")
@pytest.mark.parametrize(("total", "left"), [(9, [8, 8, 8]), (8, [8, 5, 7])])
def test_a_block_needs_the_printed_power_level_and_spends_a_die(total, left):
    table = Skirmish([psychic("Decay")], [VICTIM, warder()])
    table.play(DECAY, choose("Block", B2), dice=[6, 6, *totalling(total)])
    assert (healths(table, A, B, B2), table[B2].orders) == (left, (Order.FIRE,))


@pytest.mark.rule("sb.psychic-block")
@pytest.mark.parametrize(
    ("defender", "asked"),
    [
        (warder((16.9, 20)), True),
        (warder((10, 3.1)), True),
        (warder((17.2, 20)), False),
        (psychic(at=(14, 20)), False),
        (model((14, 20), order=None), False),
    ],
)
def test_only_an_unordered_psychic_near_the_caster_or_a_target_may_defend(defender, asked):
    table = Skirmish([psychic("Decay")], [VICTIM, defender]).play(DECAY, dice=[6, 6])
    assert (table.title == "Block or Counter") == asked


@pytest.mark.rule("sb.psychic-block")
def test_a_block_in_the_special_phase_spends_the_action():
    sides = (
        [psychic("Decay", role="alpha")],
        [VICTIM, psychic(at=(14, 20), role="alpha"), model((40, 40), role="alpha")],
    )
    table = Skirmish(*sides, phase=Phase.SPECIAL).play(DECAY, choose("Block", B2), dice=[6] * 4)
    assert (table[B2].acted, table[B].health) == (True, 8)


@pytest.mark.rule("sb.psychic-counter")
@pytest.mark.parametrize(
    ("total", "health", "left"),
    [(13, 8, [4, 8, 8]), (12, 8, [8, 5, 4]), (13, 3, [1, 8, 3]), (12, 3, [3, 5, 1])],
)
def test_a_counter_needs_the_casters_total_and_its_loser_suffers_but_lives(total, health, left):
    table = Skirmish([psychic("Decay", health=health)], [VICTIM, warder(health=health)])
    table.play(DECAY, choose("Counter", B2), dice=totalling(13) + totalling(total))
    assert healths(table, A, B, B2) == left


@pytest.mark.rule("sb.psychic-block", "sb.psychic-counter")
def test_a_defence_previews_whom_it_may_spare_and_who_may_suffer_for_it():
    table = Skirmish([psychic("Decay")], [VICTIM, warder()]).play(DECAY, dice=totalling(12))

    def health(defence):
        odds = table.preview(1, choose(defence, B2)).odds
        return {(o.piece, o.wanted): round(36 * o.health) for o in odds if o.stake == "health"}

    assert health("Block") == {(B, True): 3 * 26, (B2, False): 10}
    caster = table.handle(1, A)
    assert health("Counter") == {(B, True): 3 * 10, (B2, False): 4 * 26, (caster, True): 4 * 10}


@pytest.mark.rule("sb.skill.psychic-prowess-1", "sb.skill.psychic-prowess-2")
def test_each_level_of_psychic_prowess_adds_one_to_a_cast():
    table = Skirmish([psychic("Decay", rules=["Psychic Prowess 1", "Psychic Prowess 2"])], [VICTIM])
    assert table.forecast(DECAY) == {"Psychic Prowess 1": 1, "Psychic Prowess 2": 1}
    assert table.play(DECAY, dice=totalling(7))[B].health == 5


@pytest.mark.rule("sb.skill.telekinetic-mastery")
def test_telekinetic_mastery_casts_once_with_no_roll_and_no_defence():
    table = Skirmish([psychic("Decay", rules=["Telekinetic Mastery"])], [VICTIM, warder()])
    assert table.play(DECAY, choose("Use Telekinetic Mastery"))[B].health == 5
    assert until_turn(table, 3).play(DECAY, dice=[1, 1])[A].health == 7


@pytest.mark.rule("sb.psychic-block")
def test_an_area_still_harms_the_others_when_a_failed_block_kills_one_of_its_targets():
    table = Skirmish([psychic("Wither")], [VICTIM, warder((12, 20), health=1)])
    table.play(cast("Wither"), choose("Block", B2), dice=[6, 6, 1, 1])
    assert healths(table, B, B2) == [5, 0]


@pytest.mark.rule("sb.mechs")
def test_a_mech_casts_on_the_move_with_no_penalty():
    table = Skirmish([psychic("Decay", rules=["Mech"])], [VICTIM]).play(choose("Advance", A))
    assert table.forecast(DECAY) == {}
