"""What the missions share: Objective Points, Specialists, tasks at objectives, and domination."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import Army, Award, Feat, Phase
from enfilade.games.infinity.events.scenery import ItemsPlaced
from enfilade.games.infinity.events.turn import Defeated
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import OBJECTIVE_RADIUS, Objective, Scenario
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.phases import TABLE_SET, TURN_ENDS, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import reckoned
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.tracker import BRIEFING
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import Point, rectangle, touching
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Narration, Remark
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import Entity, Note, TokenView, ZoneView

MEDICS = ("Doctor", "Doctor Plus", "Akbar Doctor", "Paramedic")
SPECIALISTS = (*MEDICS, "Hacker", "Engineer", "Forward Observer")

MISSION = RULES.define("Mission", "Objective Points decide it, and Victory Points break a tie.")
LAST_TURN = RULES.define("Last Turn", "The mission ends with any turn that begins in Retreat!")
WORK = Skill(
    "Objective", "short", "Work at one of the mission's objectives.", aro=True, private=True
)


@dataclass(frozen=True, slots=True)
class Scored(TableEvent[Table]):
    seat: int
    award: Award

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, awards=(*table.armies[self.seat].awards, self.award))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        points = f"{self.award.points} Objective Point{'s' * (self.award.points != 1)}"
        text = f"{viewer.player(self.seat)} scores {points}. {self.award.label}."
        return Remark(text=text, seat=self.seat, tone="good")


@dataclass(frozen=True, slots=True)
class Achieved(TableEvent[Table]):
    seat: int
    feat: Feat

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, feats=(*table.armies[self.seat].feats, self.feat))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{self.feat.objective}: {self.feat.verb} by {viewer.player(self.seat)}."
        return Remark(text=text, seat=self.seat, tone="good")


@dataclass(frozen=True)
class Task(Declaration):
    """A WIP Roll with a MOD, or no roll if that is None. `reward` follows a success."""

    label: str
    mod: int | None
    reward: Callable[[Match[Table], Trooper], Step[None] | None]

    @property
    def name(self) -> str:
        return self.label

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        if self.mod is not None:
            wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
            modifiers = (Modifier(label=self.label, value=self.mod),) * bool(self.mod)
            yield Attempt(declaration=self, attribute=wip, modifiers=modifiers)

    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        if all(outcome.succeeded for outcome in outcomes):
            yield from self.reward(match, scene.table[self.piece]) or ()


TASKS: Gather[Table, tuple[Scene, Trooper], Task] = Gather()
"""What the mission lets a trooper do where it stands, in an Order or in ARO."""


def award(match: Match[Table], seat: int, label: str, points: int) -> None:
    if points:
        match.emit(Scored(seat, Award(label, points)))


def award_to_leader(match: Match[Table], counts: Sequence[int], label: str, points: int) -> None:
    if (seat := leader(counts)) is not None:
        award(match, seat, label, points)


def leader(counts: Sequence[int]) -> int | None:
    """The seat with the greater count."""
    return None if counts[0] == counts[1] else counts.index(max(counts))


def feats_by_seat(table: Table, verb: str) -> list[int]:
    return [sum(feat.verb == verb for feat in army.feats) for army in table.armies]


def achievers(table: Table, feat: Feat) -> list[int]:
    return [seat for seat, army in enumerate(table.armies) if feat in army.feats]


def has_trade(trooper: Trooper, trades: Iterable[str] = SPECIALISTS) -> bool:
    """By its profile, since being Disabled is no bar to an objective."""
    return any(trade in trooper.profile.rules for trade in trades)


def objectives(table: Table, kind: str) -> list[Objective]:
    return [each for each in table.scenario.objectives if each.kind == kind]


def item_of(scenery: Sequence[Item], objective: Objective) -> Item | None:
    return next((item for item in scenery if item.label == objective.name), None)


def within_reach(scene: Scene, trooper: Trooper, kind: str) -> Iterator[Objective]:
    """Those in working order that it touches, before or after its move."""
    for each in objectives(scene.table, kind):
        if any(touching(body, each.body) for body in (scene.start(trooper), trooper.body)):
            item = item_of(scene.table.scenery, each)
            if item is None or item.works:
                yield each


def race_to(objective: Objective, trooper: Trooper, verb: str, points: int) -> Goal:
    """For the task that is called by the verb and the objective's name."""
    near, name = OBJECTIVE_RADIUS + trooper.profile.radius, objective.name
    deed = f"{verb} {name}"
    return Goal(label=name, kind="race", at=objective.at, within=near, points=points, deed=deed)


