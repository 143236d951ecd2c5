"""Mech Graveyard: find a wreck that works, hack it, and walk it off the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted
from enfilade.games.star_breach.events.battle import Awarded, Decided, TokenSet
from enfilade.games.star_breach.events.field import TokenRemoved
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.profiles import Profile, Stats, Weapon
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import errands_to_any_edge, races
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.scenarios.tokens import (
    centre_of,
    crouched_at,
    in_contact,
    place_token,
    touches_any_edge,
)
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Act, Execution, Proposal
from enfilade.games.star_breach.sequence.movement import MOVED
from enfilade.games.star_breach.sequence.orders import OTHER_WAYS
from enfilade.games.star_breach.sequence.rolls import chance
from enfilade.games.star_breach.sequence.spawning import spawn
from enfilade.games.star_breach.sequence.wounds import ON_DEATH, Hit
from enfilade.games.star_breach.table import Order, Soldier, Table, Token, Warband
from enfilade.geometry import INCH, MM, gap_to_table_edge
from enfilade.tabletop import in_inches
from enfilade_protocol.sight import Goal

WRECK, SCRAP, REPAIRABLE = "Wreck", "Scrap", "Repairable mech"
HACK = "Hack the mech"
RETRIEVED, KILL_BY_MECH, MECH_DESTROYED = 50, 15, 25

GRAVEYARD = RULES.define(
    "Graveyard",
    "Go Down against a wreck to check it: on 5 or more, anyone may hack it there with a Mend.",
)
SALVAGE = RULES.define("Salvage", f"Touch any edge to end the battle, for {RETRIEVED}.")

JUNKYARD_MECH = Profile(
    name="Junkyard Mech",
    kind="Junkyard Mech",
    role="specialist",
    mech=True,
    stats=Stats(move=6, initiative=4, armour=5),
    health=8,
    cost=0,
    bounty=0,
    figure="mech",
    radius=25 * MM,
    height=55 * MM,
    weapons=(
        Weapon("Rivet Gun", range=24, rolls=2, damage=3),
        Weapon("Drilling Blade", damage=4, combat=2),
    ),
    traits=("Mech", SALVAGE.name),
)


def _place_wrecks(match: Battle) -> Step[None]:
    """The margin is 12" on the four-foot table, and shrinks with the table for three players."""
    terrain = match.table.terrain
    margin = min(terrain.width, terrain.depth, 48 * INCH) // 4
    rule = f"A wreck lies at least {in_inches(margin)} from every edge."
    for number, seat in enumerate([*match.seats] * 2):
        wreck = Token(f"wreck:{number}", WRECK, centre_of(terrain), JUNKYARD_MECH.radius)
        yield from place_token(
            match, seat, wreck, rule, lambda token: gap_to_table_edge(terrain, token.body) >= margin
        )


@GRAVEYARD.on(AFTER_ORDER)
def _check(bearer: Soldier, execution: Execution) -> Step[None]:
    match = execution.match
    for wreck in crouched_at(bearer, execution, WRECK)[:1]:
        works = yield from chance(match, bearer, "checking a wreck", 5)
        found = Did(bearer.id, f"finds {'a repairable mech' if works else 'only scrap'}.")
        match.emit(TokenSet(replace(wreck, label=REPAIRABLE if works else SCRAP)), found)
        labels = [token.label for token in match.table.tokens]
        if labels.count(SCRAP) == 2 * len(match.seats) - 1:
            for last in (token for token in match.table.tokens if token.label == WRECK):
                told = Noted("All the others are scrap, so the last wreck is repairable.")
                match.emit(TokenSet(replace(last, label=REPAIRABLE)), told)


@GRAVEYARD.on(OTHER_WAYS)
def _offer_to_hack(bearer: Soldier, proposal: Proposal) -> Iterator[Option[Act]]:
    if proposal.order is Order.MEND:
        for wreck in in_contact(proposal.table, bearer, REPAIRABLE)[:1]:
            act = Act(bearer.id, Order.MEND, partial(_hack, bearer, wreck))
            hint = "A Mend that starts the mech, for your warband."
            yield plain_option(HACK, "support", act, piece=bearer.id, hint=hint)


def _hack(soldier: Soldier, wreck: Token, match: Battle) -> None:
    match.emit(TokenRemoved(wreck.id), Did(soldier.id, "hacks a Junkyard Mech.", "good"))
    spawn(match, soldier.seat, JUNKYARD_MECH, wreck.at)


@SALVAGE.on(MOVED)
def _retrieve(bearer: Soldier, match: Battle) -> None:
    if touches_any_edge(match.table, bearer) and not match.table.decided:
        award = Awarded(bearer.seat, "Junkyard Mech retrieved", RETRIEVED)
        match.emit(award, Decided(f"{bearer.name} walks off the table."))


@GRAVEYARD.on(ON_DEATH)
def _reward_kill(bearer: Warband, hit: Hit) -> None:
    match, killer, seat = hit.match, hit.attacker, bearer.seat
    if killer and killer.seat == seat and match.table.opposed(seat, hit.target.seat):
        if SALVAGE.name in killer.rules:
            match.emit(Awarded(seat, "Kill by a Junkyard Mech", KILL_BY_MECH))
        if SALVAGE.name in hit.target.rules:
            match.emit(Awarded(seat, "Junkyard Mech destroyed", MECH_DESTROYED))


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    """One wreck in three works."""
    yield from races(table, soldier, WRECK, RETRIEVED // 3, Order.DOWN)
    yield from races(table, soldier, REPAIRABLE, RETRIEVED, HACK)
    if SALVAGE.name in soldier.rules:
        yield from errands_to_any_edge(table, soldier, RETRIEVED)


MECH_GRAVEYARD = Scenario(
    "mech-graveyard",
    "Mech Graveyard",
    "Six turns, or until a hacked mech reaches any edge, for 50. Each of its kills scores 15 more, "
    "and destroying an enemy’s 25.",
    players=(3, 4),
    rules=(GRAVEYARD,),
    before_rolling_off=_place_wrecks,
    goals=_goals,
)
