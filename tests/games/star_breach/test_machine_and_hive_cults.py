import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import touching
from tests.games.star_breach.enlistment import (
    ASSAULT,
    FIRE,
    RIFLEMAN,
    TARGET,
    WIN_BY_4,
    bearing,
    enlisted,
    mustered,
    use,
)
from tests.games.star_breach.seance import (
    cast,
    fielded,
    gifted,
    healths,
    needs,
    profile_of,
    psychic,
)
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    B2,
    DECLINE,
    MISS,
    A,
    B,
    Skirmish,
    block,
    model,
    move,
    point,
)
from tests.harness.sitting import choose

REROLL = choose("Reroll")
PROPHET = {"soldier": "Cyborg Prophet", "primary": "Pulse Rifle"}
BROTHER = {"soldier": "Big Brother Mk1", "primary": "Rivet Gun"}
GLOVED = BROTHER | {"secondary": "Plasmid Glove", "abilities": ["Freeze", "Bullseye"]}
SISTER = {"soldier": "Little Sister"}


def family(x=10, y=10, **brother):
    """Without Computed Precision, which asks at each roll."""
    pair = (
        enlisted((x, y), "machine-cult", **GLOVED, **brother),
        enlisted((x + 1.48, y), "machine-cult", **SISTER),
    )
    return [
        gifted(each, traits=tuple(t for t in each[1].traits if t != "Computed Precision"))
        for each in pair
    ]


@pytest.mark.rule("sb.warband.computed-precision")
@pytest.mark.parametrize(
    ("change", "health"),
    [(choose("Turn the lowest to 6"), 4), (choose("turn", die="the-1", face=5), 5)],
)
def test_one_die_a_turn_shows_the_face_that_the_cult_wants(change, health):
    cult = [model((x, 10), "Bolt Rifle", rules=["Computed Precision"]) for x in (10, 12)]
    table = Skirmish(cult, TARGET).play(FIRE, change, dice=[1, 3, 3, 3])
    assert table[B].health == health
    assert table.play(choose("Fire: Bolt Rifle", A2), dice=MISS).title == "Give an order to A3"


@pytest.mark.rule("sb.warband.synthetic-blessing")
def test_one_failed_cast_a_battle_is_rolled_again():
    cult = [psychic("Decay", at=(x, 10), rules=["Synthetic Blessing"]) for x in (10, 12, 14)]
    table = Skirmish(cult, [model((10, 20), h=12)])
    table.play(
        cast("Decay"), cast("Decay", A2), REROLL, cast("Decay", A3), dice=[3, 3, 1, 1, 3, 3, 1, 1]
    )
    assert healths(table, A2, A3, B) == [8, 7, 6]


@pytest.mark.rule("sb.soldier.plasmid-glove")
def test_a_glove_makes_a_mech_a_psychic_with_two_plasmids_and_a_relic():
    mech = fielded("machine-cult", **GLOVED, relics=["Adam"])
    assert ("Psychic" in mech.traits, mech.abilities, mech.cost) == (
        True,
        ("Freeze", "Bullseye"),
        20,
    )
    with pytest.raises(Refusal, match="not among the abilities"):
        fielded("machine-cult", **BROTHER, abilities=["Freeze"])


@pytest.mark.rule("sb.soldier.little-sister")
def test_each_little_sister_needs_her_own_mech():
    assert mustered("machine-cult", PROPHET, BROTHER, SISTER)
    with pytest.raises(Refusal, match="of her own"):
        mustered("machine-cult", PROPHET, BROTHER, SISTER, SISTER)


@pytest.mark.rule("sb.soldier.little-sister")
def test_a_little_sister_moves_only_with_her_mech():
    table = Skirmish(family(), TARGET)
    assert "moves only with A1" in table.refusal(choose("Advance", A2))
    table.play(move("Run", A, (10, 10), (10, 18)))
    assert touching(table[A].body, table[A2].body)


@pytest.mark.rule("sb.soldier.little-sister")
def test_a_little_sister_is_no_target_and_dies_with_her_mech():
    table = Skirmish([RIFLEMAN], [*family(10, 16, health=1), model((40, 10))])
    assert table.refusal(choose("Fire: Bolt Rifle", A, target=[B2]))
    assert table.refusal(choose("Assault", A, target=[B2]))

    table.play(choose("Cover Fire: Bolt Rifle", A, aim=point(11, 16)), dice=[6, 6, 1, 1])

    assert healths(table, B, B2) == [0, 0]


