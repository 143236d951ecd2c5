from dataclasses import replace

import pytest

from enfilade.bots.simulation import simulate
from enfilade.engine.state import Setup
from enfilade.games.star_breach.game import GAME
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade_protocol.view import View
from enfilade_protocol.views import ForceView, Note
from loadtests.soak import soak_one
from tests.harness.duel import in_one_part
from tests.harness.sitting import Sitting
from tests.harness.twins import assert_alike, assert_same_story

PAIR = {
    "name": "Pair",
    "warband": "legion",
    "soldiers": [{"soldier": each, "primary": "Bolt Rifle"} for each in ("Sergeant", "Private")],
}


class Twin(Sitting):
    """A free-for-all in which one seat's secret die is fixed."""

    def __init__(self, keeper, faces, seed, game=GAME, **more):
        self.keeper, self.faces = keeper, faces
        super().__init__(
            game,
            "free-for-all",
            5 + seed % 2,
            seed=str(seed),
            table_seed=seed,
            paranoid=False,
            **more,
        )

    def _face(self, record, stream, index, sides):
        if stream == self.keeper:
            return self.faces[index]
        return super()._face(record, stream, index, sides)


def play_twins(seed, commands, game=GAME):
    keeper = seed % 5
    twins = [
        Twin(keeper, [(seed + shift) % 6 + 1], seed, game, forces=[PAIR] * 6) for shift in (0, 1)
    ]
    assert twins[0].table.warbands[keeper].objective != twins[1].table.warbands[keeper].objective
    for _ in range(commands):
        assert_alike(*twins, keeper)
        for twin in twins:
            twin.let_bot_answer()
        if twins[0].record.result:
            return twins
    assert_same_story(*twins, keeper)
    return twins


@pytest.mark.parametrize("seed", range(1, 4))
def test_twins_that_differ_in_a_secret_objective_look_alike(seed):
    play_twins(seed, commands=20)


def test_twins_look_alike_until_the_battle_ends_and_reveals_the_objective():
    twins = play_twins(0, commands=2000)
    shown = [View.of(twin.referee.snapshot("spectator")).every(ForceView)[0] for twin in twins]
    assert [each.notes[0].label for each in shown] == [
        "Secret objective: Annihilation",
        "Secret objective: Bodyguard",
    ]


def test_the_twins_catch_a_planted_leak():
    def leaky_view(viewer, table):
        for entity in viewer.sees(GAME.view(table)):
            if isinstance(entity, ForceView):
                hint = Note(label=str(len(table.warbands[entity.seat].objective.detail)))
                entity = entity.changed(notes=(hint,))
            yield entity

    with pytest.raises(AssertionError, match="can tell the twins apart"):
        play_twins(1, commands=1, game=replace(GAME, view=in_one_part(leaky_view)))


def test_without_caches_their_objective_is_rolled_again_unnoticed():
    twins = [Twin(0, faces, 0, settings={"caches": "off"}) for faces in ([4, 4, 2], [3])]
    assert twins[0].table.warbands[0].objective.title == "Bodyguard"
    assert_alike(*twins, 0)


def test_a_whole_match_resumed_at_every_prompt_equals_the_one_that_never_stopped():
    gear = {"primary": "Pulse Carbine", "grenades": ["Plasma Grenade"], "relics": ["Life Pack"]}
    coven = [{"soldier": "Coven Sergeant", **gear}, {"soldier": "Coven Hover Drone"}]
    legion = [{"soldier": "Sergeant", "primary": "Plasma Shotgun"}, {"soldier": "Medic"}]
    forces = [
        {"name": warband, "warband": warband, "soldiers": soldiers}
        for warband, soldiers in (("coven", coven), ("legion", legion))
    ]
    table = Sitting(GAME, "battle", forces=forces, paranoid=True)
    assert table.play_out()
    assert len(table.rows) > 30


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_bots_finish_every_scenario_and_its_scores_add_up(scenario):
    players = scenario.players[0]
    setup = Setup("star-breach", scenario.id, players, 7)
    result = simulate(GAME, setup, ["random"] * players, "7", [PAIR] * players).result
    assert all(score.total == sum(line.points for line in score.lines) for score in result.scores)


@pytest.mark.parametrize("number", range(3))
def test_bots_finish_a_match_between_drafted_warbands(number):
    assert soak_one("star-breach", ["free-for-all", "steal-the-beacon"], "0", number).failures == []
