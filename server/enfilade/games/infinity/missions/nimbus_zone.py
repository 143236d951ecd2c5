"""The mission Nimbus Zone."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.match import Match
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.events.states import ZoneLifted, ZonePlaced
from enfilade.games.infinity.missions.objectives import (
    TASKS,
    WORK,
    Achieved,
    Task,
    achievers,
    award,
    award_to_leader,
    feats_by_seat,
    has_trade,
    item_of,
    objectives,
    race_to,
    within_reach,
)
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Objective
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.special.visibility import LOW_VISIBILITY, REFLECTIVE, SATURATION
from enfilade.games.infinity.survey import GOALS
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import ENDLESS_HEIGHT, Zone
from enfilade.geometry import Area, inches, rectangle, touching
from enfilade_protocol.sight import Goal

DISCONNECTED = "disconnected"
DOWNLOADED = "downloaded"

NIMBUS_ZONE = RULES.define(
    "Nimbus Zone",
    "2 Objective Points for each Console's Data Pack, from round 2. At the end, 2 for having "
    "disconnected more Antennae, and 1 for controlling more Consoles. All need Specialists.",
)


def _haze(table: Table) -> Zone:
    middle, reach = table.scenario.depth // 2, inches(8)
    band = rectangle(0, middle - reach, table.scenario.width, middle + reach)
    rules = LOW_VISIBILITY.name, SATURATION.name, REFLECTIVE.name
    return Zone("The Nimbus Zone", Area(band, 0, ENDLESS_HEIGHT, "plain"), rules)


def _live(table: Table, antenna: Objective) -> bool:
    item = item_of(table.scenery, antenna)
    return not (item and item.destroyed) and not achievers(table, Feat(DISCONNECTED, antenna.name))


@NIMBUS_ZONE.on(TABLE_SET)
def _spread_the_haze(table: Table, match: Match[Table]) -> None:
    match.emit(ZonePlaced(_haze(table)))


@NIMBUS_ZONE.on(ORDER_CONCLUDES)
def _clear_the_haze(table: Table, conclusion: Conclusion) -> None:
    if not any(_live(table, each) for each in objectives(table, "Antenna")):
        conclusion.match.emit(*(ZoneLifted(zone) for zone in table.zones if zone == _haze(table)))


@NIMBUS_ZONE.on(TASKS)
def _specialists_work(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    if not (scene.is_active(trooper) and has_trade(trooper)):
        return
    for antenna in (each for each in within_reach(scene, trooper, "Antenna") if _live(table, each)):
        mod = 0 if has_trade(trooper, ["Engineer"]) else -3
        reward = partial(_disconnect, antenna=antenna)
        yield Task(WORK, trooper.id, f"Disconnect {antenna.name}", mod, reward)
    for console in within_reach(scene, trooper, "Console") if table.round > 1 else ():
        if trooper.seat not in achievers(table, feat := Feat(DOWNLOADED, console.name)):
            mod = 0 if has_trade(trooper, ["Hacker"]) else -3
            label = f"Download from {console.name}"
            yield Task(WORK, trooper.id, label, mod, partial(_download, feat=feat))


def _disconnect(match: Match[Table], specialist: Trooper, antenna: Objective) -> None:
    if _live(match.table, antenna):
        match.emit(Achieved(specialist.seat, Feat(DISCONNECTED, antenna.name)))


def _download(match: Match[Table], specialist: Trooper, feat: Feat) -> None:
    if specialist.seat not in achievers(match.table, feat):
        match.emit(Achieved(specialist.seat, feat))
        award(match, specialist.seat, f"The Data Pack of {feat.objective}", 2)


@NIMBUS_ZONE.on(GOALS)
def _goals(table: Table, trooper: Trooper) -> Iterator[Goal]:
    if has_trade(trooper):
        live = (each for each in objectives(table, "Antenna") if _live(table, each))
        yield from (race_to(antenna, trooper, "Disconnect", 1) for antenna in live)
        for console in objectives(table, "Console") if table.round > 1 else ():
            if trooper.seat not in achievers(table, Feat(DOWNLOADED, console.name)):
                yield race_to(console, trooper, "Download from", 2)


@NIMBUS_ZONE.on(GAME_ENDS)
def _score(table: Table, match: Match[Table]) -> None:
    award_to_leader(match, feats_by_seat(table, DISCONNECTED), "Disconnected more Antennae", 2)
    consoles = objectives(table, "Console")
    held = [sum(_controls(table, seat, each) for each in consoles) for seat in match.seats]
    award_to_leader(match, held, "Controlled more Consoles", 1)


def _controls(table: Table, seat: int, console: Objective) -> bool:
    ours, theirs = (
        [t for t in survivors(table, side) if t.on_table and touching(t.body, console.body)]
        for side in (seat, opponent(seat))
    )
    return not theirs and any(has_trade(each) and not each.concealed for each in ours)
