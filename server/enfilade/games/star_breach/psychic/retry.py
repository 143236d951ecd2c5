"""Retry: the latest order is undone, and carried out again as it was declared."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.field import TerrainChanged
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.psychic.casting import Cast, ability
from enfilade.games.star_breach.psychic.spells import Spell, Targeting
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import (
    ORDER_AWAITED,
    ORDER_WATCHED,
    Execution,
    Payment,
    confirm,
    execute,
    spend,
)
from enfilade.games.star_breach.sequence.declarations import redeclare
from enfilade.games.star_breach.sequence.orders import options_for
from enfilade.games.star_breach.table import (
    Cloud,
    Declaration,
    Order,
    Precedent,
    Soldier,
    Table,
    Token,
    Warband,
)
from enfilade.geometry import overlapping

H = TypeVar("H", Soldier, Warband)


@dataclass(frozen=True, slots=True)
class PrecedentOpened(TableEvent[Table]):
    """An order begins. With no `declaration`, it is one that cannot be undone."""

    declaration: Declaration | None

    def apply(self, table: Table) -> Table:
        before = table.changed(precedent=None)
        opened = (
            Precedent(self.declaration, before, None, table.precedent) if self.declaration else None
        )
        return table.changed(precedent=opened)


@dataclass(frozen=True, slots=True)
class PrecedentClosed(TableEvent[Table]):
    def apply(self, table: Table) -> Table:
        after = table.changed(precedent=None)
        closed = table.precedent and replace(table.precedent, after=after, earlier=None)
        return table.changed(precedent=closed)


@dataclass(frozen=True, slots=True)
class Undone(TableEvent[Table]):
    """Everything that an order can change, as it would be had the order not been given."""

    soldiers: tuple[Soldier, ...]
    warbands: tuple[Warband, ...]
    tokens: tuple[Token, ...]
    clouds: tuple[Cloud, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(
            soldiers=self.soldiers, warbands=self.warbands, tokens=self.tokens, clouds=self.clouds
        )


@ability(
    "Retry",
    "support",
    "The latest order or action of this phase is undone, and played again with fresh dice. Not if "
    "anyone died in it, and not twice.",
)
def _retry(table: Table, caster: Soldier) -> Targeting:
    precedent = table.precedent
    if precedent and not precedent.after and precedent.declaration.order is Order.ADVANCE:
        precedent = precedent.earlier if precedent.declaration.soldier == caster.id else None
    if not (precedent and (after := precedent.after) and after.time == table.time):
        raise Refusal("The latest order of this phase, if there is one, cannot be played again.")
    if any(each.alive and not after[each.id].alive for each in precedent.before.soldiers):
        raise Refusal("Somebody died in the latest order.")
    if not _can_step_back(precedent.before, after, table, caster):
        raise Refusal("Somebody has moved since the latest order.")
    actor = table[precedent.declaration.soldier]
    note = f"{actor.name} takes its {precedent.declaration.order} again."
    spell = Spell(partial(_replay, precedent, after), (actor.id,) if actor.place else (), note=note)
    return Targeting([], lambda values: spell)


def _can_step_back(before: Table, after: Table, now: Table, caster: Soldier) -> bool:
    """Only the caster may have moved since, if the order left it alone and it blocks nobody."""
    if len(after.soldiers) != len(now.soldiers):
        return False
    moved = [each.id for each in now.soldiers if each.place != after[each.id].place]
    if moved != [caster.id]:
        return not moved
    unmoved = any(
        each.id == caster.id and each.place == after[caster.id].place for each in before.standing
    )
    others = (each for each in before.standing if each.id != caster.id)
    return unmoved and not any(overlapping(caster.body, each.body) for each in others)


def keeping_precedents(rule: Rule) -> None:
    """Orders are remembered only while a rule that could undo them is on the table."""
    rule.on(ORDER_AWAITED)(_remember)
    rule.on(ORDER_WATCHED)(_close)


def _remember(bearer: Warband, execution: Execution) -> None:
    """Every rule that keeps precedents is heard, and only the first opens one."""
    (match, act, payment), latest = execution, execution.match.table.precedent
    is_open = latest and not latest.after and latest.declaration == act.declaration
    if act.declaration and payment is not Payment.FREE and not is_open:
        retrying = isinstance(act.perform, Cast) and act.perform.ability == "Retry"
        match.emit(PrecedentOpened(None if retrying else act.declaration))


def _close(bearer: Warband, execution: Execution) -> None:
    precedent = execution.match.table.precedent
    paid = execution.payment is not Payment.FREE
    if paid and precedent and precedent.declaration == execution.act.declaration:
        execution.match.emit(PrecedentClosed())


keeping_precedents(RULES["Retry"])


def _replay(precedent: Precedent, after: Table, match: Battle) -> Step[None]:
    declaration, before, now = precedent.declaration, precedent.before, match.table
    if now.terrain != before.terrain:
        match.emit(TerrainChanged(before.terrain))
    match.emit(
        Undone(
            tuple(map(_reverted, before.soldiers, after.soldiers, now.soldiers)),
            tuple(map(_reverted, before.warbands, after.warbands, now.warbands)),
            before.tokens,
            before.clouds,
        ),
        Did(declaration.soldier, f"must take its {declaration.order} again.", "warning"),
    )
    table, soldier = match.table, match.table[declaration.soldier]
    if not soldier.place:
        return
    try:
        act = redeclare(declaration, options_for(table, soldier, [declaration.order]))
    except Refusal as refusal:
        spend(match, soldier.id, declaration.order)
        match.emit(Did(soldier.id, f"can no longer do it. {refusal.reason}"))
        return
    if confirmed := (yield from confirm(match, act)):
        yield from execute(match, confirmed.changed(declaration=None), Payment.EXTRA)
    else:
        spend(match, soldier.id, declaration.order)


def _reverted(before: H, after: H, now: H) -> H:
    """As it was before the order, but with all that has befallen it since: the cast's own costs."""
    if isinstance(now, Soldier) and not now.alive:
        return now
    names = now.__struct_fields__
    merged = {n: _merged(n, getattr(before, n), getattr(after, n), getattr(now, n)) for n in names}
    return now.changed(**merged)


def _merged(field: str, before: Any, after: Any, now: Any) -> Any:
    if field == "health":
        return max(1, before + now - after)
    if field in ("effects", "uses", "orders", "harm"):
        return *before, *now[len(after) :]
    return before if now == after else now
