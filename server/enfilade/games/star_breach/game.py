"""Star Breach as the engine sees it."""

from enfilade.engine.game import Game, RosterRules, codec_for
from enfilade.engine.state import Setup
from enfilade.games.star_breach import MODULES
from enfilade.games.star_breach.audit import audit
from enfilade.games.star_breach.catalogue import ready_rosters, warband_lists
from enfilade.games.star_breach.drafting import draft
from enfilade.games.star_breach.remedy import remedy
from enfilade.games.star_breach.rosters import muster, review
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.scenarios.scenario import CREDITS, TABLE_INCHES, Scenario
from enfilade.games.star_breach.sequence.offers import preferences
from enfilade.games.star_breach.sequence.scoring import scores_so_far
from enfilade.games.star_breach.steps import next_step
from enfilade.games.star_breach.survey import survey
from enfilade.games.star_breach.table import Table
from enfilade.games.star_breach.view import view
from enfilade.games.star_breach.worksheet import worksheet
from enfilade.geometry import INCH
from enfilade.tabletop.maps import require_playable
from enfilade_protocol.lobby import ForceInfo, GameInfo, ScenarioInfo


def _scenario_info(scenario: Scenario) -> ScenarioInfo:
    forces = (
        ForceInfo(
            id=force,
            name=f"{warband_lists()[roster.warband].name}: {ready.name}",
            summary=f"{ready.credits} credits. {ready.summary}",
            players=players,
        )
        for force, (ready, roster) in ready_rosters().items()
        if (players := tuple(n for n in scenario.players if CREDITS[n] == ready.credits))
    )
    return ScenarioInfo(
        id=scenario.id,
        title=scenario.title,
        summary=scenario.summary,
        players=scenario.players,
        forces=tuple(forces),
        settings=scenario.settings,
    )


def _check_map(setup: Setup) -> None:
    size = TABLE_INCHES[setup.players] * INCH
    require_playable(setup.map, size, size)


GAME = Game(
    info=GameInfo(
        id="star-breach",
        title="Star Breach",
        summary="A skirmish for two to six warbands, who act as their dice come out of the bag.",
        scenarios=tuple(map(_scenario_info, SCENARIOS.values())),
    ),
    rules_version=2,
    codec=codec_for(*MODULES),
    empty_table=Table(),
    check_force=lambda setup, force: muster(force, CREDITS[setup.players]),
    next_step=next_step,
    view=view,
    summarize=lambda table: [table.turn, [(s.id, s.health, s.place) for s in table.soldiers]],
    audit=audit,
    rosters=RosterRules(review, draft, worksheet=worksheet),
    check_map=_check_map,
    survey=survey,
    remedy=remedy,
    scores=scores_so_far,
    preferences=preferences,
)
