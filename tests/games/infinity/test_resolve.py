"""What a player decides as an Order ends."""

import pytest

from tests.games.infinity.battle import discover, move, shoot, skill


@pytest.mark.rule("n3.religious-troop")
@pytest.mark.parametrize(
    ("choice", "dice", "prone"),
    [("Stand its ground", [], False), ("Take cover", [12], True), ("Take cover", [13], False)],
)
def test_a_religious_troop_takes_cover_only_by_passing_a_roll(battle, choice, dice, prone):
    battle.include("Guts")
    shooter = battle.active((10, 10))
    knight = battle.reactive((10, 21), skills=["Religious Troop"])
    battle.wall((5, 20), (15, 20.3), height=0.9)
    battle.declare(shooter, shoot({knight: 1}))
    battle.react()
    battle.sitting.script(5, 20, *dice)
    battle.declare(shooter, skill("Idle"))

    battle.declare(knight, skill(choice))

    assert (battle[knight].prone, len(battle.rolls(knight, "Guts"))) == (prone, len(dice))


@pytest.mark.rule("n3.camouflage")
def test_a_discovered_trooper_faces_where_its_player_likes(battle):
    battle.include("Revealed Facing")
    seeker, marker = battle.active((10, 10)), battle.reactive((10, 20), marker="Camouflage")
    battle.declare(seeker, discover(marker))
    battle.react()
    battle.sitting.script(1)
    battle.declare(seeker, skill("Idle"))

    battle.declare(marker, skill("Face", facing=45))

    assert (battle[marker].presence, battle[marker].facing) == ("model", 45)


@pytest.mark.rule("n3.camouflage")
def test_a_marker_that_moves_and_shoots_keeps_the_facing_of_its_move(battle):
    sneak, target = battle.active((10, 10), marker="Camouflage"), battle.reactive((10, 20))

    battle.order(sneak, move((10, 11), facing=10), shoot(target), dice=[20] * 3)

    assert battle[sneak].facing == 10


@pytest.mark.rule("n3.camouflage")
def test_no_mine_or_smoke_answers_a_marker(battle):
    sneak = battle.active((10, 10), marker="Camouflage")
    watcher = battle.reactive((10, 16), weapons=["Smoke Grenades", "Anti-Personnel Mines"])

    battle.declare(sneak, move((10, 11)))

    assert battle.options(watcher) == {"Discover", "Dodge", "Change Facing", "Delay", "No ARO"}
