"""The Alpha skills that reach other soldiers: to lead, to inspire or to frighten them."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust, Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.rulebook import AURAS, RULES, Aura, Battle, in_force
from enfilade.games.star_breach.rules.auras import over_enemies, over_friends
from enfilade.games.star_breach.sequence.acts import BEFORE_ORDER, Deed, Execution
from enfilade.games.star_breach.sequence.bags import pull_own_die
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.down import CAN_BE_PINNED
from enfilade.games.star_breach.sequence.orders import OTHER_USES, give_order
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shots import ATTACK_TERMS, Shot
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table
from enfilade_protocol.base import Modifier

SKILL_RADIUS: Adjust[Soldier, str, int] = Adjust()
"""How many inches the bearer's skill of this name reaches."""

FOLLOWERS: Adjust[Soldier, Table, int] = Adjust()
"""How many extra dice a Natural Leader draws."""


def friends_in_reach(table: Table, soldier: Soldier, skill: str, inches: int) -> list[Soldier]:
    radius = SKILL_RADIUS(in_force(table, soldier), skill, inches)
    return near(soldier, table.friends(soldier), radius)


NATURAL_LEADER = RULES.define(
    "Natural Leader 1",
    'With its order die, draws one more for a soldier within 6". They act in either order.',
)
RULES.define("Natural Leader 2", "Natural Leader draws up to two more dice.").on(FOLLOWERS)(
    lambda bearer, table, count: 2
)


@NATURAL_LEADER.on(OTHER_USES)
def _offer_to_lead(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    close = friends_in_reach(table, bearer, NATURAL_LEADER.name, 6)
    ready = [each.id for each in close if each.seat == bearer.seat and each.unspent]
    if most := min(FOLLOWERS([bearer], table, 1), len(ready), table.dice_in_bag(bearer.seat)):
        chosen = Pieces("followers", "Followers", ready, most=most, default=ready[:most])
        yield Option(
            "lead",
            "Lead",
            "support",
            lambda values: partial(_lead, bearer.id, values[chosen]),
            [chosen],
            bearer.id,
            NATURAL_LEADER.summary,
        )


def _lead(leader: PieceId, followers: tuple[PieceId, ...], match: Battle) -> Step[None]:
    seat, names = match.table[leader].seat, (match.table[each].name for each in followers)
    match.emit(Did(leader, f"leads {' and '.join(names)}."))
    unspent = {piece: match.table[piece].unspent for piece in (leader, *followers)}
    first = True
    while waiting := [
        each for each in match.table.standing if each.unspent == unspent.get(each.id)
    ]:
        if not first:
            if not match.table.dice_in_bag(seat):
                return
            pull_own_die(match, seat)
        first = False
        yield from give_order(match, waiting)


INSPIRING_PRESENCE = RULES.define(
    "Inspiring Presence 1",
    'Its Fire, Cover Fire or Advance order gives it and friends within 3" +1 to attack rolls for '
    "the rest of the order phase.",
)
INSPIRED = RULES.define("Inspired", "+1 to attack rolls.")


@INSPIRED.on(ATTACK_TERMS)
def _aim_better(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    """The highest level of the skill replaces the lower bonus."""
    return (
        terms if ROUSED.name in bearer.rules else (*terms, Modifier(label=INSPIRED.name, value=1))
    )


@RULES.define("Inspiring Presence 2", 'Inspiring Presence reaches 6".').on(SKILL_RADIUS)
def _inspire_further(bearer: Soldier, skill: str, inches: int) -> int:
    return inches + 3 if skill == INSPIRING_PRESENCE.name else inches


INSPIRATION: Adjust[Soldier, Table, Rule] = Adjust()
"""The effect that the bearer's Inspiring Presence leaves."""

ROUSED = changing(RULES.define("Roused", "+1 initiative."), initiative=1)
RULES.define(
    "Inspiring Presence 3",
    "Inspiring Presence gives +1 initiative, in place of +1 to attack rolls.",
).on(INSPIRATION)(lambda bearer, table, effect: ROUSED)


def _inspires(table: Table, order: Order) -> bool:
    return table.phase is Phase.ORDERS and order in (Order.FIRE, Order.COVER_FIRE, Order.ADVANCE)


@INSPIRING_PRESENCE.on(BEFORE_ORDER)
def _inspire(bearer: Soldier, execution: Execution) -> None:
    match, table = execution.match, execution.match.table
    if _inspires(table, execution.act.order):
        inspired = bearer, *friends_in_reach(table, bearer, INSPIRING_PRESENCE.name, 3)
        whom = ", ".join(each.name for each in inspired[1:]) or "only itself"
        effect = Effect(INSPIRATION([bearer], table, INSPIRED).name, table.time)
        match.emit(*(Affected(each.id, effect) for each in inspired))
        match.emit(Did(bearer.id, f"inspires {whom}.", "good"))


@INSPIRING_PRESENCE.on(ATTACK_TERMS)
def _foresee_inspiration(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    """A preview comes before the order, so it must count the bonus that the order will bring."""
    effect = INSPIRATION([bearer], shot.table, INSPIRED).name
    if _inspires(shot.table, shot.order) and effect not in bearer.rules:
        return *terms, Modifier(label=effect, value=1)
    return terms


RUTHLESS_NATURE = RULES.define(
    "Ruthless Nature 1", 'Area fire does not force it, or friends within 12", Down.'
)
UNFLINCHING = RULES.define("Unflinching", "Area fire does not force it Down.")
UNFLINCHING.on(CAN_BE_PINNED)(lambda bearer, table, pinned: False)


@RULES.define("Ruthless Nature 2", 'Ruthless Nature reaches 18".').on(SKILL_RADIUS)
def _drive_further(bearer: Soldier, skill: str, inches: int) -> int:
    return inches + 6 if skill == RUTHLESS_NATURE.name else inches


@RUTHLESS_NATURE.on(AURAS)
def _drive_on(bearer: Soldier, table: Table) -> Iterator[Aura]:
    yield over_friends(table, bearer, SKILL_RADIUS([bearer], RUTHLESS_NATURE.name, 12), UNFLINCHING)


TERRIFYING_AURA = RULES.define(
    "Terrifying Aura", 'Enemies in sight within 12" have −1 to attack and close combat rolls.'
)
TERRIFIED = RULES.define("Terrified", "−1 to attack and close combat rolls.")
modifying(TERRIFIED, -1, ATTACK_TERMS, COMBAT_TERMS)


@TERRIFYING_AURA.on(AURAS)
def _terrify(bearer: Soldier, table: Table) -> Iterator[Aura]:
    radius = SKILL_RADIUS([bearer], TERRIFYING_AURA.name, 12)
    yield over_enemies(table, bearer, radius, TERRIFIED, in_sight=True)
