"""Casting an ability in place of a shot: the roll, the enemy's defence, and the effect."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.battle import Spotlit
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.psychic.defences import Menace, defend
from enfilade.games.star_breach.psychic.schools import SCHOOL_OF, printed_power
from enfilade.games.star_breach.psychic.spells import Spell, Sting, Targeting, odds, strain, trial
from enfilade.games.star_breach.rulebook import RULES, Battle, Revise, in_force, warband_in_force
from enfilade.games.star_breach.rules.consumables import spend_once
from enfilade.games.star_breach.sequence.acts import INSTEAD_OF_A_SHOT, Act, Proposal
from enfilade.games.star_breach.sequence.chances import Terms, chance_to_reach
from enfilade.games.star_breach.sequence.offers import offering
from enfilade.games.star_breach.sequence.outlook import Outlook
from enfilade.games.star_breach.sequence.rolls import Roll, initiative, make
from enfilade.games.star_breach.sequence.shots import ADVANCED
from enfilade.games.star_breach.table import Order, Soldier, Table, Warband
from enfilade_protocol.prompts import Forecast, Intent, Odds, Preview
from enfilade_protocol.views import Mark

Aim = Callable[[Table, Soldier], Targeting]
"""How a caster may aim an ability just now. Raises `Refusal` if there is nothing to aim at."""

_ABILITIES: dict[str, tuple[Intent, Aim]] = {}

STINGS: dict[str, Sting] = {}


class Casting(NamedTuple):
    table: Table
    caster: Soldier
    ability: str


class Effort(NamedTuple):
    """A cast's total, and whether it is beyond Block and Counter."""

    total: int
    unstoppable: bool = False


CAST_TERMS: Adjust[Soldier, Casting, Terms] = Adjust()

POWER: Adjust[Soldier, Casting, int] = Adjust()
"""The power level that the bearer must reach. Heard by the caster and every weapon it carries."""

ENEMY_POWER: Adjust[Warband, Table, int] = Adjust()
"""The power level that the bearer's enemies must reach."""

BEFORE_CAST: Revise[Soldier, Roll, Effort | None] = Revise()
"""An effort that makes the roll needless."""

CAST_FAILED: Revise[Soldier, Roll, int] = Revise()
"""The total that stands, where the roll fell short. A rule may already have made it good."""


class Cast(Frozen, frozen=True):
    """Calling it with the match resolves it."""

    caster: PieceId
    ability: str
    spell: Spell

    def __call__(self, match: Battle) -> Step[None]:
        table, caster = match.table, match.table[self.caster]
        whom = ", ".join(table[each].name for each in self.spell.targets)
        match.emit(
            Spotlit(caster.id, self.marks(table)),
            Did(caster.id, f"casts {self.ability}{whom and ' on '}{whom}."),
        )
        casting = Casting(table, caster, self.ability)
        power = power_level(casting)
        roll = trial(
            match,
            caster,
            "cast",
            f"{caster.name} casts {self.ability}",
            cast_terms(casting),
            needs=power,
        )
        effort = yield from _effort(roll, power)
        if effort.total < power:
            yield from strain(match, caster.id, 1)
            return
        menace = Menace(match, caster, self.ability, self.spell, effort.total)
        stopped = not effort.unstoppable and (yield from defend(menace))
        if not stopped and match.table[caster.id].place:
            yield from self.spell.enact(match) or ()

    def marks(self, table: Table) -> tuple[Mark, ...]:
        caster = table[self.caster]
        lines = ((caster.at, table[each].at) for each in self.spell.targets if each != caster.id)
        return self.spell.marks or tuple(
            Mark(style="fire", points=line, seat=caster.seat, label=self.ability) for line in lines
        )


def cast_terms(casting: Casting) -> Terms:
    table, caster, _ = casting
    terms = initiative(table, caster), *[ADVANCED] * (Order.ADVANCE in caster.orders)
    return CAST_TERMS(in_force(table, caster), casting, terms)


