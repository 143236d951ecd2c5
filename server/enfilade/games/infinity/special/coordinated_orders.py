"""Coordinated Orders: up to four troopers declare the same Skills, for one Order and a token.

Each Skill is chosen once, for one participant. The others are then asked in turn how they do it,
on a table that has the moves so far, so that no two of them end in one place.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import group_name, pool_order
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.events.turn import TokenSpent
from enfilade.games.infinity.profiles import Training
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import spend
from enfilade.games.infinity.sequence.attacks import BURST, Wielding
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.declarations import OFFERS, Declaration, Order, Skill
from enfilade.games.infinity.sequence.groups import BOUND_TO_GROUP
from enfilade.games.infinity.sequence.impetuous import impetuous_troopers
from enfilade.games.infinity.sequence.lieutenant import training
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.order import carry_out
from enfilade.games.infinity.sequence.phases import BETWEEN_ORDERS, Deed
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import is_in_touch
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import distance, touching
from enfilade_protocol.narration import Narration
from enfilade_protocol.prompts import Preview

MOST_FOLLOWERS = 3

COORDINATED_ORDERS = RULES.define(
    "Coordinated Orders", "A Command Token and a Regular Order activate up to four troopers."
)
SPEARHEAD = RULES.define("Spearhead", "Leads a Coordinated Order, with half its Burst.")
FOLLOWER = RULES.define("Coordinated", "Follows a Spearhead, with Burst 1.")


@dataclass(frozen=True, slots=True)
class Joined(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.changed(acting=(*table.acting, self.piece))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "joins in the Order")


@dataclass(frozen=True)
class GoingAlong(Declaration):
    """A Skill that is declared with the others, and gives AROs, but is not performed."""

    def describe(self, table: Table) -> str:
        return f"{self.skill.name}, but does not perform it"


class Focused(Scene):
    """A scene in which the participants have one enemy to choose from."""

    def __init__(self, table: Table, order: Order, target: PieceId | None) -> None:
        super().__init__(table, order)
        self.target = target

    def opponents(self, trooper: Trooper) -> list[Trooper]:
        everyone = super().opponents(trooper)
        narrowed = self.target and self.is_active(trooper)
        return [each for each in everyone if each.id == self.target] if narrowed else everyone


Payment = Callable[[Match[Table], Trooper], None]
"""Pays for a Coordinated Order, and activates its Spearhead."""


@COORDINATED_ORDERS.on(BETWEEN_ORDERS)
def _offer(table: Table, seat: int) -> Iterator[Option[Deed]]:
    army = table.armies[seat]
    hint = "For a Command Token and one Regular Order, up to four troopers do the same together."
    for (group, kind), team in teams(table, seat).items() if army.may_command else ():
        if pool_order(group) in army.orders:
            label = f"Coordinated Order: {group_name(group)}, {kind}"
            yield team_option(label, team, _pay_with_a_token).changed(hint=hint)


def teams(table: Table, seat: int) -> dict[tuple[int, Training], list[Trooper]]:
    """Those who could be coordinated, by Combat Group and Training."""
    found: dict[tuple[int, Training], list[Trooper]] = {}
    for trooper in () if impetuous_troopers(table, seat) else table.force(seat):
        if trooper.able and is_in_touch(trooper) and not BOUND_TO_GROUP([trooper.profile], None):
            found.setdefault((trooper.group, training(table, trooper)), []).append(trooper)
    return {key: team for key, team in sorted(found.items()) if len(team) > 1}


def team_option(
    label: str, team: Sequence[Trooper], pay: Payment, needed: Trooper | None = None
) -> Option[Deed]:
    pieces = [trooper.id for trooper in team]
    nearest = sorted(team[1:], key=lambda each: distance(each.at, team[0].at))[:MOST_FOLLOWERS]
    spearhead = Pieces("spearhead", "Spearhead", pieces, default=pieces[:1])
    others = Pieces(
        "others", "With", pieces, most=MOST_FOLLOWERS, default=[each.id for each in nearest]
    )

    def declare(values: Values) -> Deed:
        (leader,) = values[spearhead]
        followers = [piece for piece in pieces if piece in values[others] and piece != leader]
        if not followers:
            raise Refusal("A Coordinated Order needs a trooper besides its Spearhead.")
        if needed and needed.id not in (leader, *followers):
            raise Refusal(f"{needed.true_name} must take part.")
        return partial(_coordinate, participants=(leader, *followers), pay=pay)

    return Option(label, label, "support", declare, [spearhead, others])


def act_together(match: Match[Table], participants: tuple[PieceId, ...]) -> Step[None]:
    """An Order that has been paid for. The first participant is its Spearhead."""
    order = Order(match.table.active_seat, participants, spearhead=participants[0])
    first = yield from _next_skill(match, order)
    yield from carry_out(match, first, spearhead=order.spearhead, second=_next_skill)


def _pay_with_a_token(match: Match[Table], leader: Trooper) -> None:
    match.emit(TokenSpent(leader.seat, f"give a Coordinated Order, led by {leader.name}"))
    spend(match, leader.id, pool_order(leader.group))


def _coordinate(match: Match[Table], participants: tuple[PieceId, ...], pay: Payment) -> Step[None]:
    leader, *followers = participants
    pay(match, match.table[leader])
    match.emit(Granted(leader, SPEARHEAD.name))
    for follower in followers:
        match.emit(Joined(follower), Granted(follower, FOLLOWER.name))
    yield from act_together(match, participants)


def _next_skill(match: Match[Table], order: Order) -> Step[list[Declaration]]:
    table = outlook(match.table, order.seat)
    options = list(_leads(Scene(table, order)))
    if not options:
        return []
    which = "second" if order.declarations else "first"
    lead = yield from match.choose(order.seat, f"Coordinated Order: the {which} Skill", options)
    chosen, target = {lead.piece: lead}, next(iter(lead.targets), None)
    for piece in (each for each in order.actors if each != lead.piece):
        for earlier in chosen.values():
            table = (
                table.with_trooper(earlier.piece, at=earlier.path[-1]) if earlier.path else table
            )
        ways = _ways(Focused(table, order, target=target), table[piece], lead.skill, target)
        ways = [_showing(way, order.seat, list(chosen.values())) for way in ways]
        chosen[piece] = yield from _follow(match, table[piece], lead.skill, ways)
    return [chosen[piece] for piece in order.actors]


def _follow(
    match: Match[Table], trooper: Trooper, skill: Skill, ways: Sequence[Option[Declaration]]
) -> Step[Declaration]:
    """Its player is asked only if there is a choice, or if not asking could betray a secret."""
    along = GoingAlong(skill, trooper.id)
    if skill.private:
        ways = [*ways, plain_option("Do not perform it", "pass", along, piece=trooper.id)]
    elif not ways:
        return along
    elif len(ways) == 1 and not ways[0].parameters:
        return ways[0].declare(Values({}))
    title = f"Coordinated Order: {skill.name} for {trooper.true_name}"
    return (yield from match.choose(trooper.seat, title, ways))


def _leads(scene: Scene) -> Iterator[Option[Declaration]]:
    """Each Skill is offered to the first participant that can perform it."""
    for skill in sorted(OFFERS, key=lambda skill: skill.name):
        ways = (_ways(scene, scene.table[actor], skill) for actor in scene.order.actors)
        yield from next(filter(None, ways), ())


def _ways(
    scene: Scene, trooper: Trooper, skill: Skill, target: PieceId | None = None
) -> list[Option[Declaration]]:
    """Only one rolls in close combat, and never a Spearhead's follower."""
    if skill is CC_ATTACK and (target or FOLLOWER.name in trooper.rules):
        return []
    options = (option for option in skill_options(scene, trooper, [skill]) if not option.barred)
    return [
        _at_one_target(option, target)
        for option in options
        if option.parameters or _agrees(option.declare(Values({})), target)
    ]


