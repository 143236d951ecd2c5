"""Transmutation and the Escape System: wounds that turn a trooper into its alternate profile."""

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.hacking.possession import free
from enfilade.games.infinity.outfitting import FITTED, require_alternate
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.casualties import TOLL, Toll
from enfilade.games.infinity.sequence.damage import lose_wounds
from enfilade.games.infinity.sequence.movement import meetable, obstacles_for
from enfilade.games.infinity.sequence.saves import TOUGHNESS, Toughness
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.sequence.templates import CIRCULAR
from enfilade.games.infinity.special.first_aid import REPAIRABLE
from enfilade.games.infinity.special.manned import VACANT
from enfilade.games.infinity.special.visibility import ZERO_VISIBILITY
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone, column
from enfilade.geometry import Point, bearing, nearest_standing_place, point_at_bearing

TRANSMUTATION = RULES.skill(
    "Transmutation",
    "Its first wound turns it into its other profile, which takes any further ones.",
)
ESCAPE_SYSTEM = RULES.equipment(
    "Escape System", "When it loses its last STR, its Operator is ejected in a cloud of smoke."
)

TRANSMUTATION.on(FITTED)(
    lambda profile, _, fitted: require_alternate(fitted, TRANSMUTATION.name, "its other form")
)
ESCAPE_SYSTEM.on(FITTED)(
    lambda profile, _, fitted: require_alternate(fitted, ESCAPE_SYSTEM.name, "its Operator")
)


@TRANSMUTATION.on(TOUGHNESS)
def _both_forms(profile: Profile, _: Trooper, toughness: Toughness) -> Toughness:
    return Toughness(1 + _alternate(profile).w)


@ESCAPE_SYSTEM.on(TOUGHNESS)
def _machine_and_operator(profile: Profile, machine: Trooper, toughness: Toughness) -> Toughness:
    return (
        toughness if VACANT.name in machine.states else Toughness(profile.w + _alternate(profile).w)
    )


@TRANSMUTATION.on(TOLL)
def _transform(profile: Profile, toll: Toll) -> Step[None]:
    trooper = toll.trooper
    if trooper.wounds_lost and trooper.on_table:
        _become(toll.match, trooper, trooper.at, f"was {trooper.name}, and has transmuted")
        yield from _carry_over(toll.match, trooper.id, trooper.wounds_lost - 1)


@ESCAPE_SYSTEM.on(TOLL)
def _eject(profile: Profile, toll: Toll) -> Step[None]:
    """The Operator leaves its malfunctions in the wreck. An empty TAG has nobody to eject."""
    match, machine = toll.match, toll.trooper
    if machine.presence == "dead":
        match.emit(Refitted(machine.id, _in_place_of(profile), machine.wounds_lost))
    elif machine.unconscious and VACANT.name not in machine.states:
        free(match, machine.id)
        landing = yield from _landing(match, match.table[machine.id])
        for state in REPAIRABLE:
            cancel(match, machine.id, state)
        _become(match, machine, landing, f"is ejected from {machine.name}")
        yield from _carry_over(match, machine.id, machine.wounds_lost - profile.w)
    else:
        return
    cloud, turn = column(machine.at, CIRCULAR.length, "smoke"), match.table.turns_played
    match.emit(ZonePlaced(Zone("Smoke", cloud, (ZERO_VISIBILITY.name,), until=turn)))


def _landing(match: Match[Table], machine: Trooper) -> Step[Point]:
    """In base contact with the TAG, on the side that its player points to; by default, behind."""
    radius = _alternate(machine.profile).radius

    def beside(heading: int) -> Point:
        return point_at_bearing(machine.at, heading, machine.body.radius + radius)

    place = Place("at", "Where it lands", beside(machine.facing + 180), radius=radius)
    if not match.window_opens(machine.seat, visibly_able=True):
        return place.default

    def declare(values: Values) -> Point:
        return beside(bearing(machine.at, values[place]))

    option = Option("Eject", "Eject", "move", declare, [place], machine.id)
    return (yield from match.choose(machine.seat, f"{machine.name} ejects its Operator", [option]))


def _become(match: Match[Table], trooper: Trooper, wanted: Point, deed: str) -> None:
    match.emit(Refitted(trooper.id, _in_place_of(trooper.profile), 0, deed))
    make_room(match, trooper.id, wanted)


def make_room(match: Match[Table], piece: PieceId, wanted: Point) -> None:
    """A trooper whose base has changed goes to the nearest place where it fits."""
    table, changed = match.table, match.table[piece]
    obstacles = obstacles_for(table, changed, meetable(table, changed, wanted))
    spot = nearest_standing_place(table.terrain, changed.body.moved_to(wanted), obstacles)
    if spot and spot != changed.at:
        match.emit(Moved(piece, (spot,), changed.facing))


def _carry_over(match: Match[Table], piece: PieceId, wounds: int) -> Step[None]:
    if wounds:
        yield from lose_wounds(match, match.table[piece], wounds)


def _in_place_of(profile: Profile) -> Profile:
    return _alternate(profile).changed(
        may_lead=profile.may_lead, cost=profile.cost, half_swc=profile.half_swc
    )


def _alternate(profile: Profile) -> Profile:
    assert profile.alternate is not None
    return profile.alternate
