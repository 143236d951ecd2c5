"""The Classified Objective Sabotage. The scenery is none the worse for it."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match
from enfilade.engine.parameters import Alternative, Choice
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.missions.classified import CLASSIFIED, SABOTAGE, fulfil, is_set
from enfilade.games.infinity.missions.objectives import (
    TASKS,
    WORK,
    Achieved,
    Task,
    feats_by_seat,
    has_trade,
)
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import expend, uses_left
from enfilade.games.infinity.sequence.deployment import PLANS, Plan
from enfilade.games.infinity.sequence.entry import edge_of
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.games.infinity.structures import Item, ItemProfile
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import Polygon, Prism, rectangle
from enfilade.geometry.measures import depth_inside
from enfilade.tabletop import in_inches
from enfilade_protocol.views import Entity, ZoneView

MINED = Feat("mined", "Scenery")
MOST_TARGETS = 24
_UNHARMED = ItemProfile(MINED.objective, 0, 0, 1)


@CLASSIFIED.on(PLANS)
def _choose_target(_: Bearer, where: tuple[Table, int]) -> Iterator[Choice[Plan]]:
    table, seat = where
    targets = _targets(table, seat) if is_set(table, seat, SABOTAGE) else []
    alternatives: list[Alternative[Plan]] = []
    for number, prisms in enumerate(targets, 1):
        outline, kind = _bounds(prisms), "building" if prisms[1:] else prisms[0].kind
        label = f"{number}: the {kind} {in_inches(outline[0][0])} from the west edge"
        plan = partial(write_down, seat=seat, sabotage=prisms)
        alternatives.append(Alternative(plan, label, polygon=outline))
    if alternatives:
        yield Choice("sabotage", "The target of Sabotage", alternatives)


def _targets(table: Table, seat: int) -> list[tuple[Prism, ...]]:
    """The buildings and other scenery wholly in the enemy's half, the nearest first."""
    pieces: dict[object, tuple[Prism, ...]] = {}
    for prism in table.terrain.prisms:
        key = prism if prism.building is None else prism.building
        pieces[key] = (*pieces.get(key, ()), prism)
    half = table.scenario.half(edge_of(table, opponent(seat)))
    beyond = [
        prisms
        for prisms in pieces.values()
        if all(depth_inside(half, *corner) >= 0 for corner in _bounds(prisms))
    ]
    middle = table.scenario.depth // 2
    beyond.sort(key=lambda prisms: min(abs(y - middle) for _, y in _bounds(prisms)))
    return beyond[:MOST_TARGETS]


def _bounds(prisms: tuple[Prism, ...]) -> Polygon:
    xs, ys = zip(*(corner for prism in prisms for corner in prism.polygon), strict=True)
    return rectangle(min(xs), min(ys), max(xs), max(ys))


@CLASSIFIED.on(TASKS)
def _offer(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    if not is_set(table, trooper.seat, SABOTAGE):
        return
    army = table.armies[trooper.seat]
    charges = [mode for mode in trooper.profile.modes if mode.weapon == "D-Charges"][:1]
    blown = sum(award.label.endswith(SABOTAGE) for award in army.awards)
    if feats_by_seat(table, MINED.verb)[trooper.seat] > blown:
        if charges or has_trade(trooper, ["Engineer"]):
            yield Task(WORK, trooper.id, f"{SABOTAGE}: detonate", None, _detonate)
    elif charges and uses_left(trooper, charges[0]) and scene.is_active(trooper):
        bodies = scene.start(trooper), trooper.body
        target = Item(_UNHARMED, (), army.secrets.sabotage)
        if army.secrets.sabotage and any(map(target.is_touched_by, bodies)):
            plant = partial(_plant, charge=charges[0])
            yield Task(WORK, trooper.id, "Plant a D-Charge on the scenery", None, plant)


def _plant(match: Match[Table], saboteur: Trooper, charge: Mode) -> None:
    expend(match, saboteur.id, charge)
    match.emit(Achieved(saboteur.seat, MINED))


def _detonate(match: Match[Table], saboteur: Trooper) -> None:
    fulfil(match, saboteur.seat, SABOTAGE)


@CLASSIFIED.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    for seat, army in enumerate(table.armies):
        if army.secrets.sabotage and is_set(table, seat, SABOTAGE):
            yield part(_mark_the_target, seat, army.secrets.sabotage)


def _mark_the_target(viewer: Viewer, seat: int, target: tuple[Prism, ...]) -> Iterator[Entity]:
    if viewer.knows(seat):
        yield ZoneView(
            id=f"zone:sabotage:{seat}", label=SABOTAGE, polygon=_bounds(target), seat=seat
        )
