import pytest

from enfilade.games.infinity.events.states import StateGained
from enfilade_protocol.views import CardView
from tests.games.infinity.battle import move, shoot
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.muster import Muster, spot


def led_by(*skills, enemy=()):
    battle = Muster()
    battle.leader = battle.active((30, 2), skills=skills)
    battle.others = [battle.active((x, 2)) for x in (10, 12, 14)]
    battle.reactive((30, 46), facing=90, skills=enemy)
    battle.reactive((32, 46), facing=90)
    return battle


@pytest.mark.rule("n3.advanced-command")
def test_advanced_command_gives_a_token_even_from_off_the_table():
    battle = led_by()
    battle.active((20, 2), skills=["Advanced Command", "Parachutist"])
    battle.tokens(0, 4)

    assert battle.begin().tracker()["Command Tokens"] == 5


@pytest.mark.rule("n3.strategos")
def test_a_strategos_lieutenant_gives_its_order_to_the_pool():
    assert led_by("Strategos L1").begin().orders() == ["Regular"] * 5

    battle = led_by()
    battle.active((20, 2), skills=["Strategos L1"])
    assert battle.begin().orders() == ["Lieutenant"] + ["Regular"] * 5


@pytest.mark.rule("n3.strategos")
@pytest.mark.parametrize(
    ("levels", "kept_back"), [("21", [2, 1]), ("23", [1, 2]), ("33", [1, 1]), ("13", [0, 2])]
)
def test_how_many_each_strategos_keeps_back(levels, kept_back):
    battle, found = led_by(f"Strategos L{levels[0]}", enemy=[f"Strategos L{levels[1]}"]), []
    for _ in levels:
        reserve = battle.parameter("reserve")
        found.append(reserve.most if reserve else 0)
        battle.deploy()

    assert found == kept_back


@pytest.mark.rule("n3.strategos")
def test_both_troopers_that_were_kept_back_deploy_last():
    battle = led_by("Strategos L2")
    battle.deploy(reserve=battle.others[:2])
    assert len(battle.seen_by("spectator")) == 2

    assert len(battle.begin().seen_by("spectator")) == 6


@pytest.mark.rule("n3.executive-order")
@pytest.mark.parametrize("leaderless", [False, True])
def test_executive_order_takes_command_on_arrival_unless_command_is_lost(leaderless):
    battle = led_by(*["Tactical Jump"] * leaderless)
    legate = battle.active((20, 2), skills=["Executive Order", "Tactical Jump"])
    assert battle.begin().sitting.table.armies[0].lieutenant == battle.leader

    battle.take("Airborne Deployment", legate, spots=[spot(legate, (1, 20))])
    battle.settle()

    army = battle.sitting.table.armies[0]
    assert army.lieutenant == (battle.leader if leaderless else legate)
    assert [each.holder for each in army.orders_of("Lieutenant")] == [legate] * (not leaderless)
    assert "Executive Order" in str(battle.seen_by(0, CardView))
    assert "Executive Order" not in str(battle.seen_by(1, CardView))


def inspired():
    battle = Campaign()
    battle.leader = battle.active((10, 10), skills=["Inspiring Leadership"])
    battle.rabble = battle.active((14, 10), training="Irregular", w=2)
    battle.enemy = battle.reactive((14, 20), cost=100)
    return battle


@pytest.mark.rule("n3.inspiring-leadership")
def test_an_inspired_army_is_regular_and_does_not_retreat_while_its_leader_stands():
    battle = inspired()
    battle.agree(300)
    assert battle.orders() == ["Lieutenant", "Regular", "Regular"]
    assert "Retreat!" not in battle.tracker()

    battle = inspired()
    battle.agree(300)
    battle.hurt(battle.leader)
    assert "Retreat!" in battle.tracker()


@pytest.mark.rule("n3.inspiring-leadership")
def test_an_inspired_trooper_stands_its_ground_without_a_roll():
    battle = inspired()
    battle.include("Guts")

    battle.order(
        battle.rabble, move((14, 11)), aros={battle.enemy: shoot(battle.rabble)}, dice=[5, 20]
    )

    assert not battle[battle.rabble].prone


@pytest.mark.rule("n3.inspiring-leadership")
def test_the_lieutenant_s_order_alone_pays_for_a_coordinated_order():
    battle = inspired()

    battle.take(
        "Coordinated Order, by the Lieutenant's Order",
        spearhead=[battle.rabble],
        others=[battle.leader],
    )

    assert battle.sitting.table.acting == (battle.rabble, battle.leader)
    assert battle.orders() == ["Regular", "Regular"]
    assert battle.sitting.table.armies[0].disclosed == battle.leader


@pytest.mark.rule("n3.veteran", "n3.morat")
@pytest.mark.parametrize("skill", ["Veteran L1", "Veteran L2", "Morat"])
def test_a_veteran_stays_regular_and_fights_on_in_retreat_and_when_isolated(skill):
    battle = Campaign()
    battle.active((10, 10))
    veteran = battle.active((14, 10), skills=[skill])
    battle.reactive((14, 20), cost=100)
    battle.agree(300)
    battle.wounds.append(StateGained(veteran, "Isolated"))

    assert battle.orders() == ["Irregular", "Regular"]
    assert battle[veteran].states == ()
    assert "BS Attack: Combi Rifle" in battle.options(veteran)


@pytest.mark.rule("n3.veteran", "n3.morat")
def test_what_a_morat_and_a_level_two_veteran_have_besides(battle):
    morat = battle.active((10, 10), skills=["Morat"])
    veteran = battle.reactive((10, 20), skills=["Veteran L2"])

    assert "Religious Troop" in battle[morat].rules
    assert {"Sixth Sense L2", "No Wound Incapacitation"} <= {*battle[veteran].rules}
