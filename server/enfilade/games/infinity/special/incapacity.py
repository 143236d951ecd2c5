"""The states that take a trooper's limbs, eyes or gear: Immobilized, Blinded, Burnt, Disabled."""

from collections.abc import Iterator, Sequence

from enfilade.engine.hooks import Bearer, Rule
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.sequence.positions import MOBILE
from enfilade.games.infinity.sequence.scene import CLARITY, Clarity, Sighting
from enfilade.games.infinity.sequence.states import brief_state
from enfilade.games.infinity.skills.idle import IDLE
from enfilade.games.infinity.skills.reset import RESET_CANCELS
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT, FIRE_SENSITIVE
from enfilade.games.infinity.special.camouflage import spoils_camouflage
from enfilade.games.infinity.special.guts import TEMPER, Temper
from enfilade.games.infinity.trooper import IN_FORCE, Listed, Trooper


def _immobilized(name: str, release: str) -> Rule:
    rule = RULES.define(name, f"Can only Discover or Reset, but still gives its Order. {release}")

    @rule.on(BARS_SKILL)
    def _stuck(bearer: Trooper, offering: Offering) -> Iterator[str]:
        passing = offering.skill is IDLE and offering.scene.order.by(bearer.id)
        if not (offering.skill.while_immobilized or passing):
            yield f"This trooper is {name}."

    @rule.on(MOBILE)
    def _motionless(bearer: Trooper, _: None, mobile: bool) -> bool:
        return False

    return rule


def switches_off(state: Rule, label: Rule) -> None:
    """The state takes away every rule that grants the label."""

    @state.on(IN_FORCE)
    def _malfunction(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in rules if label not in RULES[name].grants)


IMMOBILIZED_1 = _immobilized("Immobilized-1", "A Reset or an Engineer frees it.")
IMMOBILIZED_2 = _immobilized("Immobilized-2", "Only an Engineer frees it.")
BLINDED = brief_state("Blinded", "Has no Line of Fire and no Entire Orders until this turn ends.")
BURNT = RULES.define("Burnt", "Its Fire-Sensitive gear fails: Camouflage is only Mimetism.")
DISABLED = RULES.define("Disabled", "Its Comms Equipment does not work until it is repaired.")

spoils_camouflage(BURNT)
switches_off(BURNT, FIRE_SENSITIVE)
switches_off(DISABLED, COMMS_EQUIPMENT)


@IMMOBILIZED_1.on(RESET_CANCELS)
def _reboot(bearer: Trooper, _: None) -> Iterator[str]:
    yield IMMOBILIZED_1.name


@BLINDED.on(CLARITY)
def _see_nothing(bearer: Bearer, sighting: Sighting, clarity: Clarity) -> Clarity:
    return "blocked"


@BLINDED.on(BARS_SKILL)
def _grope(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill.needs_sight or offering.skill.duration == "entire order":
        yield "This trooper is Blinded."


@BLINDED.on(TEMPER)
def _panic(bearer: Trooper, blows: Sequence[Blow], temper: Temper) -> Temper:
    dazzled = any(BLINDED.name in blow.states for blow in blows)
    return "fails" if dazzled and temper == "rolls" else temper
