"""Relics that are used once for each copy carried, before an order or a shot, or going Down."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Gather, Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected, Did, Lifted, Used
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, Deed, Proposal
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import chance
from enfilade.games.star_breach.sequence.shooting import ATTACK_ROLLED, BEFORE_ATTACK, Firing
from enfilade.games.star_breach.sequence.wounds import Hit, heal, wound
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table, Time


@dataclass(frozen=True)
class Dose:
    """What one use does to a soldier, and whether that would help it."""

    give: Callable[[Battle, PieceId], Step[None] | None]
    helps: Callable[[Soldier], bool]


_DOSES: Gather[Soldier, Table, tuple[Rule, Dose]] = Gather()


def healing(amount: int) -> Dose:
    return Dose(lambda match, piece: heal(match, piece, amount), lambda soldier: soldier.hurt)


def boosting(effect: Rule) -> Dose:
    """An effect that lasts until the turn ends."""
    return Dose(
        lambda match, piece: match.emit(Affected(piece, Effect(effect.name, match.table.turn_end))),
        lambda soldier: effect.name not in soldier.rules,
    )


def gambling(relic: Rule, stake: int | None) -> Dose:
    """On a 3 or more, all health back; or else the stake is lost, which is None for a life."""

    def drink(match: Battle, piece: PieceId) -> Step[None]:
        soldier = match.table[piece]
        if (yield from chance(match, soldier, relic.name, 3)):
            heal(match, piece, soldier.profile.health)
        else:
            yield from wound(Hit(match, soldier, "relic"), stake or soldier.health, relic.name)

    return Dose(drink, lambda soldier: soldier.hurt)


def combined(*doses: Dose) -> Dose:
    def give(match: Battle, piece: PieceId) -> Step[None]:
        for dose in doses:
            yield from dose.give(match, piece) or ()

    return Dose(give, lambda soldier: any(dose.helps(soldier) for dose in doses))


def hangover(effect: Rule, complaint: str) -> Dose:
    """Makes an effect force a Down order in the next turn. It is no help by itself."""

    @effect.on(ORDER_BARS)
    def _must_go_down(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
        due = Effect(effect.name, proposal.table.time) in bearer.effects
        if due and proposal.order is not Order.DOWN:
            yield f"{bearer.name} is {complaint}, and must go Down."

    def give(match: Battle, piece: PieceId) -> None:
        match.emit(Affected(piece, Effect(effect.name, Time(match.table.turn + 1, Phase.ORDERS))))

    return Dose(give, lambda soldier: False)


def has_charge(soldier: Soldier, relic: Rule) -> bool:
    return soldier.times_used(relic.name) < soldier.profile.relics.count(relic.name)


def consumable(relic: Rule, when: Gather[Soldier, Table, Option[Deed]], dose: Dose) -> None:
    """Makes a relic give its dose, once, at one of the points where options are gathered."""

    @relic.on(when)
    def _offer(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
        if has_charge(bearer, relic) and dose.helps(bearer):
            deed = partial(_use, relic, dose, bearer.id, bearer.id)
            label = f"Use {relic.name}"
            yield plain_option(label, "support", deed, piece=bearer.id, hint=relic.summary)

    sharing(relic, dose)


def sharing(relic: Rule, dose: Dose) -> None:
    """Makes a relic one that a medic can give to another soldier."""
    relic.on(_DOSES)(lambda bearer, table: [(relic, dose)] if has_charge(bearer, relic) else [])


def agrees_to(
    match: Battle, bearer: Soldier, rule: Rule, label: str = "", *, reaction: bool = False
) -> Step[bool]:
    use = plain_option(f"Use {rule.name}", "support", True, hint=rule.summary)
    offers = [Offer(bearer.seat, label or f"{bearer.name} may use {rule.name}", [use], bearer.id)]
    return bool((yield from offer(match, rule.name, offers, reaction=reaction)))


def spend_once(
    match: Battle, bearer: Soldier, rule: Rule, label: str = "", *, reaction: bool = False
) -> Step[bool]:
    """Offers the use of a rule that works once for each copy, and gives whether it was taken."""
    copies = max(1, bearer.profile.relics.count(rule.name))
    left = match.table[bearer.id].times_used(rule.name) < copies
    if taken := left and (yield from agrees_to(match, bearer, rule, label, reaction=reaction)):
        match.emit(Used(bearer.id, rule.name))
    return taken


def offer_charge(match: Battle, relic: Rule, piece: PieceId, label: str) -> Step[bool]:
    """The same, as a reaction, for a relic that the soldier may not be carrying at all."""
    soldier = match.table[piece]
    charged = has_charge(soldier, relic)
    return charged and (yield from spend_once(match, soldier, relic, label, reaction=True))


def priming(relic: Rule, effect: Rule) -> None:
    """Makes a relic give an effect, once, for the length of one ranged attack."""

    @offering(relic).on(BEFORE_ATTACK)
    def _prime(bearer: Soldier, firing: Firing) -> Step[None]:
        match, attack = firing
        label = f"{bearer.name} is about to shoot"
        if attack.every_shot(match.table) and (
            yield from offer_charge(match, relic, bearer.id, label)
        ):
            match.emit(Affected(bearer.id, Effect(effect.name, match.table.time)))

    effect.on(ATTACK_ROLLED)(
        lambda bearer, firing: firing.match.emit(Lifted(bearer.id, effect.name))
    )


def doses_for(table: Table, giver: Soldier, others: Iterable[Soldier]) -> Iterator[Option[Deed]]:
    """An option for each unused relic of the giver's that would help one of the others."""
    patients = list(others)
    for relic, dose in _DOSES([giver], table):
        if helped := [other.id for other in patients if dose.helps(other)]:
            yield _gift(relic, dose, giver, Pieces("patient", "Patient", helped))


def _gift(relic: Rule, dose: Dose, giver: Soldier, patient: Pieces) -> Option[Deed]:
    return Option(
        f"Give {relic.name}",
        f"Give {relic.name}",
        "support",
        lambda values: partial(_use, relic, dose, giver.id, values[patient][0]),
        [patient],
        giver.id,
        relic.summary,
    )


def _use(relic: Rule, dose: Dose, user: PieceId, patient: PieceId, match: Battle) -> Step[None]:
    match.emit(Used(user, relic.name))
    if patient != user:
        match.emit(Did(user, f"gives it to {match.table[patient].name}."))
    yield from dose.give(match, patient) or ()
