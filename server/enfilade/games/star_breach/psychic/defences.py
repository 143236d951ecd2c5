"""Block and Counter: one attempt to stop an ability that has been cast."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust, Rule
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.psychic.schools import printed_power
from enfilade.games.star_breach.psychic.spells import Spell, odds, strain, trial
from enfilade.games.star_breach.rulebook import RULES, Battle, Revise, in_force
from enfilade.games.star_breach.sequence.acts import allowed, is_ready, spend
from enfilade.games.star_breach.sequence.chances import Terms, chance_to_reach
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.rolls import RollKind, initiative, make
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.table import Order, Phase, Soldier, Table
from enfilade_protocol.base import Modifier
from enfilade_protocol.prompts import Forecast, Odds, Preview

TITLE = "Block or Counter"
REACH = 6
FEEDBACK = 4


class Defence(StrEnum):
    BLOCK = "Block"
    COUNTER = "Counter"


class Menace(NamedTuple):
    """An ability that has been cast with this `total`, and has yet to take effect."""

    match: Battle
    caster: Soldier
    ability: str
    spell: Spell
    total: int


class _Attempt(NamedTuple):
    psychic: Soldier
    defence: Defence
    terms: Terms
    needs: int


DEFENCES: Adjust[Soldier, Table, tuple[Defence, ...]] = Adjust()
"""What the bearer may attempt."""

DEFENCE_TERMS: Adjust[Soldier, Defence, Terms] = Adjust()

SURE_COUNTER: Revise[Soldier, Battle, bool] = Revise()
"""Whether the Counter that the bearer has declared succeeds without a roll."""

PSYCHIC = RULES.define(
    "Psychic",
    'May spend its order or action to Block or Counter an enemy cast, within 6" of the caster '
    "or of a target.",
)
offering(PSYCHIC, TITLE)
PSYCHIC.on(DEFENCES)(lambda bearer, table, defences: defences or tuple(Defence))

_STAKES = {
    Defence.BLOCK: "A failure costs 1 health.",
    Defence.COUNTER: f"The loser suffers {FEEDBACK} wounds, but keeps 1 health.",
}


def aiding(rule: Rule, defence: Defence) -> Rule:
    """Makes a rule add 1 to its bearer's rolls for one defence."""
    bonus = Modifier(label=rule.name, value=1)
    rule.on(DEFENCE_TERMS)(lambda bearer, kind, terms: (*terms, *[bonus] * (kind is defence)))
    return rule


def defend(menace: Menace) -> Step[bool]:
    """Gives whether the ability was stopped. Of several who would try, the first seat does."""
    match, table = menace.match, menace.match.table
    order = Order.FOCUS_FIRE if table.phase is Phase.SPECIAL else Order.FIRE
    involved = [
        table[each] for each in (menace.caster.id, *menace.spell.targets) if table[each].place
    ]
    options: dict[int, list[Option[_Attempt]]] = defaultdict(list)
    for enemy in table.enemies(menace.caster.seat):
        if near(enemy, involved, REACH) and is_ready(table, enemy) and allowed(table, enemy, order):
            defences = DEFENCES(in_force(table, enemy), table, ())
            options[enemy.seat] += [_option(menace, enemy, each) for each in defences]
    label = f"{menace.caster.name} has cast {menace.ability}"
    offers = [Offer(seat, label, theirs) for seat, theirs in options.items()]
    attempts = yield from offer(match, TITLE, offers)
    if not attempts:
        return False
    spend(match, attempts[0].psychic.id, order)
    return (yield from _resolve(menace, attempts[0]))


def _option(menace: Menace, psychic: Soldier, defence: Defence) -> Option[_Attempt]:
    table = menace.match.table
    terms = DEFENCE_TERMS(in_force(table, psychic), defence, (initiative(table, psychic),))
    needs = printed_power(menace.ability) if defence is Defence.BLOCK else menace.total
    hint = f"{psychic.name} rolls {odds(terms, needs)}. {_STAKES[defence]}"
    attempt = _Attempt(psychic, defence, terms, needs)
    option = plain_option(defence.value, "defend", attempt, piece=psychic.id, hint=hint)
    return option.changed(preview=partial(_preview, menace))


def _preview(menace: Menace, attempt: _Attempt) -> Preview:
    psychic, defence, terms, needs = attempt
    roll = Forecast(label=defence.value, terms=terms, goal=odds(terms, needs))
    label = f"{psychic.name} spends its order or action"
    price = Odds(label=label, chance=1, wanted=False, piece=psychic.id, stake="action")
    return Preview(forecasts=(roll,), odds=(*_fates(menace, attempt), price))


def _fates(menace: Menace, attempt: _Attempt) -> Iterator[Odds]:
    """Against letting the ability pass: whom it would spare, and who may suffer for it."""
    (psychic, defence, terms, needs), table = attempt, menace.match.table
    chance, spell = chance_to_reach(terms, needs), menace.spell
    wounds = dict(zip(spell.targets, spell.wounds, strict=False))
    for piece in dict.fromkeys((*wounds, psychic.id, menace.caster.id)):
        now, suffered = Outlook.of(table, table[piece]), wounds.get(piece, 0)
        stake = _feedback(table[piece]) if defence is Defence.COUNTER else int(piece == psychic.id)
        stopped = now.losing(stake * (piece == menace.caster.id), "psychic")
        failed = now.losing(stake * (piece == psychic.id), "psychic").losing(suffered, "psychic")
        tried = stopped.or_else(failed, chance=chance)
        if not suffered:
            yield from tried.odds(psychic.seat)
        elif not table.opposed(psychic.seat, table[piece].seat):
            yield from tried.relief(now.losing(suffered, "psychic"))


def _feedback(loser: Soldier) -> int:
    return min(FEEDBACK, max(0, loser.health - 1))


def _resolve(menace: Menace, attempt: _Attempt) -> Step[bool]:
    match, (psychic, defence, terms, needs) = menace.match, attempt
    kind: RollKind = "block" if defence is Defence.BLOCK else "counter"
    stopped = defence is Defence.COUNTER and (
        yield from SURE_COUNTER(in_force(match.table, psychic), match, False)
    )
    if not stopped:
        roll = trial(match, psychic, kind, f"{psychic.name}: {defence}", terms, needs=needs)
        stopped = (yield from make(roll)) >= needs
    if stopped:
        match.emit(Did(psychic.id, f"{kind}s {menace.ability}.", "good"))
    if defence is Defence.COUNTER:
        winner, loser = (psychic, menace.caster) if stopped else (menace.caster, psychic)
        yield from strain(match, loser.id, _feedback(match.table[loser.id]), winner)
    elif not stopped:
        yield from strain(match, psychic.id, 1)
    return stopped
