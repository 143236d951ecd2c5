"""Special Terrain: where it lies, how it hinders, and the skills that ignore it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from enfilade.engine.hooks import Bearer, Rule
from enfilade.engine.match import Match
from enfilade.engine.parameters import Alternative, Choice
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.events.scenery import TerrainChanged
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.landscapes import LANDSCAPES, TYPES, Landscape
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.floor_plans import interior, roofs
from enfilade.games.infinity.sequence.deployment import PLANS, PREPARES, Plan
from enfilade.games.infinity.sequence.ground import AT_HOME, HINDERS
from enfilade.games.infinity.sequence.offers import BOGS_DOWN, Offering
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.skills.idle import IDLE
from enfilade.games.infinity.special.visibility import ZONES
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import ENDLESS_HEIGHT, Zone
from enfilade.geometry import (
    Area,
    Cylinder,
    Point,
    base_touches,
    distance,
    in_area,
    inches,
    prisms_near,
    regular_polygon,
)
from enfilade.tabletop.maps import RUBBLE, WOODS

PATCH_RADIUS = inches(2.5)
_PATCHES = 6
_TRIES = 60
_STYLES = {"Jungle": WOODS, "Aquatic": "water", "Zero-G": "plain"}
_ON_A_MAP = {WOODS: LANDSCAPES["woods"], RUBBLE: LANDSCAPES["rocky-ground"]}


def _hard_going(name: str, worse: str = "") -> Rule:
    rule = RULES.define(
        name,
        "Ends a move that reaches it. In it a trooper has only its second MOV value, and moves 1″ "
        f"in ARO.{worse}",
    )
    rule.on(HINDERS)(lambda zone, _, hinders: True)

    @rule.on(BOGS_DOWN)
    def _wait_for_a_new_order(zone: Zone, wading: tuple[Trooper, Offering]) -> Iterator[str]:
        trooper, offering = wading
        if offering.skill.travels and not in_area(offering.scene.start(trooper), zone.area):
            yield f"It has reached the {zone.label}, and needs a new Order to go on."

    return rule


DIFFICULT = _hard_going("Difficult Terrain")
VERY_DIFFICULT = _hard_going("Very Difficult Terrain", " An Order has one Short Movement Skill.")


@VERY_DIFFICULT.on(BOGS_DOWN)
def _one_step_at_a_time(zone: Zone, wading: tuple[Trooper, Offering]) -> Iterator[str]:
    trooper, offering = wading
    skills = (offering.skill, *(each.skill for each in offering.scene.order.by(trooper.id)))
    if sum(skill.duration == "short movement" and skill is not IDLE for skill in skills) > 1:
        yield "In Very Difficult Terrain an Order has only one Short Movement Skill."


def _training(kind: str) -> Rule:
    rule = RULES.skill(f"{kind} Terrain", f"Moves normally through {kind} Terrain.")
    rule.on(AT_HOME)(lambda bearer, zone, at_home: at_home or zone.type == kind)
    return rule


TRAININGS = {kind: _training(kind) for kind in TYPES}


def _multiterrain(name: str, known: Sequence[str]) -> Rule:
    """The choice is among the Types that are on the table, and is asked only if there are two."""
    rule = RULES.skill(
        name, "As it deploys, it picks one Type of Terrain to move through normally."
    )

    def choices(table: Table) -> list[str]:
        return list(dict.fromkeys(zone.type for zone in table.zones if zone.type in known))

    @rule.on(PREPARES)
    def _take_the_only_type(bearer: Trooper, match: Match[Table]) -> None:
        if len(kinds := choices(match.table)) == 1:
            _specialize(bearer.id, kinds[0], match)

    @rule.on(PLANS)
    def _choose_a_type(bearer: Bearer, deploying: tuple[Table, int]) -> Iterator[Choice[Plan]]:
        assert isinstance(bearer, Trooper)
        kinds = choices(deploying[0])
        if kinds[1:] and not any(TRAININGS[kind].name in bearer.rules for kind in kinds):
            plans = [Alternative[Plan](partial(_specialize, bearer.id, k), k) for k in kinds]
            yield Choice(f"terrain-{bearer.number}", f"{bearer.true_name}: Multiterrain", plans)

    return rule


MULTITERRAIN = _multiterrain("Multiterrain", TYPES)
LOWLAND_MULTITERRAIN = _multiterrain(
    "Multiterrain: Aquatic, Desert or Jungle", ("Aquatic", "Desert", "Jungle")
)


def _specialize(piece: PieceId, kind: str, match: Match[Table]) -> None:
    """Its card shows the choice, to whoever may see the card."""
    trooper, skill = match.table[piece], TRAININGS[kind].name
    if skill not in (profile := trooper.profile).rules:
        trained = profile.changed(skills=(*profile.skills, skill), rules=(*profile.rules, skill))
        match.emit(Refitted(piece, trained, trooper.wounds_lost))


@ZONES.on(TABLE_SET)
def _read_the_map(table: Table, match: Match[Table]) -> None:
    if areas := table.terrain.areas:
        match.emit(TerrainChanged(replace(match.table.terrain, areas=())))
        match.emit(*(ZonePlaced(_zone(_ON_A_MAP[area.kind], area)) for area in areas))


def _scatter(landscape: Landscape, table: Table, match: Match[Table]) -> None:
    style = _STYLES.get(landscape.type, RUBBLE)
    for centre in _patches(table, Random(match.setup.table_seed)):
        area = Area(regular_polygon(centre, PATCH_RADIUS, 8), 0, ENDLESS_HEIGHT, style)
        match.emit(ZonePlaced(_zone(landscape, area)))


def _fill_rooms(landscape: Landscape, table: Table, match: Match[Table]) -> None:
    for building in roofs(table.terrain):
        match.emit(ZonePlaced(_zone(landscape, interior(table.terrain, building))))


def _patches(table: Table, chance: Random) -> list[Point]:
    """In opposite pairs between the Deployment Zones, off buildings, clearings and each other."""
    terrain, scenario, centres = table.terrain, table.scenario, list[Point]()
    nearest = min(scenario.zone_depth + PATCH_RADIUS, terrain.depth // 2)
    for _ in range(_TRIES):
        x = chance.randint(PATCH_RADIUS, terrain.width - PATCH_RADIUS)
        y = chance.randint(nearest, terrain.depth // 2)
        here, opposite = (x, y, 0), (terrain.width - x, terrain.depth - y, 0)
        patches = [Cylinder(at, PATCH_RADIUS, inches(1)) for at in (here, opposite)]
        near = (prism for patch in patches for prism in prisms_near(terrain, patch))
        crowded = any(distance(here, other) < 3 * PATCH_RADIUS for other in (opposite, *centres))
        reserved = any(base_touches(patches[0], site) for site in scenario.clearings)
        if not (crowded or reserved) and all(prism.building is None for prism in near):
            centres += here, opposite
    return centres[:_PATCHES]


def _zone(landscape: Landscape, area: Area) -> Zone:
    return Zone(landscape.name, area, landscape.rules, type=landscape.type)


for _landscape in LANDSCAPES.values():
    _lay = partial(_fill_rooms if _landscape.indoors else _scatter, _landscape)
    RULES.define(_landscape.rule, _landscape.summary).on(TABLE_SET)(_lay)
