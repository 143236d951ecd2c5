"""Ghost: Remote Presence, Autotool and Mnemonica."""

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.state import owner_of
from enfilade.games.infinity.events.harm import Refitted
from enfilade.games.infinity.events.turn import LieutenantNamed
from enfilade.games.infinity.outfitting import FITTED, with_rules, without
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.casualties import TOLL, Toll
from enfilade.games.infinity.sequence.damage import BEQUEATHS, disclose, kill
from enfilade.games.infinity.sequence.declarations import Skill
from enfilade.games.infinity.sequence.saves import TOUGHNESS, Toughness
from enfilade.games.infinity.sequence.states import use_up
from enfilade.games.infinity.special.courage import COURAGE
from enfilade.games.infinity.special.first_aid import REPAIR, REROLLS
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

REMOTE_PRESENCE = RULES.skill(
    "Ghost: Remote Presence",
    "Has a second level of Unconscious, and a Command Token rerolls a failed repair.",
    grants=(COURAGE,),
)
AUTOTOOL = RULES.skill(
    "Ghost: Autotool", "May be the host of a Ghost: Mnemonica.", grants=(REMOTE_PRESENCE,)
)
MNEMONICA = RULES.skill(
    "Ghost: Mnemonica",
    "When it falls, its WIP, this skill and any command may pass to an ally with a Cube.",
    grants=(COURAGE,),
)


@REMOTE_PRESENCE.on(FITTED)
@MNEMONICA.on(FITTED)
def _have_no_cube(profile: Profile, _: None, fitted: Profile) -> Profile:
    return fitted.changed(cube=False)


@REMOTE_PRESENCE.on(TOUGHNESS)
def _two_levels(profile: Profile, trooper: Trooper, toughness: Toughness) -> Toughness:
    """One that fights on with no STR left has given up the second level."""
    fights_on = trooper.unconscious and not trooper.null
    return toughness._replace(lying=2) if profile.is_machine and not fights_on else toughness


@REMOTE_PRESENCE.on(REROLLS)
def _reroll_repairs(profile: Profile, skill: Skill, rerolls: bool) -> bool:
    return rerolls or skill is REPAIR


MNEMONICA.on(BEQUEATHS)(lambda profile, _, bequeaths: True)


@MNEMONICA.on(TOLL)
def _move_on(profile: Profile, toll: Toll) -> Step[None]:
    """Its player is asked even if there is no host, since a marker's Cube is a secret.

    One that stays in an Unconscious body is asked again in each later turn, and when that dies.
    """
    match, ghost = toll.match, toll.trooper
    dead, seat = ghost.presence == "dead", owner_of(ghost.id)
    declined = f"{MNEMONICA.name} in turn {match.table.turns_played}"
    if ghost.survives or (not dead and declined in ghost.uses):
        return
    stay = plain_option("Do not transfer", "defend", None)
    options: list[Option[Trooper | None]] = [*map(_hosting, _hosts(match.table, seat)), stay]
    host = yield from match.choose(seat, f"{ghost.name} may transfer its mind", options)
    if host:
        _transfer(match, ghost, host)
    elif dead:
        disclose(match, ghost)
    else:
        use_up(match, ghost.id, declined)
        return
    match.emit(Refitted(ghost.id, without(profile, MNEMONICA.name), ghost.wounds_lost))
    if not dead:
        kill(match, match.table[ghost.id])


def _hosts(table: Table, seat: int) -> list[Trooper]:
    standing = (each for each in table.force(seat) if each.on_table and each.survives)
    return [each for each in standing if each.profile.cube or AUTOTOOL.name in each.profile.rules]


def _hosting(host: Trooper) -> Option[Trooper]:
    label, hint = f"Transfer to {host.true_name}", "The old body, if it lives, dies."
    return Option("Transfer", label, "support", lambda _: host, piece=host.id, hint=hint)


def _transfer(match: Match[Table], ghost: Trooper, host: Trooper) -> None:
    """The enemy learns who the host is, but not whether it now leads."""
    profile = with_rules(host.profile, [MNEMONICA.name]).changed(wip=ghost.profile.wip)
    match.emit(Noted(f"{ghost.name} transfers its mind to {host.name}.", host.seat))
    match.emit(Refitted(host.id, profile, host.wounds_lost))
    if match.table.armies[host.seat].lieutenant == ghost.id:
        match.emit(LieutenantNamed(host.seat, host.id))
