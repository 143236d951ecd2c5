"""A Landing Pad with its Landing Aid, and two Ramps that are Runways, in the table's middle."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.events.scenery import ItemsPlaced, TerrainChanged
from enfilade.games.infinity.landscapes import LANDING_PAD, PAD_REACH, RAMP_LENGTH
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.buildings import state_of
from enfilade.games.infinity.scenery.floor_plans import middle
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.skills.jump import JUMP, jump_options
from enfilade.games.infinity.special.combat_jump import DROP_MODS
from enfilade.games.infinity.special.motorcycle import MOTORCYCLE
from enfilade.games.infinity.structures import ITEMS, Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import IN_FORCE, Listed, Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import MM, Area, Cylinder, Point, Prism, Terrain, in_area, rectangle
from enfilade.geometry.scenery import turned
from enfilade_protocol.base import Modifier
from enfilade_protocol.views import Entity, ZoneView

PAD = RULES.define(LANDING_PAD, "A Combat Jump onto it has a +3 MOD, until it is Damaged.")
RAMPS = RULES.define("Ramps", "A Motorcycle that touches the top of one may Jump upwards.")
RUN_UP = RULES.define("Runway", "This Jump has none of a Motorcycle's limits.")

LANDING_AID = Modifier(label="Landing Aid", value=3)
GIRDER, RAMP = ITEMS["Girder Structure"], ITEMS["Ramp"]
_RAMP_WIDTH, _STEPS, _RISE = 60 * MM, 3, 8 * MM


def landing_aid(table: Table, at: Point) -> Iterator[Modifier]:
    """The MOD for a Drop Zone there."""
    deck = _deck(table.terrain)
    if PAD.name in table.rules and in_area(Cylinder(at, 0, MM), deck) and not state_of(table, deck):
        yield LANDING_AID


def _deck(terrain: Terrain) -> Area:
    x, y = terrain.width // 2, terrain.depth // 2
    outline = rectangle(x - PAD_REACH, y - PAD_REACH, x + PAD_REACH, y + PAD_REACH)
    return Area(outline, 0, MM, "plain")


@PAD.on(TABLE_SET)
def _lay_the_pad(table: Table, match: Match[Table]) -> None:
    deck = _deck(table.terrain)
    girders = (
        Item(GIRDER, ((x, y, 0),), building=deck, label=f"{PAD.name}, {GIRDER.name} {number}")
        for number, (x, y) in enumerate(deck.polygon, start=1)
    )
    match.emit(ItemsPlaced(tuple(girders)))


@PAD.on(DROP_MODS)
def _guide_down(table: Table, jumper: Trooper) -> Iterator[Modifier]:
    return landing_aid(table, jumper.at)


@PAD.on(SHOWN)
def _mark_the_pad(table: Table, _: None) -> Iterator[Part]:
    yield part(_outline, table.terrain)


def _outline(viewer: Viewer, terrain: Terrain) -> Iterator[Entity]:
    yield ZoneView(id="zone:landing-pad", label=PAD.name, polygon=_deck(terrain).polygon)


@RAMPS.on(TABLE_SET)
def _raise_the_ramps(table: Table, match: Match[Table]) -> None:
    """They rise in steps, from the pad towards each player's edge."""
    terrain, tread, side = match.table.terrain, RAMP_LENGTH // _STEPS, _RAMP_WIDTH // 2
    treads = [
        rectangle(-side, PAD_REACH + n * tread, side, PAD_REACH + (n + 1) * tread)
        for n in range(_STEPS)
    ]
    ramps = []
    for name, angle in (("North", 0), ("South", 180)):
        outlines = (turned(each, terrain.width // 2, terrain.depth // 2, angle) for each in treads)
        steps = tuple(Prism(each, 0, n * _RISE, "ramp") for n, each in enumerate(outlines, 1))
        summit = middle(steps[-1:], steps[-1].top)
        ramps.append(Item(RAMP, (summit,), steps, label=f"{name} {RAMP.name}"))
    prisms = *terrain.prisms, *(step for ramp in ramps for step in ramp.prisms)
    match.emit(TerrainChanged(replace(terrain, prisms=prisms)), ItemsPlaced(tuple(ramps)))


@MOTORCYCLE.on(OPTIONS)
def _take_a_run_up(
    rider: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    table = offering.scene.table
    ramps = (each for each in table.scenery if each.profile == RAMP and each.works)
    summits = (replace(ramp, prisms=ramp.prisms[-1:]) for ramp in ramps)
    if offering.skill is JUMP and any(each.is_touched_by(rider.body) for each in summits):
        launched = rider.changed(granted=(*rider.granted, RUN_UP.name))
        return list(jump_options(table, launched, JUMP, mov(table, rider)[0]))
    return options


@RUN_UP.on(IN_FORCE)
def _fly(bearer: Listed, rider: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in rules if name != MOTORCYCLE.name)
