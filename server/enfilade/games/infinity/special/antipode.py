"""Antipodes. Those of one Combat Group are an Assault Pack, which acts as a single trooper."""

from collections.abc import Iterator, Sequence
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import PieceId
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.states import Granted, UsesCounted
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import ORDER_OPTIONS, Spending, payment, spend
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.deployment import KEEPS_NEAR
from enfilade.games.infinity.sequence.groups import BOUND_TO_GROUP
from enfilade.games.infinity.sequence.movement import mover
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.order import ORDER_ENDS_FOR
from enfilade.games.infinity.sequence.phases import GIVES_ORDERS, TURN_BEGINS_FOR, Deed, Turn
from enfilade.games.infinity.sequence.positions import in_zone_of_control, is_mobile
from enfilade.games.infinity.sequence.reactions import BARS_AROS
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, inflict
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK
from enfilade.games.infinity.skills.dodge import DODGE
from enfilade.games.infinity.skills.idle import IDLE
from enfilade.games.infinity.skills.move import MOVE, Move, next_mov
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.camouflage import spoils_camouflage
from enfilade.games.infinity.special.coordinated_orders import Joined, act_together
from enfilade.games.infinity.special.fury import FRENZY, IMPETUOUS
from enfilade.games.infinity.special.incapacity import IMMOBILIZED_2
from enfilade.games.infinity.special.retreat import LEAVING, Evacuation
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import MM, distance, gap_to_table_edge, touching
from enfilade.tabletop import Journey
from enfilade_protocol.base import Modifier

PACK = "Assault Pack"
STRAGGLER = "Straggler"
"""A use that marks an Antipode whose Immobilized-2 comes of straying."""

ANTIPODE = RULES.skill(
    "Antipode",
    "Its Pack gives one Order, and spends one to act together. "
    "It is Immobilized while no packmate is in its Zone of Control.",
)
CONTROL_DEVICE = RULES.equipment(
    "Antipode Control Device",
    "Keeps the Assault Pack of its Combat Group in hand.",
    grants=(COMMS_EQUIPMENT,),
)
FLEEING = RULES.define(
    "Fleeing", "Its Pack is in Retreat!: it may only Dodge, or run for the nearest table edge."
)
spoils_camouflage(FLEEING)


def _pack(table: Table, member: Trooper) -> list[Trooper]:
    """With its casualties."""
    comrades = (each for each in table.force(member.seat) if each.group == member.group)
    return [each for each in comrades if ANTIPODE.name in each.profile.rules]


def _fit(table: Table, member: Trooper) -> list[Trooper]:
    return [each for each in _pack(table, member) if each.able]


def _speaks_for_pack(table: Table, member: Trooper) -> bool:
    return [each.id for each in _fit(table, member)[:1]] == [member.id]


@ANTIPODE.on(BOUND_TO_GROUP)
def _one_place(profile: Profile, _: None) -> Iterator[str]:
    yield PACK


@ANTIPODE.on(KEEPS_NEAR)
def _deploy_as_a_pack(bearer: Trooper, table: Table) -> Iterator[PieceId]:
    return (each.id for each in _pack(table, bearer))


@ANTIPODE.on(GIVES_ORDERS)
def _one_order(bearer: Trooper, table: Table, gives: bool) -> bool:
    return gives and _speaks_for_pack(table, bearer)


@ANTIPODE.on(ORDER_OPTIONS)
def _act_in_unison(
    bearer: Trooper, spending: Spending, options: list[Option[Deed]]
) -> list[Option[Deed]]:
    members = [each.id for each in _fit(spending.table, bearer) if each.on_table]
    if len(members) < 2 or all(option.barred for option in options):
        return options
    spearhead = Pieces("spearhead", "Spearhead", members, default=[bearer.id])
    paying = payment(spending.markers)

    def declare(values: Values) -> Deed:
        (leader,) = values[spearhead]
        pack = leader, *(each for each in members if each != leader)
        return partial(_hunt, pack=pack, marker=values[paying], granted=bearer.granted)

    hint = "The whole Pack declares the same Skills."
    return [Option(PACK, PACK, "move", declare, [spearhead, paying], bearer.id, hint)]


def _hunt(
    match: Match[Table], pack: tuple[PieceId, ...], marker: OrderMarker, granted: Sequence[str]
) -> Step[None]:
    spend(match, pack[0], marker)
    match.emit(*map(Joined, pack[1:]))
    match.emit(*(Granted(piece, rule) for piece in pack for rule in granted))
    yield from act_together(match, pack)


