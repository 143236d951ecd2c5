"""Combat Jump, the Levels of Airborne Deployment that land anywhere with a PH Roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.odds import success_chance
from enfilade.games.infinity.rolls import successes
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.contests import Contest, with_rule_mods
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.dispersion import disperse
from enfilade.games.infinity.sequence.entry import (
    ask_place,
    edge_of,
    fall_back,
    footprints,
    home_zone,
    lands_at,
    obstacles_to_deploy,
)
from enfilade.games.infinity.sequence.forecast import forecast_of
from enfilade.games.infinity.sequence.order import declare
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, Approach
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import throw_all
from enfilade.games.infinity.special.airborne import WAYS_IN, WayIn
from enfilade.games.infinity.special.drop_zones import RADIUS, drop_zone, find_drop_zone
from enfilade.games.infinity.special.parachutist import AIRBORNE_INFILTRATION
from enfilade.games.infinity.table import Sketch, Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import MM, Point, point_at_bearing
from enfilade.tabletop import check_deployment
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Narration
from enfilade_protocol.prompts import Odds, Preview

INFERIOR_COMBAT_JUMP = RULES.skill(
    "Inferior Combat Jump",
    "Lands on any open ground by a PH-3 Roll, or disperses 16″.",
    grants=(AIRBORNE_INFILTRATION,),
)
COMBAT_JUMP = RULES.skill(
    "Combat Jump", "Its roll to land takes no -3 MOD.", grants=(INFERIOR_COMBAT_JUMP,)
)
SUPERIOR_COMBAT_JUMP = RULES.skill(
    "Superior Combat Jump",
    "If it disperses to where it cannot land, it lands on any open ground in its own zone.",
    grants=(COMBAT_JUMP,),
)
INTERCEPTING = RULES.define("Intercepting", "Has spent its ARO against a Combat Jump.")
JUMP = Skill(
    COMBAT_JUMP.name,
    "entire order",
    "Land on ground as wide and clear as a Circular Template. A failed PH Roll disperses 16″.",
    movement=True,
    discreet=True,
)

JUMP_MODS: Gather[Trooper, Trooper, Modifier] = Gather()
"""MODs that a trooper on the table puts on the PH Roll of the given ally. Equal ones count once."""

DROP_MODS: Gather[Table, Trooper, Modifier] = Gather()
"""MODs that the scenario's rules put on the PH Roll of a trooper in its Drop Zone."""

INTERCEPTS: Gather[Trooper, Scene, Declaration] = Gather()
"""A trooper's AROs against the jump itself. Each targets a jumper, and opposes its PH Roll."""


@dataclass(frozen=True, slots=True)
class Dispersed(TableEvent[Table]):
    piece: PieceId
    at: Point

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, at=self.at)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "comes down off course", "warning")


@dataclass(frozen=True)
class FromAbove(WayIn):
    def suggest(self, table: Table, trooper: Trooper, beside: Sequence[Trooper]) -> Point | None:
        if beside:
            apart = beside[0].body.radius + trooper.body.radius + 3 * MM
            return point_at_bearing(beside[0].at, 120 * len(beside), apart)
        places = (find_drop_zone(table, trooper, zone) for zone in self.zones)
        return next(filter(None, places), None)

    def settle(self, table: Table, trooper: Trooper) -> Point:
        around = obstacles_to_deploy(table, trooper, aloof=True)
        check_deployment(table.terrain, self.zones, [(trooper.true_name, trooper.body)], around)
        return trooper.at

    def check(self, table: Table, troopers: Sequence[Trooper]) -> None:
        if drop_zone(table, [each.body for each in troopers]) is None:
            raise Refusal(
                "A Drop Zone does not fit there: it needs one Circular Template of level ground, "
                "clear of scenery and of poor visibility."
            )

    def preview(self, table: Table, troopers: Sequence[Trooper]) -> Preview:
        centre = drop_zone(table, [each.body for each in troopers]) or troopers[0].at
        zone = Sketch.circle(centre, RADIUS, troopers[0].seat, "Drop Zone").mark()
        marks = (*footprints(troopers).marks, zone)
        if not table.scenario.measuring:
            return Preview(marks=marks)
        pieces = tuple(each.id for each in troopers)
        scene = Scene(table.with_pieces(*troopers), Order(troopers[0].seat, pieces))
        rolls = [Contest(_landing(scene, each), (), face_to_face=False) for each in troopers]
        forecasts = tuple(forecast_of(scene.table, each) for each in rolls)
        odds = tuple(
            Odds(
                label=f"{scene.table[roll.roller].name} lands on target",
                chance=success_chance(roll.value, roll.dice, (), roll.knack),
                wanted=True,
            )
            for roll in (each.attempt for each in rolls)
        )
        return Preview(marks=marks, forecasts=forecasts, odds=odds)

    def descend(self, match: Match[Table], order: Order) -> Step[None]:
        interceptions = yield from _interceptions(match, order)
        declare(match, order, interceptions)
        match.emit(*(Granted(each.piece, INTERCEPTING.name) for each in interceptions))
        for piece in order.actors:
            against = [each for each in interceptions if piece in each.targets]
            scene = Scene(match.table, order)
            if not (yield from _on_target(match, scene, match.table[piece], against)):
                match.emit(Dispersed(piece, (yield from _drift(match, match.table[piece]))))


