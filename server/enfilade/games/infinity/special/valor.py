"""The special forms of Unconscious: Dogged, No Wound Incapacitation and Spawn-Embryo.

The two Levels of Valor are each a skill on a profile and, once it is used, a state of that name.
"""

from collections.abc import Iterator

from enfilade.engine.asking import plain_option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.casualties import count_casualties
from enfilade.games.infinity.sequence.damage import COLLAPSES, Collapse, kill
from enfilade.games.infinity.sequence.phases import TURN_ENDS_FOR, Turn
from enfilade.games.infinity.sequence.states import LAPSES, inflict
from enfilade.games.infinity.sequence.survivors import RECKONED
from enfilade.games.infinity.special.courage import COURAGE
from enfilade.games.infinity.special.first_aid import HEALABLE
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import FIGHTS_ON, Trooper

DOGGED = RULES.skill(
    "Dogged",
    "With no Wounds left it may fight on, beyond healing, and dies when the turn ends.",
    grants=(COURAGE,),
)
NO_WOUND_INCAPACITATION = RULES.skill(
    "No Wound Incapacitation",
    "With no Wounds left it fights on, until one more kills it.",
    grants=(DOGGED,),
)
SHASVASTII = RULES.skill("Shasvastii", "Becomes a Spawn-Embryo when it falls Unconscious.")
SPAWN_EMBRYO = RULES.define("Spawn-Embryo", "Is no casualty for Retreat!, but scores nothing.")


def _form_of_unconscious(state: Rule) -> None:
    @state.on(LAPSES)
    def _recover(bearer: Trooper, table: Table) -> Iterator[str]:
        if not bearer.unconscious:
            yield state.name


for _state in (DOGGED, NO_WOUND_INCAPACITATION, SPAWN_EMBRYO):
    _form_of_unconscious(_state)
for _state in (DOGGED, NO_WOUND_INCAPACITATION):
    _state.on(FIGHTS_ON)(lambda states, _, fights_on: True)


@DOGGED.on(COLLAPSES)
def _refuse_to_fall(profile: Profile, collapse: Collapse) -> Step[None]:
    """By default Dogged is used in its player's own turn only, when it can still act."""
    match, victim = collapse.match, collapse.victim
    if _shocked(collapse) or victim.wounds_lost + collapse.wounds > profile.w:
        return
    lasting = NO_WOUND_INCAPACITATION.name in profile.rules
    valor = NO_WOUND_INCAPACITATION if lasting else DOGGED
    used = lasting or victim.seat == match.table.active_seat
    if match.window_opens(victim.seat, visibly_able=True):
        use = plain_option(
            f"Use {valor.name}", "support", True, piece=victim.id, hint=valor.summary
        )
        fall = plain_option(
            "Fall Unconscious", "defend", False, piece=victim.id, hint="It may yet be healed."
        )
        title = f"{victim.name} has lost its last Wound"
        used = yield from match.choose(victim.seat, title, [use, fall] if used else [fall, use])
    if used:
        inflict(match, victim.id, valor.name)
    elif SHASVASTII.name in profile.rules:
        inflict(match, victim.id, SPAWN_EMBRYO.name)


@DOGGED.on(HEALABLE)
def _beyond_help(bearer: Trooper, _: None, healable: bool) -> bool:
    return healable and DOGGED.name not in bearer.states


@DOGGED.on(TURN_ENDS_FOR)
def _succumb(bearer: Trooper, turn: Turn) -> Step[None]:
    trooper = turn.match.table[bearer.id]
    if DOGGED.name in trooper.states:
        kill(turn.match, trooper)
        yield from count_casualties(turn.match)


@SHASVASTII.on(COLLAPSES)
def _spawn(profile: Profile, collapse: Collapse) -> None:
    """With Valor it has a choice of forms."""
    if not (_shocked(collapse) or DOGGED.name in profile.rules):
        inflict(collapse.match, collapse.victim.id, SPAWN_EMBRYO.name)


@SPAWN_EMBRYO.on(RECKONED)
def _count_as_alive(bearer: Trooper, _: None, reckoned: bool) -> bool:
    return True


def _shocked(collapse: Collapse) -> bool:
    """Against Structure, Shock is Normal."""
    shocks = (blow.wounds and "Shock" in blow.hit.mode.ammunition for blow in collapse.blows)
    return any(shocks) and not collapse.victim.profile.is_machine
