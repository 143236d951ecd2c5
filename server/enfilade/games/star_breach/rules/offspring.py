"""Weapons that put new models on the table: the Hive's eggs, and swarms of razor bots."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.games.star_breach.catalogue import Recruit, warband_lists
from enfilade.games.star_breach.events.field import Departed
from enfilade.games.star_breach.events.soldiers import Did, Used
from enfilade.games.star_breach.outfitting import outfit
from enfilade.games.star_breach.profiles import Profile, Stats
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import Act
from enfilade.games.star_breach.sequence.aiming import WEAPON_USES, Aiming
from enfilade.games.star_breach.sequence.displacement import landing, landing_option
from enfilade.games.star_breach.sequence.rolls import chance
from enfilade.games.star_breach.sequence.spawning import spawn
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import ON_HIT, TOLLS_PAID, Hit
from enfilade.games.star_breach.table import Order, Soldier, Warband
from enfilade.geometry import INCH, MM, Point, within

_EGG = Profile(
    name="Egg",
    kind="Egg",
    role="soldier",
    mech=False,
    stats=Stats(),
    health=1,
    cost=0,
    bounty=0,
    figure="device",
    radius=25 * MM // 2,
    height=20 * MM,
    weapons=(),
    traits=("Egg",),
    order_dice=0,
)
_SWARMS = 2

EGG = RULES.define(
    "Egg", "Any attack destroys it. When the next turn starts it hatches on a 4 or more, or dies."
)
EGG.on(TOLLS_PAID)(lambda bearer, impact: ["any attack breaks an egg"])


@EGG.on(TURN_STARTED)
def _hatch(bearer: Warband, match: Battle) -> Step[None]:
    for egg in match.table.standing:
        if egg.seat == bearer.seat and EGG.name in egg.rules:
            hatches = yield from chance(match, egg, "hatching", 4)
            match.emit(Did(egg.id, "hatches." if hatches else "withers."), Departed(egg.id))
            if hatches:
                drone = Recruit(soldier="Drone Y", primary="Needle Gun")
                spawn(match, egg.seat, outfit(warband_lists()["hive"], drone), egg.at)


@RULES.define("Spores", "A model that it kills becomes an egg.").on(ON_HIT)
def _seed(bearer: Soldier, hit: Hit) -> None:
    if not hit.match.table[hit.target.id].alive:
        egg = spawn(hit.match, bearer.seat, _EGG, hit.target.at)
        hit.match.emit(Did(egg, f"grows where {hit.target.name} fell.", "warning"))


EGG_LAYING = RULES.define("Egg-laying", 'In place of a shot, lays an egg within 6".')
EGG_LAYING.on(WEAPON_USES)(lambda bearer, aiming: _release(aiming, EGG_LAYING, "Lay an egg", _EGG))

SWARM_BUILDING = RULES.define(
    "Swarm-building",
    'Twice a battle, in place of a shot, sets down a Razor Bot Swarm within 6", with its own die.',
)


@SWARM_BUILDING.on(WEAPON_USES)
def _build(bearer: Soldier, aiming: Aiming) -> Iterator[Option[Act]]:
    if bearer.times_used(SWARM_BUILDING.name) < _SWARMS:
        swarm = outfit(warband_lists()["ancient-machine"], Recruit(soldier="Razor Bot Swarm"))
        yield from _release(aiming, SWARM_BUILDING, "Release a swarm", swarm)


def _release(aiming: Aiming, rule: Rule, text: str, profile: Profile) -> Iterator[Option[Act]]:
    table, parent, reach = aiming.table, aiming.shooter, 6 * INCH
    young = Soldier("unborn", parent.seat, profile, profile.health, ())
    nearest = landing(table, young, parent.at)
    if nearest is None or not within(young.body_at(nearest), parent.body, reach):
        return
    label = f"{Order.FIRE if aiming.order is Order.ADVANCE else aiming.order}: {text}"
    place = landing_option(table, young, label, nearest, around=(parent.body, reach))

    def release(at: Point, match: Battle) -> None:
        match.emit(Used(parent.id, rule.name))
        match.emit(Did(spawn(match, parent.seat, profile, at), "appears."))

    def declare(values: Values) -> Act:
        return Act(parent.id, aiming.order, partial(release, place.declare(values)))

    yield Option(label, label, "support", declare, place.parameters, parent.id, rule.summary)
