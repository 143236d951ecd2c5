import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import BASE, NORTH, move, skill, strike
from tests.games.infinity.campaign import Campaign

CONTACT = (10, 14 - BASE)
AROUND = [(10, 14 + BASE), (10 - BASE, 14), (10 + BASE, 14)]
MASTER = {"skills": ["Martial Arts L5"], "cc": 18}


def fight(level, targets):
    values = {"targets": targets, "martial-arts": f"martial-arts-l{level}"}
    return skill("CC Attack: Knife", **values)


@pytest.mark.rule("n3.martial-arts")
@pytest.mark.parametrize(
    ("level", "own", "theirs", "damage", "dice"),
    [
        (1, 18, 10, 10, 1),
        (2, 18, 13, 12, 1),
        (3, 21, 10, 9, 1),
        (4, 18, 13, 9, 2),
        (5, 18, 7, 9, 1),
    ],
)
def test_each_level_has_its_row_of_the_chart(battle, level, own, theirs, damage, dice):
    master, enemy = battle.active(CONTACT, **MASTER), battle.reactive((10, 14))
    script = [5, *[20] * (dice - 1), 20, 20]

    battle.order(master, fight(level, {enemy: 2}), aros={enemy: strike(master)}, dice=script)

    assert (battle.needed(master), battle.needed(enemy)) == (own, theirs)
    assert battle.rolls(enemy, f"Damage {damage}")


@pytest.mark.rule("n3.martial-arts")
def test_a_level_grants_those_below_it_and_three_skills(battle):
    monk, enemy = battle.active(CONTACT, skills=["Martial Arts L2"]), battle.reactive((10, 14))

    with pytest.raises(Refusal, match="not one of those offered"):
        battle.declare(monk, fight(3, {enemy: 1}))
    assert battle.preview(monk, fight(1, {enemy: 1})).refusal is None
    assert {"Surprise Attack", "Stealth", "Courage"} <= set(battle[monk].rules)


@pytest.mark.rule("n3.martial-arts")
def test_level_five_attacks_every_enemy_in_contact(battle):
    miyamoto = battle.active((10, 10), **MASTER)
    fusiliers = [battle.reactive(at) for at in AROUND]
    aros = dict.fromkeys(fusiliers, strike(miyamoto))

    battle.order(miyamoto, move((10, 14)), fight(5, {fusiliers[0]: 1}), aros=aros, dice=[20] * 6)

    assert len(battle.rolls(miyamoto, "Face to Face")) == 3
    assert [battle.needed(each) for each in fusiliers] == [7, 7, 7]


@pytest.mark.rule("n3.martial-arts", "n3.close-combat")
def test_level_five_in_aro_matches_the_burst_and_both_sides_mods_add_up(battle):
    shaolin = battle.active(CONTACT, skills=["Martial Arts L3"], cc=15)
    for at in AROUND[1:]:
        battle.active(at)
    miyamoto = battle.reactive((10, 14), **MASTER)

    aros = {miyamoto: fight(5, {shaolin: 1})}
    battle.order(shaolin, fight(3, {miyamoto: 1}), aros=aros, dice=[20] * 6)

    assert [len(battle.rolls(each)[0].dice) for each in (shaolin, miyamoto)] == [3, 3]
    assert (battle.needed(shaolin), battle.needed(miyamoto)) == (15 + 3 - 6, 18 - 3)


@pytest.mark.rule("n3.martial-arts", "n3.surprise-attack")
def test_martial_arts_combines_with_a_surprise_attack(battle):
    ninja = battle.active(
        (10, 10), marker="TO Camouflage", skills=["TO Camouflage", "Martial Arts L3"]
    )
    orc = battle.reactive((10, 14), facing=NORTH, w=2)

    late = {orc: strike(ninja)}
    battle.order(ninja, move(CONTACT), fight(2, {orc: 1}), late_aros=late, dice=[5, 20, 20])

    assert battle.needed(orc) == 7
    assert battle.rolls(orc, "Damage 12")


@pytest.mark.rule("n3.martial-arts", "n3.coordinated-orders")
def test_level_five_matches_the_burst_of_a_spearhead():
    battle = Campaign()
    battle.tokens(0, 1)
    team, miyamoto = [battle.active(at) for at in AROUND], battle.reactive((10, 14), **MASTER)
    battle.take("Coordinated Order: Group 1, Regular", spearhead=team[:1], others=team[1:])
    battle.declare(team[0], strike(miyamoto))
    battle.react({miyamoto: fight(5, {team[0]: 1})})

    battle.sitting.script(*[20] * 6)
    battle.declare(team[0], skill("Idle"))

    assert [len(battle.rolls(each)[0].dice) for each in (team[0], miyamoto)] == [3, 3]