@INFERIOR_COMBAT_JUMP.on(WAYS_IN)
def _anywhere(bearer: Trooper, table: Table) -> Iterator[WayIn]:
    scenario = table.scenario
    yield FromAbove(JUMP, scenario.strips(edge_of(table, bearer.seat), 0, scenario.depth))


@INTERCEPTING.on(GAINS_ARO)
def _already_reacted(bearer: Trooper, approach: Approach, gains: bool) -> bool:
    return False


def _interceptions(match: Match[Table], order: Order) -> Step[list[Declaration]]:
    """Like any ARO window, it opens whether or not a marker or a hidden trooper could react."""
    seat = opponent(order.seat)

    def questions(table: Table) -> Iterator[Question[Declaration | None]]:
        for trooper in (each for each in table.force(seat) if each.able):
            options: list[Option[Declaration | None]] = [
                plain_option(aro.describe(table), "attack", aro, piece=trooper.id)
                for aro in INTERCEPTS([trooper], Scene(table, order))
            ]
            if options:
                options.append(plain_option("No ARO", "pass", None, piece=trooper.id))
                yield Question(trooper.true_name, options, trooper.id)

    known = match.table.known_to(order.seat)
    suspects = any(questions(known)) or any(each.concealed for each in known.force(seat))
    if not match.window_opens(seat, visibly_able=suspects):
        return []
    title = "ARO against the Combat Jump, before it lands"
    asked = list(questions(outlook(match.table, seat)))
    return list(filter(None, (yield from match.ask(Ask(seat, title, asked, reaction=True)))))


def _landing(scene: Scene, jumper: Trooper) -> Attempt:
    table = scene.table
    allies = (each for each in table.force(jumper.seat) if each.on_table)
    modifiers = [*dict.fromkeys(JUMP_MODS(allies, jumper)), *DROP_MODS([table], jumper)]
    if COMBAT_JUMP.name not in jumper.rules:
        modifiers.insert(0, Modifier(label=INFERIOR_COMBAT_JUMP.name, value=-3))
    ph, jump = Modifier(label="PH", value=jumper.profile.ph), Declaration(JUMP, jumper.id)
    return with_rule_mods(scene, Attempt(declaration=jump, attribute=ph, modifiers=(*modifiers,)))


def _on_target(
    match: Match[Table], scene: Scene, jumper: Trooper, against: Sequence[Declaration]
) -> Step[bool]:
    """An enemy has to win the Face to Face Roll: a tie leaves a successful jump as it is."""
    own = _landing(scene, jumper)
    theirs = [with_rule_mods(scene, one) for each in against for one in scene.attempts(each)]
    contests = [Contest(own, tuple(range(1, len(theirs) + 1)), face_to_face=bool(theirs))]
    contests += [Contest(attempt, (0,), face_to_face=True) for attempt in theirs]
    landing, *hindrances = yield from throw_all(match, contests)
    return bool(successes(landing.throw.verdicts())) and not any(h.succeeded for h in hindrances)


def _drift(match: Match[Table], jumper: Trooper) -> Step[Point]:
    x, y, _ = disperse(match, jumper.seat, jumper.at)
    table = match.table
    if at := lands_at(table, jumper, x, y):
        return at
    home = FromAbove(JUMP, (home_zone(table, jumper.seat),))
    suggested = SUPERIOR_COMBAT_JUMP.name in jumper.rules and home.suggest(table, jumper, ())
    if not suggested:
        return (yield from fall_back(match, jumper))

    def settle(placed: Trooper) -> Point:
        home.check(table, [placed])
        return home.settle(table, placed)

    title = f"Land {jumper.true_name} in your Deployment Zone"
    return (yield from ask_place(match, title, jumper.changed(at=suggested), home.zones, settle))
