"""All that the engine needs to know of a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Generic

from pydantic_core import to_json

from enfilade.engine import match_events
from enfilade.engine.conduct import events as conduct_events
from enfilade.engine.errors import Refusal
from enfilade.engine.events import Event, EventCodec, events_in
from enfilade.engine.match import Match, StepFunction
from enfilade.engine.preferences import Preference
from enfilade.engine.rosters import Reading
from enfilade.engine.state import Force, PieceId, Setup, State, T
from enfilade.engine.viewer import Part, Viewer
from enfilade_protocol.conduct import Correction
from enfilade_protocol.lobby import GameInfo, ScenarioInfo
from enfilade_protocol.rosters import RosterReview
from enfilade_protocol.sight import Sight, Survey
from enfilade_protocol.views import ForceView, Score
from enfilade_protocol.worksheets import Worksheet

SUMMARY_VERSION = 1


@dataclass(frozen=True)
class RosterRules:
    """How a game treats the rosters that players write. A roster is plain data, as in JSON."""

    review: Callable[[dict[str, Any]], RosterReview]
    """Every rule that a roster breaks at the size that it states, malformed fields included."""
    draft: Callable[[Setup, Random], dict[str, Any]]
    """A random legal roster. Between them, drafts field all that the catalogue has."""
    worksheet: Callable[[dict[str, Any] | None], Worksheet] | None = None
    """A roster, or a new one, as the army builder shows it. Raises `Refusal` if it is malformed."""
    paste: Callable[[str], Reading] | None = None
    """Reads a list that was pasted as plain text. Raises `Refusal` if it is no list."""


@dataclass(frozen=True)
class Remedy:
    """A correction as events, and in words that anyone may hear: "Warden C loses Prone"."""

    text: str
    events: Sequence[Event]


@dataclass(frozen=True, eq=False)
class Game(Generic[T]):
    info: GameInfo
    rules_version: int
    """Raised whenever a step could do something else with the same answers and dice."""
    codec: EventCodec
    empty_table: T
    check_force: Callable[[Setup, Force], object]
    """Raises `Refusal` unless the force may be fielded."""
    next_step: Callable[[T], StepFunction[T]]
    """What comes next, from the table alone. The last step emits `Ended`."""
    view: Callable[[T], Iterable[Part]]
    """The table, in parts. It is asked after every command, so leave the work to the parts."""
    summarize: Callable[[T], object]
    """A few plain facts for the closing hash. For a given log, they may never change."""
    audit: Callable[[T], Iterable[str]]
    """Whatever is wrong with a table between two steps: simulations and tests expect nothing."""
    rosters: RosterRules | None = None
    preferences: Callable[[T, int], Iterable[Preference]] = lambda table, seat: ()
    """What a seat may settle beforehand. It is asked for every frame, so keep the answers."""
    survey: Callable[[T, Viewer, Survey], Sight] | None = None
    """Sight from an imagined path, by what the viewer knows. Raises `Refusal`."""
    remedy: Callable[[T, PieceId, Correction], Remedy] | None = None
    """Raises `Refusal` for a correction that cannot be made, by public facts alone."""
    scores: Callable[[Match[T]], Iterable[Score]] = lambda match: ()
    """The scores as they stand, for a match that its players end early."""
    exposure: int = 0
    """For bots: roughly, the percent chance of a casualty for acting in one enemy's sight."""
    check_map: Callable[[Setup], None] | None = None
    """Raises `Refusal` unless the setup's own table, if it has one, can be played."""
    with_imports: Callable[[Path], "Game[T]"] | None = None
    """Takes up the armies that were imported into a data folder, and gives the game with them."""

    @cached_property
    def titles(self) -> dict[str, str]:
        return {scenario.id: scenario.title for scenario in self.info.scenarios}

    def scenario(self, scenario_id: str) -> ScenarioInfo:
        scenarios = {scenario.id: scenario for scenario in self.info.scenarios}
        _require(scenario_id, scenarios, f"The scenario for {self.info.title}")
        return scenarios[scenario_id]

    def ready_forces(self, setup: Setup) -> list[str]:
        forces = self.scenario(setup.scenario).forces
        return [force.id for force in forces if setup.players in force.players]

    def warm_up(self) -> None:
        """Reads the catalogues, by checking a force, before any player has to wait for that."""
        scenario = self.info.scenarios[0]
        setup = self.complete(Setup(self.info.id, scenario.id, scenario.players[0], 0))
        for force in self.ready_forces(setup)[:1]:
            self.check_force(setup, force)

    def complete(self, setup: Setup) -> Setup:
        """The setup with a value for every setting. Raises `Refusal` if it cannot be played."""
        scenario = self.scenario(setup.scenario)
        _require(setup.players, scenario.players, f"The number of players for {scenario.title}")
        offered = {each.id: [one.id for one in each.alternatives] for each in scenario.settings}
        for setting, value in setup.settings.items():
            if setting not in offered:
                raise Refusal(f"{scenario.title} has no setting {setting!r}.")
            _require(value, offered[setting], f"The setting {setting!r}")
        if self.check_map:
            self.check_map(setup)
        elif setup.map:
            raise Refusal(f"{self.info.title} cannot be played on a table of your own.")
        defaults = {setting: values[0] for setting, values in offered.items()}
        return replace(setup, settings=defaults | setup.settings)

    def team(self, state: State[T], seat: int) -> tuple[int, ...]:
        """The seats of this seat's team, as anyone can see them; none if it plays alone."""
        shown = Viewer(state.record, "spectator").sees(self.view(state.table))
        teams = {each.seat: each.team for each in shown if isinstance(each, ForceView)}
        own = teams.get(seat)
        return tuple(each for each, team in teams.items() if team == own and own is not None)

    def summary_hash(self, state: State[T]) -> str:
        """A hash of how the match stands that outlives any change to the state's classes."""
        result = state.record.result
        summary = {
            "version": SUMMARY_VERSION,
            "steps": state.step + 1,
            "dice": sum(state.record.drawn.values()),
            "winners": result and result.winners,
            "scores": result and [score.total for score in result.scores],
            "table": self.summarize(state.table),
        }
        return sha256(to_json(summary)).hexdigest()


GameFinder = Callable[[str], Game[Any]]
"""Gives a game by its id, or raises `Refusal`."""


def codec_for(*modules: ModuleType) -> EventCodec:
    """The codec of a game whose own events are defined in these modules."""
    return EventCodec(events_in(match_events, conduct_events, *modules))


def _require(value: object, allowed: Iterable[object], what: str) -> None:
    if value not in (choices := list(allowed)):
        raise Refusal(f"{what} must be one of {', '.join(map(str, choices))}; not {value!r}.")
