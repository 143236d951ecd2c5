"""The Motorcycle. Its profile's `alternate` has the rider's MOV and Silhouette on foot."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match
from enfilade.engine.parameters import Facing, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.concealment import add_piece, remove_piece, set_down
from enfilade.games.infinity.sequence.contests import OWN_MODS, Rolling
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.movement import Advance, obstacles_for
from enfilade.games.infinity.sequence.offers import BARS_SKILL, OPTIONS, Offering
from enfilade.games.infinity.sequence.scene import COVER, Scene
from enfilade.games.infinity.sequence.states import cancel, inflict
from enfilade.games.infinity.skills.cautious_movement import CAUTIOUS_MOVEMENT
from enfilade.games.infinity.skills.climb import CLIMB
from enfilade.games.infinity.skills.jump import BARS_LEAP
from enfilade.games.infinity.skills.move import MOVE, Move, move_option
from enfilade.games.infinity.special.climbing_plus import CLIMBING_PLUS
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import IN_FORCE, LIES_DOWN, Listed, Trooper
from enfilade.geometry import Path, overlapping, point_at_bearing, standing_fault, touching
from enfilade_protocol.base import Modifier

MOTORCYCLE = RULES.equipment(
    "Motorcycle",
    "While mounted it Dodges at -3, has no cover, and cannot go Prone, Climb, Jump upwards or move "
    "cautiously. It may dismount as it Moves.",
)
DISMOUNTED = RULES.define("Dismounted", "On foot. It may mount as it Moves from its Motorcycle.")
_ON_FOOT = Profile("", mov=(4, 4), s=2)
_BEARINGS = sorted(range(-135, 181, 45), key=abs)


@dataclass(frozen=True, kw_only=True)
class Dismount(Move):
    def describe(self, table: Table) -> str:
        return f"{super().describe(table)}, dismounting"

    def begin(self, match: Match[Table]) -> None:
        """The Marker keeps the mounted MOV and Silhouette, for when its rider returns."""
        rider = match.table[self.piece]
        bike = _sized(Profile(MOTORCYCLE.name, structure=True), rider.profile)
        match.emit(Refitted(rider.id, _on_foot(rider).profile, rider.wounds_lost))
        inflict(match, rider.id, DISMOUNTED.name)
        super().begin(match)
        set_down(match, add_piece(match, rider, bike, "deployable"), rider.at, 0, "model", "")


@dataclass(frozen=True, kw_only=True)
class Mount(Move):
    bike: PieceId

    def describe(self, table: Table) -> str:
        return f"{super().describe(table)}, mounting"

    def begin(self, match: Match[Table]) -> None:
        rider, bike = match.table[self.piece], match.table[self.bike]
        remove_piece(match, bike.id, "is mounted")
        match.emit(Moved(rider.id, (rider.at, bike.at), rider.facing))
        match.emit(Refitted(rider.id, _sized(rider.profile, bike.profile), rider.wounds_lost))
        cancel(match, rider.id, DISMOUNTED.name)
        super().begin(match)


@MOTORCYCLE.on(OWN_MODS)
def _swerve(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    if rolling.attempt.evades and not rolling.attempt.comms:
        yield Modifier(label=MOTORCYCLE.name, value=-3)


@MOTORCYCLE.on(COVER)
def _ride_in_the_open(bearer: Trooper, line: Line, covered: bool) -> bool:
    return False


@MOTORCYCLE.on(LIES_DOWN)
def _stay_in_the_saddle(bearer: Listed, _: None, lies: bool) -> bool:
    return False


@MOTORCYCLE.on(BARS_SKILL)
def _keep_to_the_road(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill in (CLIMB, CAUTIOUS_MOVEMENT):
        yield "A trooper on a Motorcycle cannot do this."


@MOTORCYCLE.on(BARS_LEAP)
def _never_upwards(bearer: Trooper, path: Path) -> Iterator[str]:
    """It may still clear what it would vault."""
    level = bearer.at[2]
    if path[-1][2] > level or any(z > level + bearer.body.height for _, _, z in path):
        yield "A Motorcycle cannot Jump upwards."


@MOTORCYCLE.on(IN_FORCE)
def _scale_nothing(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
    on_foot = DISMOUNTED.name in trooper.states
    return rules if on_foot else tuple(name for name in rules if name != CLIMBING_PLUS.name)


@DISMOUNTED.on(IN_FORCE)
def _leave_it_behind(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in rules if name != MOTORCYCLE.name)


@MOTORCYCLE.on(OPTIONS)
def _offer_dismount(
    rider: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    return (
        [*options, *_dismounts(offering.scene, rider)] if _may_change(rider, offering) else options
    )


@DISMOUNTED.on(OPTIONS)
def _offer_mount(
    rider: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    return [*options, *_mounts(offering.scene, rider)] if _may_change(rider, offering) else options


def _may_change(rider: Trooper, offering: Offering) -> bool:
    """The new profile holds for the whole Order, so only the first Skill can change it."""
    first = not offering.scene.order.by(rider.id)
    return offering.skill is MOVE and first and not rider.concealed


def _dismounts(scene: Scene, rider: Trooper) -> Iterator[Option[Declaration]]:
    """The route runs from the middle of the Marker, and is free until the bases part."""
    table, walker = scene.table, _on_foot(rider)
    step = rider.body.radius + walker.body.radius + 1
    advance = Advance(table, walker, mov(table, walker)[0] + step)
    routes = (advance.find([point_at_bearing(rider.at, rider.facing + b, step)]) for b in _BEARINGS)

    def is_clear(path: Path) -> bool:
        return not overlapping(walker.body.moved_to(path[-1]), rider.body)

    if (suggested := next((each.path for each in routes if is_clear(each.path)), None)) is None:
        return
    route, facing = advance.parameter(suggested), Facing("facing", "Facing", rider.id, rider.facing)

    def declare(values: Values) -> Dismount:
        if not is_clear(values[route].path):
            raise Refusal("The rider must end clear of its Motorcycle.")
        return Dismount(MOVE, rider.id, values[route], values[facing])

    name, hint = "Move: dismounting", "Leave the Motorcycle here, and go on foot."
    yield Option(name, name, "defend", declare, [route, facing], hint=hint)


def _mounts(scene: Scene, rider: Trooper) -> Iterator[Option[Declaration]]:
    for bike in scene.table.standing:
        own = bike.placed_by == rider.id and bike.profile.name == MOTORCYCLE.name
        if own and touching(bike.body, rider.body):
            table = scene.table.with_trooper(bike.id, presence="dead")
            mounted = rider.changed(at=bike.at, profile=_sized(rider.profile, bike.profile))
            mounted = mounted.without(DISMOUNTED.name).changed(prone=False)
            if not standing_fault(table.terrain, mounted.body, obstacles_for(table, mounted)):
                yield _mounting(Scene(table, scene.order), mounted, bike.id)


def _mounting(scene: Scene, mounted: Trooper, bike: PieceId) -> Option[Declaration]:
    option = move_option(
        scene, mounted, MOVE, prone=False, finish=lambda move: Mount(**vars(move), bike=bike)
    )
    name = "Move: mounting"
    return option.changed(id=name, label=name, hint="Get on the Motorcycle, and ride from there.")


def may_take_motorcycle(taker: Trooper, rider: Trooper) -> bool:
    """Not one that was left elsewhere, nor for a machine or a trooper with a second profile."""
    fits = taker.profile.alternate is None and not taker.profile.is_machine
    return fits and DISMOUNTED.name not in rider.states


def astride(profile: Profile, rider: Profile) -> Profile:
    """With the MOV and Silhouette of another's Motorcycle, and its own for when it is on foot."""
    return _sized(profile, rider).changed(alternate=profile)


def afoot(profile: Profile) -> Profile:
    """The opposite, for good."""
    return _sized(profile, profile.alternate or _ON_FOOT).changed(alternate=None)


def _on_foot(rider: Trooper) -> Trooper:
    profile = _sized(rider.profile, rider.profile.alternate or _ON_FOOT)
    return rider.changed(profile=profile, states=(*rider.states, DISMOUNTED.name))


def _sized(profile: Profile, like: Profile) -> Profile:
    return profile.changed(mov=like.mov, s=like.s)
