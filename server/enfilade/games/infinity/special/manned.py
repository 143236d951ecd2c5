"""Manned TAGs and their Pilots.

A Pilot is a piece of its own, with no Cost and no Order, which the TAG has `placed_by`. While it
is aboard it is off the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import PieceId, owner_of
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.outfitting import FITTED, require_alternate, with_rules
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import activations, orders_for
from enfilade.games.infinity.sequence.casualties import TOLL, Toll
from enfilade.games.infinity.sequence.concealment import add_piece, outlook, set_down
from enfilade.games.infinity.sequence.damage import kill
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import obstacles_for, places_round
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering, may_declare, special_offer
from enfilade.games.infinity.sequence.order import ORDER_ENDS_FOR
from enfilade.games.infinity.sequence.phases import ACTIVATIONS, ORDERS_GIVEN, Deed
from enfilade.games.infinity.sequence.positions import MOBILE, is_mobile
from enfilade.games.infinity.sequence.reactions import GAINS_ARO
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, inflict
from enfilade.games.infinity.skills.move import MOVE
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import LOST, Trooper
from enfilade.geometry import Point, bearing, gap, inches
from enfilade_protocol.narration import Narration

MANNED = RULES.skill("Manned", "Its Pilot may dismount with a Move, even if it is Unconscious.")
PILOT = RULES.skill("Pilot", "Acts on its TAG's Orders, dies with it, and counts for nothing.")
VACANT = RULES.define("Vacant", "Its Pilot has dismounted. It can be attacked, but cannot act.")
EXPELLED = RULES.define("Expelled", "Was forced out of its TAG, and may mount it again in ARO.")
MOUNTING = RULES.define("Mounting", "Gets into its TAG as the Order ends.")
REMOUNT = Skill("Mount", "aro only", "Get back into the TAG as the Order ends, if still fit to.")

_REACH = inches(1) // 4
"""How near its TAG a Pilot must end a move to be in base contact with it."""


@dataclass(frozen=True, slots=True)
class Boarded(TableEvent[Table]):
    """A Pilot gets into its TAG or, with `at`, out of it again."""

    piece: PieceId
    at: Point | None = None

    def apply(self, table: Table) -> Table:
        if self.at is None:
            return table.with_trooper(self.piece, presence="undeployed", prone=False)
        return table.with_trooper(self.piece, presence="model", at=self.at)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        return None if self.at else remark(table[self.piece], viewer, "mounts")


@dataclass(frozen=True)
class Remount(Declaration):
    def begin(self, match: Match[Table]) -> None:
        match.emit(Granted(self.piece, MOUNTING.name))


def has_pilot_aboard(machine: Trooper) -> bool:
    return MANNED.name in machine.profile.rules and VACANT.name not in machine.states


def dismount(match: Match[Table], piece: PieceId, spot: Point | None = None) -> Trooper | None:
    """Puts the Pilot in base contact with its TAG, unless there is no room there."""
    machine = match.table[piece]
    if (spot := spot or _exit(match.table, machine, machine.facing + 180)) is None:
        return None
    if pilot := _pilot_of(match.table, machine):
        match.emit(Boarded(pilot.id, spot))
    else:
        owner = machine.changed(seat=owner_of(piece))
        pilot = add_piece(match, owner, _pilot_profile(machine.profile), "trooper")
        set_down(match, pilot, spot, machine.facing, "model", "")
    match.emit(Noted(f"{match.table[pilot.id].name} leaves {machine.name}.", pilot.seat))
    inflict(match, piece, VACANT.name)
    return match.table[pilot.id]


MANNED.on(FITTED)(lambda profile, _, fitted: require_alternate(fitted, MANNED.name, "its Pilot"))
PILOT.on(LOST)(lambda pilot, _: [PILOT.name] if pilot.placed_by else [])
VACANT.on(MOBILE)(lambda machine, _, mobile: False)
VACANT.on(GAINS_ARO)(lambda machine, approach, gains: False)


@VACANT.on(BARS_SKILL)
def _stand_idle(machine: Trooper, offering: Offering) -> Iterator[str]:
    yield "Its Pilot has dismounted."


@VACANT.on(ORDERS_GIVEN)
def _follow_the_pilot(
    machine: Trooper, table: Table, orders: tuple[OrderMarker, ...]
) -> tuple[OrderMarker, ...]:
    """An Order that would be the TAG's alone is its Pilot's. With no Pilot there is none."""
    pilot = _pilot_of(table, machine)
    if pilot is None or pilot.null:
        return ()
    return tuple(each.changed(holder=pilot.id) if each.holder else each for each in orders)


@MANNED.on(TOLL)
def _take_the_pilot_along(profile: Profile, toll: Toll) -> None:
    pilot = _pilot_of(toll.match.table, toll.trooper) if toll.trooper.presence == "dead" else None
    if pilot and pilot.presence != "dead":
        kill(toll.match, pilot)


@MANNED.on(ACTIVATIONS)
def _offer_dismount(profile: Profile, at: tuple[Table, Trooper]) -> Iterator[Option[Deed]]:
    table, machine = at
    markers = _unsigned(orders_for(table, machine))
    own = machine.seat == owner_of(machine.id) and not machine.concealed
    if not (markers and own and _may_move(table, machine)):
        return
    if (default := _exit(table, machine, machine.facing)) is None:
        return
    place = Place("at", "Where it gets out", default, radius=_pilot_profile(profile).radius)

    def declare(values: Values) -> Deed:
        if (spot := _exit(table, machine, bearing(machine.at, values[place]))) is None:
            raise Refusal("There is no room for the Pilot there.")
        return partial(_get_out, piece=machine.id, spot=spot, markers=markers)

    hint = "The Pilot gets out, and spends an Order that begins with a Move."
    yield Option("Dismount", "Dismount", "support", declare, [place], machine.id, hint)


@PILOT.on(ACTIVATIONS)
def _offer_mount(profile: Profile, at: tuple[Table, Trooper]) -> Iterator[Option[Deed]]:
    table, pilot = at
    if (machine := _to_mount(table, pilot)) and (markers := orders_for(table, pilot)):
        manned = machine.without(VACANT.name)
        if _may_move(table, pilot) and _may_move(table, manned):
            hint = "The Pilot gets in, and the TAG spends an Order that begins with a Move."
            deed = partial(_get_in, pilot=pilot.id, piece=machine.id, markers=markers)
            yield plain_option("Mount", "support", deed, piece=pilot.id, hint=hint)


@special_offer(EXPELLED, REMOUNT)
def _offer_remount(scene: Scene, pilot: Trooper) -> Iterator[Option[Declaration]]:
    if _to_mount(scene.table, pilot):
        yield plain_option(REMOUNT.name, "support", Remount(REMOUNT, pilot.id))


@MOUNTING.on(ORDER_ENDS_FOR)
def _climb_in(pilot: Trooper, match: Match[Table]) -> None:
    if is_mobile(pilot) and (machine := _to_mount(match.table, pilot)):
        _board(match, pilot.id, machine.id)


def _to_mount(table: Table, pilot: Trooper) -> Trooper | None:
    """Its TAG, if that is at hand, fit and not Possessed."""
    if pilot.placed_by is None or pilot.null:
        return None
    machine = table[pilot.placed_by]
    ready = machine.seat == pilot.seat and machine.able
    return machine if ready and gap(pilot.body, machine.body) <= _REACH else None


def _board(match: Match[Table], pilot: PieceId, piece: PieceId) -> None:
    cancel(match, pilot, EXPELLED.name)
    match.emit(Boarded(pilot))
    cancel(match, piece, VACANT.name)


def _get_out(
    match: Match[Table], piece: PieceId, spot: Point, markers: Sequence[OrderMarker]
) -> Step[None]:
    pilot = dismount(match, piece, spot)
    assert pilot is not None
    yield from _move(match, pilot.id, markers)


def _get_in(
    match: Match[Table], pilot: PieceId, piece: PieceId, markers: Sequence[OrderMarker]
) -> Step[None]:
    _board(match, pilot, piece)
    yield from _move(match, piece, markers)


def _move(match: Match[Table], piece: PieceId, markers: Sequence[OrderMarker]) -> Step[None]:
    trooper = match.table[piece]
    table = outlook(match.table, trooper.seat)
    options = list(activations(table, table[piece], markers, [MOVE]))
    activation = yield from match.choose(trooper.seat, f"{trooper.name}: first Skill", options)
    yield from activation(match)


def _may_move(table: Table, trooper: Trooper) -> bool:
    return may_declare(Scene.activating(table, trooper), trooper, MOVE)


def _unsigned(markers: Sequence[OrderMarker]) -> list[OrderMarker]:
    """The Lieutenant's Order is the TAG's, and stays with it."""
    return [each for each in markers if each.kind != "Lieutenant"]


def _pilot_of(table: Table, machine: Trooper) -> Trooper | None:
    crew = (each for each in table.troopers.values() if each.placed_by == machine.id)
    return next((each for each in crew if PILOT.name in each.profile.rules), None)


def _pilot_profile(machine: Profile) -> Profile:
    assert machine.alternate is not None
    return with_rules(machine.alternate, [PILOT.name])


def _exit(table: Table, machine: Trooper, heading: int) -> Point | None:
    """The free place in base contact with the TAG that is nearest to a heading."""
    pilot = Trooper("", owner_of(machine.id), 0, _pilot_profile(machine.profile))
    reach, obstacles = machine.body.radius + pilot.body.radius + 2, obstacles_for(table, pilot)
    return next(places_round(table, pilot.body, machine.at, heading, reach, obstacles), None)
