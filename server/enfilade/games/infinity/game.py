"""Infinity N3, as the engine sees it."""

from dataclasses import replace
from pathlib import Path

from enfilade.engine.errors import Refusal
from enfilade.engine.game import Game, RosterRules, codec_for
from enfilade.engine.match import StepFunction
from enfilade.engine.state import Setup
from enfilade.games.infinity import MODULES
from enfilade.games.infinity.audit import audit
from enfilade.games.infinity.drafting import draft
from enfilade.games.infinity.importing.library import load
from enfilade.games.infinity.pasting.reading import read_pasted
from enfilade.games.infinity.remedies import remedy
from enfilade.games.infinity.rosters import enlist, ready_for, review
from enfilade.games.infinity.scenarios import SCENARIOS, Scenario
from enfilade.games.infinity.sequence.deployment import deploy
from enfilade.games.infinity.sequence.ending import finish, is_over, scores_so_far
from enfilade.games.infinity.sequence.initiative import initiative
from enfilade.games.infinity.sequence.muster import muster
from enfilade.games.infinity.sequence.standing_orders import preferences
from enfilade.games.infinity.sequence.turn import spend_order, tactical_phase
from enfilade.games.infinity.survey import survey
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.view import view
from enfilade.games.infinity.worksheet import worksheet
from enfilade.tabletop.maps import require_playable
from enfilade_protocol.lobby import ForceInfo, GameInfo, ScenarioInfo


def next_step(table: Table) -> StepFunction[Table]:
    match table.phase:
        case "muster":
            return muster
        case "initiative":
            return initiative
        case "deployment":
            return deploy
        case _ if is_over(table):
            return finish
        case "tactical":
            return tactical_phase
        case _:
            return spend_order


def _info(scenario: Scenario) -> ScenarioInfo:
    forces = tuple(
        ForceInfo(
            id=key, name=roster.name, summary=f"{roster.faction}. {roster.summary}", players=(2,)
        )
        for key, roster in ready_for(scenario).items()
    )
    return ScenarioInfo(
        id=scenario.id,
        title=scenario.title,
        summary=scenario.summary,
        players=(2,),
        forces=forces,
        settings=scenario.settings,
    )


def _check_map(setup: Setup) -> None:
    scenario, plan = SCENARIOS[setup.scenario], setup.map
    require_playable(plan, scenario.width, scenario.depth)
    if plan and scenario.mission and (plan.width, plan.depth) != (scenario.width, scenario.depth):
        raise Refusal(f"{scenario.title} needs a table of exactly 48″ by 48″.")


def _with_imports(data: Path) -> Game[Table]:
    load(data).install()
    scenarios = tuple(map(_info, SCENARIOS.values()))
    return replace(GAME, info=GAME.info.model_copy(update={"scenarios": scenarios}))


GAME: Game[Table] = Game(
    info=GameInfo(
        id="infinity-n3",
        title="Infinity N3",
        summary="Skirmishes in which it is always your turn: every Order may be answered.",
        scenarios=tuple(map(_info, SCENARIOS.values())),
    ),
    rules_version=2,
    codec=codec_for(*MODULES),
    empty_table=Table(),
    check_force=lambda setup, force: enlist(SCENARIOS[setup.scenario], force),
    next_step=next_step,
    view=view,
    summarize=lambda table: [(t.id, t.at, t.null) for t in table.troopers.values()],
    audit=audit,
    survey=survey,
    remedy=remedy,
    scores=scores_so_far,
    preferences=preferences,
    check_map=_check_map,
    exposure=20,
    rosters=RosterRules(review, draft, worksheet=worksheet, paste=read_pasted),
    with_imports=_with_imports,
)
