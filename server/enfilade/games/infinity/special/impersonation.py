"""Impersonation: deploying anywhere, as a marker that the enemy takes for one of its own."""

from collections.abc import Callable, Iterator

from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Rule
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Alternative
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.contests import TARGET_MODS, Rolling
from enfilade.games.infinity.sequence.deployment import (
    AMENDS_BATCH,
    PLACING,
    STANCES,
    ZONES,
    Batch,
    Placing,
    Stance,
)
from enfilade.games.infinity.sequence.dispersion import disperse
from enfilade.games.infinity.sequence.entry import edge_of, home_zone, lands_at
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.skills.discover import DISCOVER, UNDERNEATH
from enfilade.games.infinity.special.ammunition import FIRE_SENSITIVE
from enfilade.games.infinity.special.camouflage import AMBUSHER, GUISES, SPOILS_TO
from enfilade.games.infinity.special.stealth import STEALTH
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import PASSES_FOR_ALLY, Listed, Trooper
from enfilade.geometry import Polygon, base_inside, base_touches, touching
from enfilade_protocol.base import Modifier


def _disguise(name: str, discovery: str) -> Rule:
    summary = f"Its enemies take it for an ally, and cannot attack it. {discovery}"
    rule = RULES.define(name, summary, grants=(STEALTH, FIRE_SENSITIVE))
    rule.on(PASSES_FOR_ALLY)(lambda guise, _, passes: True)
    SPOILS_TO[name] = None
    return rule


IMPERSONATION_1 = _disguise("Impersonation-1", "A Discover at -6 makes it Impersonation-2.")
IMPERSONATION_2 = _disguise("Impersonation-2", "A Discover reveals it.")


@IMPERSONATION_1.on(TARGET_MODS)
def _look_the_part(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    if rolling.attempt.declaration.skill is DISCOVER:
        yield Modifier(label=IMPERSONATION_1.name, value=-6)


@IMPERSONATION_1.on(UNDERNEATH)
def _arouse_suspicion(guise: Listed, _: None, underneath: str) -> str:
    return IMPERSONATION_2.name


def _level(name: str, remark: str, guise: Callable[[Table], Rule]) -> Rule:
    rule = RULES.skill(
        name,
        "Deploys anywhere in disguise, by a WIP Roll in the enemy's Deployment Zone. " + remark,
        grants=AMBUSHER,
    )
    SPOILS_TO[name] = None

    @rule.on(STANCES)
    def _deploy_in_disguise(bearer: Trooper, table: Table) -> Iterator[Alternative[Stance]]:
        yield Alternative(Stance("marker", guise(table).name), "Impersonator", guise(table).summary)

    @rule.on(GUISES)
    def _blend_in_again(bearer: Trooper, table: Table) -> Iterator[str]:
        yield guise(table).name

    rule.on(ZONES)(_anywhere)
    rule.on(AMENDS_BATCH)(_keep_apart)
    rule.on(PLACING)(_slip_in)
    return rule


def _anywhere(bearer: Trooper, table: Table, zones: tuple[Polygon, ...]) -> tuple[Polygon, ...]:
    return zones + table.scenario.strips(edge_of(table, bearer.seat), 0, table.scenario.depth)


def _keep_apart(bearer: Trooper, table: Table, batch: Batch) -> Batch:
    """In its own Deployment Zone it deploys as anyone may."""
    for placed in batch:
        if placed.id == bearer.id and not base_inside(placed.body, home_zone(table, bearer.seat)):
            others = (each for each in (*table.standing, *batch) if each is not placed)
            if any(touching(placed.body, each.body) for each in others):
                raise Refusal(f"{bearer.true_name} cannot deploy in base contact with anyone.")
    return batch


def _slip_in(bearer: Trooper, placing: Placing) -> None:
    """The roll is secret, since a marker's WIP is."""
    match, table = placing.match, placing.table
    if not base_touches(bearer.body, home_zone(table, opponent(bearer.seat))):
        return
    wip = Modifier(label="WIP", value=bearer.profile.wip)
    if normal_roll(match, bearer, "Impersonation Roll", wip, secret=True):
        return
    match.emit(Noted(f"{bearer.profile.name} fails its Impersonation Roll.", bearer.seat, "bad"))
    x, y, _ = disperse(match, bearer.seat, bearer.at)
    at = lands_at(table, bearer, x, y)
    placing.piece = bearer.changed(presence="model", guise="", at=at or bearer.at)
    placing.falls_back = at is None


BASIC_IMPERSONATION = _level(
    "Basic Impersonation",
    "Against another species it is only Impersonation-2.",
    lambda table: IMPERSONATION_1 if len({a.alien for a in table.armies}) == 1 else IMPERSONATION_2,
)
IMPERSONATION_PLUS = _level(
    "Impersonation Plus", "It can pass for any species.", lambda table: IMPERSONATION_1
)
