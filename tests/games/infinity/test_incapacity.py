import pytest

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from tests.games.infinity.battle import BASE, discover, dodge, move, shoot, skill


@pytest.mark.rule("n3.state.immobilized-1", "n3.state.immobilized-2")
@pytest.mark.parametrize(
    ("state", "options"),
    [("Immobilized-1", {"Discover", "Reset"}), ("Immobilized-2", {"Discover"})],
)
def test_the_immobilized_give_their_order_and_may_discover_with_an_x_visor(battle, state, options):
    stuck = battle.active((10, 10), states=(state,), skills=["X Visor"])
    marker = battle.reactive((10, 50), marker="Camouflage")
    battle.reactive((14, 20))
    assert (battle.options(stuck), battle.orders()) == (options, ["Lieutenant", "Regular"])

    battle.order(stuck, discover(marker), dice=[20])

    assert battle.needed(stuck) == 12 - 3


@pytest.mark.rule("n3.state.immobilized-2", "n3.reset")
def test_a_reset_does_not_cancel_immobilized_two(battle):
    enemy, stuck = battle.active((10, 10)), battle.reactive((10, 14), states=("Immobilized-2",))

    battle.order(enemy, skill("Idle"), aros={stuck: skill("Reset")}, dice=[1])

    assert battle[stuck].states == ("Immobilized-2",)


@pytest.mark.rule("n3.state.engaged")
def test_an_immobilized_enemy_can_be_struck_or_walked_away_from(battle):
    fighter = battle.active((10, 14 - BASE))
    battle.reactive((10, 14), states=("Immobilized-2",))
    assert "CC Attack: Knife" in battle.options(fighter)

    battle.order(fighter, move((10, 10)))

    assert "CC Attack: Knife" not in battle.options(fighter)


@pytest.mark.rule("n3.state.blinded")
def test_the_blinded_dodge_only_templates_at_minus_three_until_the_turn_ends(battle):
    flasher = battle.active((10, 10), weapons=["Flash Pulse", "Chain Rifle"])
    victim = battle.reactive((10, 19.5))
    battle.active((60, 60))
    battle.order(flasher, shoot({victim: 1}, "Flash Pulse"), dice=[1, 1])
    battle.declare(flasher, skill("Idle"))
    assert battle.options(victim) == set()
    battle.react()
    battle.declare(flasher, shoot({victim: 1}, "Chain Rifle"))

    battle.sitting.script(7)
    battle.react({victim: dodge()})
    assert battle.needed(victim) == 7
    battle.end_turn()

    assert "BS Attack: Combi Rifle" in battle.options(victim)


@pytest.mark.rule("n3.state.blinded")
def test_the_blinded_may_still_move_but_spend_no_entire_order(battle):
    blind = battle.active((10, 10), states=("Blinded",))
    battle.reactive((10, 20), marker="Camouflage")

    assert battle.options(blind) == {"Idle", "Move", "Move: Prone"}


@pytest.mark.rule("n3.state.burnt", "n3.to-camouflage")
def test_fire_leaves_only_mimetism_even_if_the_arm_roll_is_passed(battle):
    burner = battle.active((10, 10), weapons=["Light Flamethrower", "Combi Rifle"])
    spektr = battle.reactive((10, 15), skills=["TO Camouflage"])

    battle.order(burner, shoot({spektr: 1}, "Light Flamethrower"), dice=[20])
    battle.order(burner, shoot(spektr), dice=[20] * 3)
    battle.end_turn()

    assert (battle[spektr].states, battle.needed(burner)) == (("Burnt",), 12)
    assert "Regain marker state" not in {*battle.options(spektr), *battle.barred(spektr)}


@pytest.mark.rule("n3.state.disabled")
def test_disabled_switches_off_comms_equipment_and_nothing_else(battle, monkeypatch):
    """No equipment of the core game has the Trait, so a visor is lent it."""
    monkeypatch.setattr(RULES["Multispectral Visor L1"], "grants", (COMMS_EQUIPMENT,))
    kit = ["Multispectral Visor L1", "Mimetism"]
    shooter = battle.active((10, 10), skills=kit, states=("Disabled",))
    target = battle.reactive((10, 20), skills=["Mimetism"])

    battle.order(shooter, shoot(target), aros={target: shoot(shooter)}, dice=[20] * 4)

    assert (battle.needed(shooter), battle.needed(target)) == (12, 12)
