from dataclasses import replace

from enfilade.engine.viewer import part
from enfilade_protocol.views import ForceView, TurnView
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting


def counting_builds(build):
    """Counts from a change of name, at which every part is built afresh."""
    builds = []

    def counted(viewer):
        builds.append(viewer)
        return build(viewer)

    game = replace(DUEL, view=lambda table: [part(counted)])
    sitting = Sitting(game, players=6, paranoid=False)
    builds.clear()
    sitting.keep(sitting.referee.substitute(0, "Teal"))
    sitting.play_out()
    return sitting, len(builds)


def test_a_public_part_is_built_once_for_all_audiences_and_all_commands():
    sitting, builds = counting_builds(lambda viewer: [TurnView(round="1", phase="")])

    assert builds == 1
    assert all(view.every(TurnView) for view in sitting.views.values())


def test_a_part_is_built_again_only_for_the_seat_that_it_asks_about():
    sitting, builds = counting_builds(lambda it: [TurnView(round=str(it.knows(2)), phase="")])

    told = [each for each, view in sitting.views.items() if view.entities["turn"].round == "True"]
    assert (builds, told) == (2, [2])


def test_a_part_that_reads_its_audience_is_shared_with_nobody():
    sitting, _ = counting_builds(lambda it: [TurnView(round=str(it.audience), phase="")])

    assert all(view.entities["turn"].round == str(each) for each, view in sitting.views.items())


def test_a_patch_holds_only_the_fields_that_changed():
    sitting = Sitting(DUEL)
    while sitting.table.round == 1:
        sitting.let_bot_answer()

    patch = sitting.frames["spectator"][-1].patch
    (scorer,) = (each for each in sitting.views[0].every(ForceView) if each.counters[0].value)
    assert (patch.add, list(patch.amend[scorer.id])) == ((), ["counters"])


def test_a_part_that_names_a_player_follows_a_substitution():
    sitting, _ = counting_builds(lambda it: [TurnView(round=it.player(0), phase="")])

    assert {view.entities["turn"].round for view in sitting.views.values()} == {"Teal"}