def _agrees(declaration: Declaration, target: PieceId | None) -> bool:
    return len(declaration.targets) < 2 and (not target or declaration.targets in ((), (target,)))


def _at_one_target(option: Option[Declaration], target: PieceId | None) -> Option[Declaration]:
    def declare(values: Values) -> Declaration:
        declaration = option.declare(values)
        if not _agrees(declaration, target):
            raise Refusal("In a Coordinated Order everyone acts against the same single target.")
        return declaration

    return option.changed(declare=declare)


def _showing(
    option: Option[Declaration], seat: int, earlier: Sequence[Declaration]
) -> Option[Declaration]:
    """The option, with the routes that the others will take drawn in its preview."""
    routes = [Sketch("path", each.path, seat).mark() for each in earlier if each.path]

    def preview(declaration: Declaration) -> Preview:
        shown = option.preview(declaration) if option.preview else Preview()
        return shown.changed(marks=(*shown.marks, *routes))

    return option.changed(preview=preview)


@FOLLOWER.on(BURST)
def _one_die(bearer: Trooper, wielding: Wielding, burst: int) -> int:
    return 1


@SPEARHEAD.on(BURST)
def _halve(bearer: Trooper, wielding: Wielding, burst: int) -> int:
    return math.ceil(burst / 2)


@SPEARHEAD.on(RESHAPE)
def _with_comrades(bearer: object, scene: Scene, attempt: Attempt) -> Attempt:
    """In close combat, each participant that touches the target adds a die and 1 to Damage."""
    if attempt.declaration.skill is not CC_ATTACK or not (attempt.mode and attempt.target):
        return attempt
    foe, mode = scene.table[attempt.target].body, attempt.mode
    comrades = [scene.table[each] for each in scene.order.actors if each != attempt.roller]
    aiding = sum(touching(comrade.body, foe) for comrade in comrades)
    stronger = mode.changed(damage=mode.damage + aiding * mode.adds_ph)
    return attempt.changed(dice=attempt.dice + aiding, mode=stronger)
