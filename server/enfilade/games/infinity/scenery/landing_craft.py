"""Landing Craft: a Dropship of neither side makes a Combat Jump before anyone deploys."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Rolled
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.events.scenery import ItemsPlaced, TerrainChanged
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.rolls import D20, Throw, goal
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.dispersion import disperse
from enfilade.games.infinity.sequence.ground import FENCES
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.scene import CLARITY, Clarity, Sighting
from enfilade.games.infinity.skills.activate import DoorsHung
from enfilade.games.infinity.structures import ITEMS, Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import ENDLESS_HEIGHT, Zone
from enfilade.geometry import (
    MM,
    Area,
    Cylinder,
    Point,
    Polygon,
    Prism,
    in_area,
    nearest_standing_place,
    rectangle,
    standing_fault,
)
from enfilade_protocol.base import Modifier

LANDING_CRAFT = RULES.define(
    "Landing Craft", "A Dropship tries to land in the middle of the table."
)
HULL = RULES.define("Hull", "No Line of Fire runs between those inside it and those outside.")

DROPSHIP, PH = ITEMS["Dropship"], 15
_LENGTH, _BEAM, _HEIGHT, _SKIN = 48 * MM, 36 * MM, 72 * MM, 5 * MM
"""The length and the beam are from its middle, and keep it within a Circular Template."""
_DROP_ZONE = 60 * MM


@LANDING_CRAFT.on(TABLE_SET)
def _jump(table: Table, match: Match[Table]) -> Step[None]:
    terrain = table.terrain
    at = _clearing(table, (terrain.width // 2, terrain.depth // 2, 0))
    if at and not _lands_true(match):
        at = disperse(match, 0, at)
        if standing_fault(terrain, _shaft(at)):
            at = _clearing(table, (yield from _edge_chosen(match)))
    if at:
        _touch_down(match, at)


def _lands_true(match: Match[Table]) -> bool:
    dice = match.roll(1, D20)
    verdicts, terms = Throw(PH, dice.faces).verdicts(), (Modifier(label="PH", value=PH),)
    result = "success" if dice.total <= PH else "failure"
    match.emit(Rolled("Dropship: Combat Jump", 0, dice, None, verdicts, terms, goal(PH), result))
    return result == "success"


def _edge_chosen(match: Match[Table]) -> Step[Point]:
    """The higher roll chooses the Deployment Zone."""
    totals = [0, 0]
    while totals[0] == totals[1]:
        for seat in match.seats:
            dice = match.roll(1, D20)
            match.emit(Rolled("Roll for the stray Dropship", seat, dice))
            totals[seat] = dice.total
    terrain = match.table.terrain
    edges = {"South": (terrain.width // 2, 0, 0), "North": (terrain.width // 2, terrain.depth, 0)}
    options = [plain_option(f"{name} edge", "move", at) for name, at in edges.items()]
    winner = totals.index(max(totals))
    return (yield from match.choose(winner, "Where does the Dropship come down?", options))


def _shaft(at: Point) -> Cylinder:
    return Cylinder(at, _DROP_ZONE, ENDLESS_HEIGHT)


def _clearing(table: Table, near: Point) -> Point | None:
    """On the ground, with room outside its Access."""

    def suits(at: Point) -> bool:
        doorstep = Cylinder((at[0] + _LENGTH + _BEAM, at[1], 0), _BEAM, _HEIGHT)
        return not (at[2] or standing_fault(table.terrain, doorstep))

    return nearest_standing_place(table.terrain, _shaft(near), accept=suits)


def _touch_down(match: Match[Table], at: Point) -> None:
    """Its Access is the whole of its east end."""

    def box(west: int, south: int, east: int, north: int) -> Polygon:
        return rectangle(at[0] + west, at[1] + south, at[0] + east, at[1] + north)

    back, side, terrain = _SKIN - _LENGTH, _BEAM - _SKIN, match.table.terrain
    walls = (
        Prism(box(-_LENGTH, -_BEAM, _LENGTH, -side), 0, _HEIGHT, "crate"),
        Prism(box(-_LENGTH, side, _LENGTH, _BEAM), 0, _HEIGHT, "crate"),
        Prism(box(-_LENGTH, -side, back, side), 0, _HEIGHT, "crate"),
    )
    top = Prism(box(-_LENGTH, -_BEAM, _LENGTH, _BEAM), _HEIGHT, _SKIN, "roof")
    access = Prism(box(_LENGTH - _SKIN, -side, _LENGTH, side), 0, _HEIGHT, "barrier")
    hold = Area(box(back, -side, _LENGTH, side), 0, _HEIGHT, "plain")
    match.emit(
        TerrainChanged(replace(terrain, prisms=(*terrain.prisms, *walls, top))),
        DoorsHung((Door(access, width="Wide", stuck=True),)),
        ItemsPlaced((Item(DROPSHIP, ((*at[:2], top.top),), walls),)),
        ZonePlaced(Zone("The Dropship's hold", hold, (HULL.name,))),
    )


def _is_aboard(body: Cylinder, hold: Zone) -> bool:
    return in_area(replace(body, radius=0), hold.area)


@HULL.on(CLARITY)
def _shield(hold: Bearer, sighting: Sighting, clarity: Clarity) -> Clarity:
    assert isinstance(hold, Zone)
    line, scenery = sighting.line, sighting.scene.table.scenery
    sound = any(item.profile == DROPSHIP and item.works for item in scenery)
    apart = _is_aboard(line.viewer, hold) != _is_aboard(line.target, hold)
    return "blocked" if sound and apart else clarity


@LANDING_CRAFT.on(FENCES)
def _keep_to_its_capacity(table: Table, trooper: Trooper) -> Iterator[Area]:
    for hold in table.zones:
        if HULL.name in hold.rules and not _is_aboard(trooper.body, hold):
            aboard = [each.outline.s for each in table.standing if _is_aboard(each.body, hold)]
            core = replace(trooper.body, radius=trooper.body.radius - 2 * MM)
            if not (DROPSHIP.holds([*aboard, trooper.profile.s]) or in_area(core, hold.area)):
                yield replace(hold.area, kind="the Dropship, which has no room")
