"""The Terrors of Abaddon."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces
from enfilade.games.star_breach.events.soldiers import Affected, Used
from enfilade.games.star_breach.profiles import Stats
from enfilade.games.star_breach.psychic.casting import shifting_power
from enfilade.games.star_breach.psychic.defences import Defence, aiding
from enfilade.games.star_breach.psychic.targets import enemies_seen
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.rules.bodies import WALKING_WOUNDED, shrugging_off
from enfilade.games.star_breach.rules.consumables import has_charge
from enfilade.games.star_breach.rules.relics import define_flight, define_salve, define_vitality
from enfilade.games.star_breach.sequence.chances import Terms, without
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import Roll, make
from enfilade.games.star_breach.sequence.shots import DODGE_TERMS, DOWN, PARTIAL_COVER, Shot
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import (
    BEFORE_DAMAGE,
    MARGIN,
    ON_DEATH,
    Damage,
    Hit,
    heal,
    inflict,
)
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.stats import CHANGES, stats
from enfilade.games.star_breach.table import Effect, Soldier, Table, Warband
from enfilade_protocol.base import Modifier

ETHEREAL_PRESENCE = RULES.define(
    "Ethereal Presence",
    "Dodges with its movement in place of initiative, and gains nothing from cover or Down. Every "
    "hit on it counts as won by 1.",
)
ETHEREAL_PRESENCE.on(MARGIN)(lambda bearer, impact, margin: 1)


@ETHEREAL_PRESENCE.on(DODGE_TERMS)
def _flicker(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    movement = Modifier(label="Movement", value=stats(shot.table, shot.target).move)
    return movement, *without(terms[1:], PARTIAL_COVER, DOWN)


SOUL_LEECH = RULES.define(
    "Soul Leech", 'Regains 2 health when an enemy dies within 6". Is never walking wounded.'
)
shrugging_off(SOUL_LEECH, WALKING_WOUNDED)


@SOUL_LEECH.on(ON_DEATH)
def _feed(bearer: Warband, hit: Hit) -> None:
    table = hit.match.table
    if table.opposed(bearer.seat, hit.target.seat):
        for soldier in near(hit.target, table.standing, 6):
            if soldier.seat == bearer.seat and soldier.alive and SOUL_LEECH.name in soldier.rules:
                heal(hit.match, soldier.id, 2)


FORMS = {
    value: RULES.define(f"Form {value}", f"Its random stats are {value} this turn.")
    for value in (2, 4, 6)
}


def define_random_stats(name: str, what: str, *, move: bool) -> None:
    rule = RULES.define(
        name, f"Each turn a D6 sets its {what}: 2 on a 1–2, 4 on a 3–4, 6 on a 5–6."
    )

    @rule.on(TURN_STARTED)
    def _shift(bearer: Warband, match: Battle) -> Step[None]:
        for soldier in match.table.roster(bearer.seat):
            if soldier.in_play and name in soldier.rules:
                text = f"{soldier.name}: {what} this turn"
                face = yield from make(
                    Roll(match, soldier, "stats", text, (), 1, _describe_form, 5)
                )
                match.emit(
                    Affected(soldier.id, Effect(FORMS[_form(face)].name, match.table.turn_end))
                )

    @rule.on(CHANGES)
    def _stats(bearer: Soldier, table: Table) -> Iterator[Stats]:
        """Before its first roll it has the middle value."""
        value = next((value for value, form in FORMS.items() if form.name in bearer.rules), 4)
        yield Stats(move=value * move, initiative=value)


def _form(face: int) -> int:
    return face + face % 2


def _describe_form(face: int) -> str:
    return f"A value of {_form(face)}"


define_random_stats("Chaotic", "movement and initiative", move=True)
define_random_stats("Shifting", "initiative", move=False)

define_flight("Wings")
define_salve("Vestibule of Souls", 3)
define_vitality("Ruby Moonstone", 2)
aiding(RULES.define("Onyx Moonstone", "+1 to Counter rolls."), Defence.COUNTER)
shifting_power(RULES.define("Amethyst Moonstone", "Its abilities’ power levels are 1 lower."), -1)

BLACK_MIRROR = offering(
    RULES.define(
        "Black Mirror", "Once: an enemy in sight suffers the same damage, against its own armour."
    )
)


@BLACK_MIRROR.on(BEFORE_DAMAGE)
def _reflect(bearer: Soldier, hit: Hit, damage: Damage) -> Step[Damage]:
    match, table = hit.match, hit.match.table

    def reflected(enemy: Soldier) -> Damage:
        return Damage(damage.amount, None if damage.armour is None else stats(table, enemy).armour)

    charged = has_charge(table[bearer.id], BLACK_MIRROR)
    seen = enemies_seen(table, bearer) if charged else []
    if victims := [each.id for each in seen if each.alive and reflected(each).wounds]:
        target = Pieces("target", "Target", victims, default=victims[:1])
        use = Option(
            "Reflect",
            "Reflect",
            "attack",
            lambda values: values[target][0],
            [target],
            hint=BLACK_MIRROR.summary,
        )
        offers = [Offer(bearer.seat, f"{bearer.name} is hit: {damage}", [use], bearer.id)]
        for victim in (yield from offer(match, BLACK_MIRROR.name, offers)):
            match.emit(Used(bearer.id, BLACK_MIRROR.name))
            yield from inflict(Hit(match, table[victim], "relic", bearer), reflected(table[victim]))
    return damage
