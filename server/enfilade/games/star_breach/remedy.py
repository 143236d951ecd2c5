"""Corrections by consent or by a referee. They set facts, and no rule answers them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.game import Remedy
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.catalogue import look_up
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.soldiers import (
    Affected,
    Killed,
    Lifted,
    Mended,
    OrdersSet,
    Placed,
    PostureChanged,
    Wounded,
)
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.aiming import ATTACK_BARS
from enfilade.games.star_breach.sequence.bags import discards
from enfilade.games.star_breach.sequence.displacement import check_landing
from enfilade.games.star_breach.stats import CAPS, CHANGES, FIXED_CHANGES
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table, Time
from enfilade.tabletop import in_inches
from enfilade_protocol.conduct import Correction

_POSTURES = Order.DOWN, Order.AMBUSH


class _Change(NamedTuple):
    text: str
    events: tuple[TableEvent[Table], ...]


def remedy(table: Table, piece: PieceId, correction: Correction) -> Remedy:
    soldier = next((each for each in table.soldiers if each.id == piece), None)
    if soldier is None or (soldier.alive and not soldier.place):
        raise Refusal("That soldier is not on the table.")
    if not soldier.alive and not (correction.at and correction.health):
        raise Refusal(f"{soldier.name} is a casualty. To bring it back, give a place and health.")
    texts, events = [], list[TableEvent[Table]]()
    for part in _place, _loss, _gain, _orders, _health:
        for change in part(table, table[piece], correction):
            texts.append(change.text)
            events += change.events
            for event in change.events:
                table = event.apply(table)
    if not texts:
        raise Refusal("That would change nothing.")
    return Remedy(f"{soldier.name} {' and '.join(texts)}", [*events, *discards(table)])


def _place(table: Table, soldier: Soldier, correction: Correction) -> Iterator[_Change]:
    if (at := correction.at) and at != soldier.place:
        check_landing(table, soldier, at)
        text = f"stands {in_inches(at[0])} east and {in_inches(at[1])} north"
        yield _Change(text, (Placed(soldier.id, at, "is put in its place."),))


def _loss(table: Table, soldier: Soldier, correction: Correction) -> Iterator[_Change]:
    if correction.lose is None:
        return
    held: list[str] = [*[Order.DOWN] * soldier.down, *[Order.AMBUSH] * bool(soldier.ambush)]
    held += (effect.rule for effect in soldier.effects)
    state = look_up({each: each for each in held}, correction.lose, f"{soldier.name}’s states")
    if state in _POSTURES:
        yield _Change(f"loses {state}", (PostureChanged(soldier.id, state == Order.AMBUSH),))
    else:
        yield _Change(f"loses {state}", (Lifted(soldier.id, state),))


def _gain(table: Table, soldier: Soldier, correction: Correction) -> Iterator[_Change]:
    """Any other state needs more than a name: who caused it, or a token."""
    if correction.gain is None:
        return
    simple = {FIXED_CHANGES, CHANGES, CAPS, ATTACK_BARS}
    plain = (rule.name for rule in RULES if set(rule.hooks) <= simple)
    states = {name.casefold(): name for name in (*_POSTURES, *plain)}
    state = states.get(" ".join(correction.gain.casefold().split()))
    if state is None:
        raise Refusal(
            "A soldier can gain Down, Ambush, or a state that only changes its stats or stops it "
            f"shooting, such as Netted; not {correction.gain!r}."
        )
    if state in _POSTURES:
        ambush = table.turn + 1 if state == Order.AMBUSH else soldier.ambush
        yield _Change(f"gains {state}", (PostureChanged(soldier.id, True, ambush),))
    else:
        effect = Effect(
            state, Time(table.turn + (table.phase in (Phase.DEPLOYMENT, Phase.END)), Phase.END)
        )
        yield _Change(f"gains {state} for the turn", (Affected(soldier.id, effect),))


def _orders(table: Table, soldier: Soldier, correction: Correction) -> Iterator[_Change]:
    """Its own order dice or, in the special phase, its action."""
    if not (more := correction.orders):
        return
    if table.phase is Phase.ORDERS:
        noun, spent, most = "order", len(soldier.orders), soldier.profile.order_dice
    elif table.phase is Phase.SPECIAL:
        noun, spent, most = "action", int(soldier.acted), 1
    else:
        raise Refusal("Orders can be corrected only in the order and special phases.")
    if not 0 <= spent - more <= most:
        raise Refusal(f"{soldier.name} has used {spent} of {most} {noun}{'s' * (most != 1)}.")
    orders, acted = soldier.orders, more < 0
    if table.phase is Phase.ORDERS:
        orders, acted = (*orders, *[Order.DOWN] * most)[: spent - more], soldier.acted
    text = f"{'regains' if more > 0 else 'gives up'} {abs(more)} {noun}{'s' * (abs(more) != 1)}"
    yield _Change(text, (OrdersSet(soldier.id, orders, acted),))


def _health(table: Table, soldier: Soldier, correction: Correction) -> Iterator[_Change]:
    health, piece = correction.health, soldier.id
    if health is None or health == soldier.health:
        return
    if health > soldier.profile.health:
        raise Refusal(f"{soldier.name} has at most {soldier.profile.health} health.")
    events: list[TableEvent[Table]] = [
        Mended(piece, health - soldier.health, health)
        if health > soldier.health
        else Wounded(piece, soldier.health - health, health, None, "a correction")
    ]
    if not health:
        carried = (token for token in table.tokens if token.carrier == piece)
        events += (TokenSet(replace(t, at=soldier.at, seat=None, carrier=None)) for t in carried)
        events.append(Killed(piece))
    elif not soldier.alive and table.phase > Phase.ORDERS:
        missed = (*soldier.orders, *[Order.DOWN] * soldier.profile.order_dice)
        events.append(OrdersSet(piece, missed[: soldier.profile.order_dice], soldier.acted))
    yield _Change(f"has {health} health", tuple(events))