@ANTIPODE.on(BARS_AROS)
def _react_alike(bearer: Trooper, context: tuple[Table, Sequence[Declaration]]) -> Iterator[str]:
    table, aros = context
    members = [each.id for each in _pack(table, bearer)]
    if len({(aro.skill.name, aro.targets) for aro in aros if aro.piece in members}) > 1:
        yield "The members of an Assault Pack must declare the same ARO, against the same target."
    if sum(aro.skill is CC_ATTACK and aro.piece in members for aro in aros) > 1:
        yield "Only one Antipode declares the CC Attack. Those that declare nothing add to it."


@ANTIPODE.on(RESHAPE)
def _maul_together(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """In ARO the packmates have added their dice already, as any allies that declare nothing."""
    if attempt.declaration.skill is not CC_ATTACK or not (attempt.mode and attempt.target):
        return attempt
    table = scene.table
    others = (each for each in _fit(table, table[attempt.roller]) if each.id != attempt.roller)
    aiding = [t for t in others if is_mobile(t) and touching(t.body, table[attempt.target].body)]
    stronger = attempt.mode.changed(damage=attempt.mode.damage + len(aiding))
    dice = attempt.dice + sum(each.id in scene.order.actors for each in aiding)
    return attempt.changed(dice=dice, mode=stronger)


@ANTIPODE.on(ORDER_ENDS_FOR)
def _keep_together(bearer: Trooper, match: Match[Table]) -> None:
    """One that is Fleeing runs on alone, as its packmates leave the table."""
    others = (each for each in _fit(match.table, bearer) if each.id != bearer.id)
    near = FLEEING.name in bearer.rules or any(
        in_zone_of_control(bearer.body, t.body) for t in others
    )
    if near and STRAGGLER in bearer.uses:
        match.emit(UsesCounted(bearer.id, STRAGGLER, 0))
        cancel(match, bearer.id, IMMOBILIZED_2.name)
    elif not near and IMMOBILIZED_2.name not in bearer.states:
        match.emit(UsesCounted(bearer.id, STRAGGLER, 1))
        inflict(match, bearer.id, IMMOBILIZED_2.name)


@ANTIPODE.on(TURN_BEGINS_FOR)
def _test_control(bearer: Trooper, turn: Turn) -> None:
    match, table = turn.match, turn.match.table
    if turn.seat != bearer.seat or not _speaks_for_pack(table, bearer):
        return
    pack = _pack(table, bearer)
    handlers = (each for each in table.force(bearer.seat) if each.group == bearer.group)
    controlled = any(each.able and CONTROL_DEVICE.name in each.rules for each in handlers)
    terms = Modifier(label="WIP", value=bearer.profile.wip), Modifier(label=PACK, value=-3)
    holds = (controlled and not any(each.null for each in pack)) or normal_roll(
        match, bearer, f"{PACK} Roll", *terms, secret=bearer.concealed
    )
    for member in _fit(table, bearer):
        (cancel if holds else inflict)(match, member.id, FLEEING.name)
        if any(FRENZY.name in each.uses for each in pack):
            inflict(match, member.id, IMPETUOUS.name)


@FLEEING.on(OPTIONS)
def _only_run(
    bearer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    if offering.skill is MOVE and options and LEAVING.name not in bearer.rules:
        return [_flight(offering.scene, bearer.changed(prone=False), was_prone=bearer.prone)]
    passing = offering.skill is IDLE and offering.scene.order.by(bearer.id)
    return options if offering.skill is DODGE or passing else []


def _flight(scene: Scene, antipode: Trooper, *, was_prone: bool) -> Option[Declaration]:
    terrain, (x, y, _), inset = scene.table.terrain, antipode.at, antipode.body.radius
    exits = (inset, y), (terrain.width - inset, y), (x, inset), (x, terrain.depth - inset)
    nearest = min(((*each, 0) for each in exits), key=lambda at: distance(at, antipode.at))
    route = mover(scene.table, antipode, next_mov(scene, antipode)).find([nearest])
    leaves = gap_to_table_edge(terrain, antipode.body.moved_to(route.path[-1])) <= MM
    journey, kind = Journey(route.path, route.length), Evacuation if leaves else Move
    flight = kind(MOVE, antipode.id, journey, antipode.facing, was_prone=was_prone)
    return plain_option(
        MOVE.name, "move", flight, hint="Towards the nearest table edge, and off it."
    )
