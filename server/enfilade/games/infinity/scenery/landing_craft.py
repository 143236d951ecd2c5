"""Landing Craft: one of neither side makes a Combat Jump before anyone deploys."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted, Rolled
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.events.scenery import ItemsPlaced, TerrainChanged
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.rolls import D20, Throw, goal
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.airfield import landing_aid
from enfilade.games.infinity.scenery.compartments import occupants, takes
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.deployment import BARS_BATCH, Batch
from enfilade.games.infinity.sequence.dispersion import disperse
from enfilade.games.infinity.sequence.ground import FENCES
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.scene import CLARITY, Clarity, Scene, Sighting
from enfilade.games.infinity.skills.activate import DoorsHung
from enfilade.games.infinity.special.drop_zones import drop_zone
from enfilade.games.infinity.structures import ITEMS, AccessWidth, Item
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

HULL = RULES.define("Hull", "No Line of Fire runs between those inside it and those outside.")

PH = Modifier(label="PH", value=15)
_HEIGHT, _SKIN = 72 * MM, 5 * MM


@dataclass(frozen=True, slots=True)
class Craft:
    """Its `length` and its `beam` are measured from its middle."""

    name: str
    access: AccessWidth
    length: int
    beam: int

    def shaft(self, at: Point) -> Cylinder:
        return Cylinder(at, round(math.hypot(self.length, self.beam)), ENDLESS_HEIGHT)


CRAFT = (
    Craft("Dropship", "Wide", 48 * MM, 36 * MM),
    Craft("Dropcarrier", "Cargo", 60 * MM, 44 * MM),
)


def landed(table: Table) -> Iterator[Item]:
    return (item for item in table.scenery if item.hold)


def _jump(craft: Craft, table: Table, match: Match[Table]) -> Step[None]:
    if at := (yield from _descend(match, craft)):
        _touch_down(match, craft, at)
    else:
        match.emit(Noted(f"The {craft.name} finds no Drop Zone, and does not land."))


def _descend(match: Match[Table], craft: Craft) -> Step[Point | None]:
    table = match.table
    aim = table.terrain.width // 2, table.terrain.depth // 2, 0
    if drop_zone(table, [Cylinder(aim, craft.beam, _HEIGHT)]) is None:
        return None
    if _lands_true(match, craft, (PH, *landing_aid(table, aim))):
        return aim
    at = disperse(match, 0, aim)
    if standing_fault(table.terrain, craft.shaft(at)):
        return _clearing(table, craft, (yield from _edge_chosen(match, craft)))
    return at


def _lands_true(match: Match[Table], craft: Craft, terms: tuple[Modifier, ...]) -> bool:
    dice, needed = match.roll(1, D20), sum(term.value for term in terms)
    verdicts, passed = Throw(needed, dice.faces).verdicts(), dice.total <= needed
    text, result = f"{craft.name}: Combat Jump", "success" if passed else "failure"
    match.emit(Rolled(text, 0, dice, None, verdicts, terms, goal(needed), result))
    return passed


def _edge_chosen(match: Match[Table], craft: Craft) -> Step[Point]:
    """The higher roll chooses the Deployment Zone."""
    totals = [0, 0]
    while totals[0] == totals[1]:
        for seat in match.seats:
            dice = match.roll(1, D20)
            match.emit(Rolled(f"Roll for the stray {craft.name}", seat, dice))
            totals[seat] = dice.total
    terrain = match.table.terrain
    edges = {"South": (terrain.width // 2, 0, 0), "North": (terrain.width // 2, terrain.depth, 0)}
    options = [plain_option(f"{name} edge", "move", at) for name, at in edges.items()]
    winner = totals.index(max(totals))
    return (yield from match.choose(winner, f"Where does the {craft.name} come down?", options))


def _clearing(table: Table, craft: Craft, near: Point) -> Point | None:
    """On the ground, with room outside its Access."""

    def suits(at: Point) -> bool:
        doorstep = Cylinder((at[0] + craft.length + craft.beam, at[1], 0), craft.beam, _HEIGHT)
        return not (at[2] or standing_fault(table.terrain, doorstep))

    return nearest_standing_place(table.terrain, craft.shaft(near), accept=suits)


def _touch_down(match: Match[Table], craft: Craft, at: Point) -> None:
    """Its Access is the whole of its east end."""

    def box(west: int, south: int, east: int, north: int) -> Polygon:
        return rectangle(at[0] + west, at[1] + south, at[0] + east, at[1] + north)

    length, beam, terrain = craft.length, craft.beam, match.table.terrain
    back, side = _SKIN - length, beam - _SKIN
    hull = (
        Prism(box(-length, -beam, length, -side), 0, _HEIGHT, "hull"),
        Prism(box(-length, side, length, beam), 0, _HEIGHT, "hull"),
        Prism(box(-length, -side, back, side), 0, _HEIGHT, "hull"),
        Prism(box(-length, -beam, length, beam), _HEIGHT, _SKIN, "roof"),
    )
    access = Prism(box(length - _SKIN, -side, length, side), 0, _HEIGHT, "barrier")
    hold = Area(box(back, -side, length, side), 0, _HEIGHT, "plain")
    match.emit(
        TerrainChanged(replace(terrain, prisms=(*terrain.prisms, *hull))),
        DoorsHung((Door(access, width=craft.access, stuck=True),)),
        ItemsPlaced((Item(ITEMS[craft.name], ((*at[:2], hull[-1].top),), hull, hold=hold),)),
        ZonePlaced(Zone("", hold, (HULL.name,))),
        Noted(f"The {craft.name} lands."),
    )


def _divides(table: Table, one: Cylinder, other: Cylinder) -> bool:
    return any(c.works and c.encloses(one) != c.encloses(other) for c in landed(table))


@HULL.on(CLARITY)
def _shield(hold: Bearer, sighting: Sighting, clarity: Clarity) -> Clarity:
    line = sighting.line
    return "blocked" if _divides(sighting.scene.table, line.viewer, line.target) else clarity


def _keep_templates_out(_: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """One that is not aboard for all of its route is caught outside."""
    table = scene.table

    def is_exposed(trooper: Trooper) -> bool:
        attacker = table[attempt.roller].body
        return not all(
            _divides(table, attacker, body) and any(c.encloses(body) for c in landed(table))
            for body in scene.course(trooper)
        )

    caught = tuple(piece for piece in attempt.caught if is_exposed(table[piece]))
    return attempt if caught == attempt.caught else attempt.changed(caught=caught)


def _keep_to_its_capacity(table: Table, trooper: Trooper) -> Iterator[Area]:
    for craft in landed(table):
        if craft.hold and not craft.encloses(trooper.body):
            aboard = [each for each in table.standing if craft.encloses(each.body)]
            core = trooper.body.narrowed(2 * MM)
            if not (takes(craft, [*aboard, trooper]) or in_area(core, craft.hold)):
                yield replace(craft.hold, kind=f"the {craft.name}, which has no room")


def _deploy_within_its_capacity(table: Table, batch: Batch) -> Iterator[str]:
    """Hidden enemies do not count, or a refusal would give them away."""
    for craft in landed(table):
        if new := [each for each in batch if craft.encloses(each.body)]:
            known = occupants(table.known_to(new[0].seat), craft)
            if not takes(craft, [*known, *new]):
                yield f"The {craft.name} has no room for so many."


for _craft in CRAFT:
    _rule = RULES.define(_craft.name, f"A {_craft.name} tries to land in the middle of the table.")
    _rule.on(TABLE_SET)(partial(_jump, _craft))
    _rule.on(RESHAPE)(_keep_templates_out)
    _rule.on(FENCES)(_keep_to_its_capacity)
    _rule.on(BARS_BATCH)(_deploy_within_its_capacity)