def hangs_on(table: Table, trooper: Trooper, inside: Callable[[Point], bool]) -> bool:
    """Whether, by a count of heads, its side needs the trooper in an area to dominate it."""
    seats = [t.seat for t in table.standing if t.role == "trooper" and t.able and inside(t.at)]
    own = seats.count(trooper.seat)
    return own - inside(trooper.at) <= len(seats) - own


def dominator(table: Table, inside: Callable[[Point], bool]) -> int | None:
    """The seat with more Army Points of models and markers in an area, by their bases' centres."""
    present = ([t for t in reckoned(table, seat) if t.on_table and inside(t.at)] for seat in (0, 1))
    return leader([sum(trooper.profile.cost for trooper in each) for each in present])


def ends_the_round(table: Table) -> bool:
    return table.active_seat != table.first_player


@WORK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for task in TASKS([scene.table], (scene, trooper)) if scene.table.scenario.mission else ():
        yield plain_option(task.label, "support", task)


@LAST_TURN.on(TURN_ENDS)
def _end_in_retreat(table: Table, turn: Turn) -> None:
    if table.armies[turn.seat].retreating:
        reason = f"{turn.match.player(turn.seat)} began this turn in Retreat!, so it is the last."
        turn.match.emit(Defeated(turn.seat, reason))


@MISSION.on(TABLE_SET)
def _give_profiles(table: Table, match: Match[Table]) -> None:
    items = (
        Item(o.profile, (o.at,), radius=OBJECTIVE_RADIUS, from_round=o.from_round, label=o.name)
        for o in table.scenario.objectives
        if o.profile
    )
    match.emit(ItemsPlaced(tuple(items)))


@MISSION.on(BRIEFING)
def _brief(scenario: Scenario, army: Army) -> Iterator[Note]:
    yield Note(label=scenario.title, detail=RULES.summary(scenario.title))


@MISSION.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    feats = [army.feats for army in table.armies]
    yield part(_draw, table.scenario, table.phase, table.scenery, feats)


def _draw(
    viewer: Viewer,
    scenario: Scenario,
    phase: Phase,
    scenery: Sequence[Item],
    done: Sequence[Sequence[Feat]],
) -> Iterator[Entity]:
    for each in scenario.objectives:
        feats = {
            f"{feat.verb} by {viewer.player(seat)}": seat
            for seat, own in enumerate(done)
            for feat in own
            if feat.objective == each.name
        }
        item = item_of(scenery, each)
        harm = (
            [item.condition] * bool(item.lost) + ["D-Charge"] * bool(item.charges) if item else []
        )
        yield TokenView(
            id=f"objective:{each.kind}:{each.number}",
            label=", ".join((each.name, *harm, *feats)),
            at=each.at,
            radius=OBJECTIVE_RADIUS,
            seat=next(iter(feats.values())) if len(feats) == 1 else None,
            scenery=item is not None and item.destroyed,
        )
    if scenario.mission and (reach := scenario.mission.exclusion) and phase == "deployment":
        middle = scenario.depth // 2
        band = rectangle(0, middle - reach, scenario.width, middle + reach)
        yield ZoneView(id="zone:exclusion", label="Exclusion Zone", polygon=band)