@pytest.mark.rule("sb.soldier.little-sister", "sb.relic.adam", "sb.relic.gene-tonic")
def test_a_little_sister_mends_her_mech_and_shares_her_relics():
    assert Skirmish(family(health=5), TARGET).play(choose("Mend", A2))[A].health == 8

    table = Skirmish(family(), [model((10, 20))])
    table.play(choose("Down", A2), choose("Give Adam to a mech", A2), DECLINE)
    assert needs(table, cast("Freeze")) == 10
    assert table.play(cast("Freeze"), use("Adam")).stats(B).initiative == 1


@pytest.mark.rule("sb.relic.jet-boots")
def test_jet_boots_add_an_inch_and_clear_a_wall():
    table = Skirmish([bearing("Jet-boots")], TARGET, scenery=[block(1, 12, 30, 13, 9)])
    assert table.play(move("Run", A, (10, 10), (10, 22)))[A].at == point(10, 22)


@pytest.mark.rule("sb.warband.gene-splicing")
def test_health_buys_movement_and_initiative_up_to_the_list_s_limits():
    apostle = fielded("hive-cult", soldier="Hive Apostle", m=5, i=7)
    assert (apostle.stats.move, apostle.stats.initiative, apostle.health) == (5, 7, 8)
    with pytest.raises(Refusal, match="from 4 to 7, not 8"):
        fielded("hive-cult", soldier="Hive Apostle", i=8)
    with pytest.raises(Refusal, match="fixed"):
        fielded("hive-cult", soldier="Pure-Gene Brute", m=5)


@pytest.mark.rule("sb.warband.unification")
@pytest.mark.parametrize(("victim", "health"), [(5, 8), (6, 4)])
def test_a_kill_in_close_combat_restores_all_health(victim, health):
    table = Skirmish(
        [bearing(rules=["Unification"], health=4)], [model((10, 14), health=victim), *TARGET]
    )
    assert table.play(ASSAULT, dice=WIN_BY_4)[A].health == health


def test_the_staff_of_the_marker_eases_every_cast():
    table = Skirmish([enlisted((10, 10), "hive-cult", "Hive Apostle")], [model((10, 20))])
    assert needs(table, cast("Hunt")) == 9


@pytest.mark.rule("sb.relic.hive-toxin")
def test_hive_toxin_adds_three_damage():
    table = Skirmish([bearing("Hive Toxin")], [model((10, 30), h=12)])
    assert table.play(FIRE, use("Hive Toxin"), dice=WIN_BY_4)[B].health == 12 - 8


@pytest.mark.rule("sb.relic.marker-fragment")
def test_a_marker_fragment_rerolls_once_and_only_in_its_bearer_s_order():
    shooter = bearing("Marker Fragment", weapon="Pulse Carbine")
    table = Skirmish([shooter], [model((10, 25), relics=["Marker Fragment"])])
    table.play(choose("Fire: Pulse Carbine", A), REROLL, dice=[1, 1, *WIN_BY_4, *MISS])
    assert (table[B].health, table.title) == (4, "Give an order to A2")


@pytest.mark.rule("sb.relic.ancient-unity-script")
def test_the_unity_script_gives_its_alpha_the_next_order():
    apostle = model((10, 30), relics=["Ancient Unity Script"], order=None)
    table = Skirmish([RIFLEMAN], [apostle, model((20, 30), order=None)])
    table.play(choose("Down", A), use("Ancient Unity Script"))
    assert table.title == "Give an order to B1"
    assert table.play(choose("Down", B)).table.dice_in_bag(1) == 1


@pytest.mark.rule("sb.relic.stem-cell-serum")
@pytest.mark.parametrize(("face", "health"), [(3, 8), (2, 2)])
def test_the_serum_heals_fully_or_harms(face, health):
    table = Skirmish([bearing("Stem-Cell Serum", health=4)], TARGET)
    assert table.play(choose("Down", A), use("Stem-Cell Serum", A), dice=[face])[A].health == health


@pytest.mark.rule("sb.relic.illicit-steroid-pack")
def test_the_hive_cult_s_steroids_are_unlike_the_others():
    brute = enlisted((10, 10), "hive-cult", "Pure-Gene Brute", relics=["Illicit Steroid Pack"])
    table = Skirmish([brute], TARGET)
    table.play(choose("Down", A), use("Illicit Steroid Pack (Hive Cult)", A))
    assert profile_of(table, A) == (5, 6, 3)