def power_level(casting: Casting) -> int:
    table, caster, name = casting
    carried = Weapon("", rules=tuple(rule for weapon in caster.weapons for rule in weapon.rules))
    power = POWER(in_force(table, caster, carried), casting, printed_power(name))
    hostile = (each.seat for each in table.warbands if table.opposed(caster.seat, each.seat))
    # One effect does not stack with itself, however many enemies bring it.
    return max(ENEMY_POWER(warband_in_force(table, seat), table, power) for seat in hostile)


def ability(
    name: str, intent: Intent, summary: str, sting: Sting | None = None
) -> Callable[[Aim], Aim]:
    """Defines a psychic ability by the way in which it is aimed."""
    rule = RULES.define(name, f"{SCHOOL_OF[name]}, power {printed_power(name)}. {summary}")
    rule.on(INSTEAD_OF_A_SHOT)(lambda bearer, proposal: [cast_option(proposal, bearer.id, name)])

    def define(aim: Aim) -> Aim:
        _ABILITIES[name] = intent, aim
        if sting:
            STINGS[name] = sting
        return aim

    return define


def cast_option(proposal: Proposal, caster: PieceId, name: str) -> Option[Act]:
    """Barred, with the reason, if there is nothing to cast it on."""
    (table, order), (intent, aim) = proposal, _ABILITIES[name]
    try:
        return _option(
            Casting(table, table[caster], name), order, intent, aim(table, table[caster])
        )
    except Refusal as refusal:
        return barred_option(f"Cast: {name}", intent, refusal.reason, piece=caster)


def shifting_power(rule: Rule, by: int) -> Rule:
    """Makes a rule raise or lower the power level of all that its bearer casts."""
    rule.on(POWER)(lambda bearer, casting, power: power + by)
    return rule


def casting_surely(rule: Rule, *, unstoppable: bool = False) -> Rule:
    """Makes a rule pass one cast without a roll. A Counter must then match the power level."""

    @rule.on(BEFORE_CAST)
    def _cast(bearer: Soldier, roll: Roll, effort: Effort | None) -> Step[Effort | None]:
        if effort or not (yield from spend_once(roll.match, bearer, rule)):
            return effort
        return Effort(roll.enough or 0, unstoppable)

    return offering(rule)


def _option(casting: Casting, order: Order, intent: Intent, targeting: Targeting) -> Option[Act]:
    table, caster, name = casting

    def declare(values: Values) -> Act:
        return Act(caster.id, order, Cast(caster.id, name, targeting.read(values)))

    def preview(act: Act) -> Preview:
        assert isinstance(act.perform, Cast)
        terms = cast_terms(casting)
        chance = Forecast(label=f"Cast {name}", terms=terms, goal=odds(terms, power_level(casting)))
        touched = ", ".join(table[each].name for each in act.perform.spell.targets)
        effect = act.perform.spell.note or (touched and f"Affects {touched}.")
        notes = *filter(None, [effect]), "A failure costs 1 health."
        fates = tuple(_odds(casting, act.perform.spell))
        marks, targets = act.perform.marks(table), act.perform.spell.targets
        return Preview(forecasts=(chance,), odds=fates, notes=notes, marks=marks, touched=targets)

    label, hint = f"Cast: {name}", RULES.summary(name)
    return Option(
        label, label, intent, declare, targeting.parameters, caster.id, hint, preview=preview
    )


def _odds(casting: Casting, spell: Spell) -> Iterator[Odds]:
    """With no Block or Counter."""
    table, caster, name = casting
    chance = chance_to_reach(cast_terms(casting), power_level(casting))
    yield Odds(label=f"{name} is cast", chance=chance, wanted=True)
    wounds = dict(zip(spell.targets, spell.wounds, strict=False))
    for piece in dict.fromkeys((*wounds, caster.id)):
        outlook = Outlook.of(table, table[piece])
        cast, failed = (
            outlook.losing(lost, "psychic") for lost in (wounds.get(piece, 0), piece == caster.id)
        )
        yield from cast.or_else(failed, chance=chance).odds(caster.seat)


def _effort(roll: Roll, power: int) -> Step[Effort]:
    bearer = in_force(roll.match.table, roll.soldier)
    if effort := (yield from BEFORE_CAST(bearer, roll, None)):
        return effort
    result = yield from make(roll)
    return Effort(result if result >= power else (yield from CAST_FAILED(bearer, roll, result)))
