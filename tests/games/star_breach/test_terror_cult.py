from random import Random

import pytest

from enfilade.games.star_breach.catalogue import warband_lists
from enfilade.games.star_breach.events.soldiers import Affected, Killed, Wounded
from enfilade.games.star_breach.outfitting import outfit
from enfilade.games.star_breach.recruiting import random_recruit
from enfilade.games.star_breach.table import Effect
from tests.games.star_breach.seance import cast, needs, psychic
from tests.games.star_breach.skirmish import A2, B2, A, B, Skirmish, model
from tests.harness.sitting import choose


@pytest.mark.rule("sb.warband.worthy-sacrifice")
def test_the_alpha_s_death_gives_everyone_two_initiative():
    theirs = [model((10, 20), role="alpha", health=1), model((40, 40), rules=["Worthy Sacrifice"])]
    table = Skirmish([model((10, 10), "Bolt Rifle")], theirs)
    assert table.stats(B2).initiative == 3
    assert table.play(choose("Fire: Bolt Rifle", A), dice=[6, 6, 1, 1]).stats(B2).initiative == 5


@pytest.mark.rule("sb.warband.abaddons-favor")
@pytest.mark.parametrize(("dice", "health"), [([4, 3], 8), ([4, 4], 5)])
def test_an_enemy_s_power_levels_are_two_higher(dice, health):
    favour = [Affected(1, Effect("Abaddon's Favor"))]
    table = Skirmish([model((10, 10), rules=["Decay"])], [model((10, 20))], events=favour)
    assert table.play(choose("Cast Decay", A), dice=dice)[B].health == health


@pytest.mark.rule("sb.warband.specters")
def test_specters_alone_have_the_rules_of_the_terrors_of_abaddon():
    cult = warband_lists()["terror-cult"]
    for entry in cult.soldiers:
        traits = outfit(cult, random_recruit(cult, entry, Random(0))).traits
        assert ({"Ethereal Presence", "Soul Leech"} <= set(traits)) == ("Specter" in entry.name)


@pytest.mark.rule("sb.relic.psychoactive-agent")
def test_the_agent_lifts_friends_and_dulls_enemies_within_six_inches():
    ours = [model((10, 10), relics=["Psychoactive Agent"]), model((10, 17))]
    table = Skirmish(ours, [model((17, 10)), model((18.1, 10))])
    table.play(choose("Down", A), choose("Use Psychoactive Agent", A))
    assert [table.stats(each).initiative for each in (A, A2, B, B2)] == [4, 4, 2, 3]


@pytest.mark.rule("sb.relic.daemon-blood")
@pytest.mark.parametrize(("die", "health"), [(2, 0), (3, 8)])
def test_daemon_blood_cures_or_kills(die, health):
    table = Skirmish([model((10, 10), relics=["Daemon Blood"], health=5)], [model((40, 40))])
    assert (
        table.play(choose("Down", A), choose("Use Daemon Blood", A), dice=[die])[A].health == health
    )


@pytest.mark.rule("sb.warband.abaddons-favor")
def test_the_favour_ends_with_the_last_cultist():
    gone = Affected(1, Effect("Abaddon's Favor")), Wounded(B, 8, 0, 0, ""), Killed(B)
    table = Skirmish([psychic("Decay")], [model((40, 40))], [model((10, 20))], events=gone)
    assert needs(table, cast("Decay")) == 9
