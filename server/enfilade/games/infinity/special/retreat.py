"""The standard end-game condition, Retreat!: a broken army may only get away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.events.turn import TokenSpent
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lieutenant import commander
from enfilade.games.infinity.sequence.movement import may_stand, mover
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.sequence.phases import BETWEEN_ORDERS, TURN_BEGINS, Deed, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, inflict, use_up
from enfilade.games.infinity.sequence.survivors import is_broken, survivors
from enfilade.games.infinity.skills.idle import IDLE
from enfilade.games.infinity.skills.move import Move, next_mov
from enfilade.games.infinity.special.camouflage import spoils_camouflage
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import MM
from enfilade.tabletop import Journey
from enfilade_protocol.narration import Narration, Remark

STILL_ALLOWED = ("Cautious Movement", "Change Facing", "Dodge", "Reset")
RALLIED = "Rallied"
"""A use that marks the trooper on whom a Command Token was spent."""

END_GAME = RULES.define(
    "End-Game: Retreat!",
    "An army that begins its turn with a quarter of its points or less is in Retreat!",
)
RETREAT = RULES.define(
    "Retreat!", "May only move, Dodge, Change Facing and Reset, or leave by its own table edge."
)
LEAVING = RULES.define("Leaving", "Has reached its table edge, and moves no further.")
UNSHAKEN = ("Courage", "Religious Troop", "Veteran L1")
spoils_camouflage(RETREAT)

HOLDS_TOGETHER: Gather[Trooper, None, str] = Gather()
"""The rules of an army's commander that keep it from Retreat!"""

EVACUATE = Skill(
    "Evacuate",
    "short movement",
    "Move to your own table edge and leave. If it is not brought down, it counts as a survivor.",
    movement=True,
    discreet=True,
)


@dataclass(frozen=True, slots=True)
class RetreatChecked(TableEvent[Table]):
    """An army enters Retreat!, or leaves it."""

    seat: int
    retreating: bool

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, retreating=self.retreating)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} is {'' if self.retreating else 'no longer '}in Retreat!"
        return Remark(text=text, seat=self.seat, tone="bad" if self.retreating else "good")


@dataclass(frozen=True, slots=True)
class Evacuated(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="evacuated", guise="", states=())

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "leaves the battlefield", "good")


@END_GAME.on(TURN_BEGINS)
def _check(table: Table, turn: Turn) -> None:
    broken = is_broken(table, turn.seat) and not HOLDS_TOGETHER(commander(table, turn.seat), None)
    if broken != table.armies[turn.seat].retreating:
        turn.match.emit(RetreatChecked(turn.seat, broken))
    for trooper in table.force(turn.seat):
        unshaken = RALLIED in trooper.uses or any(rule in trooper.rules for rule in UNSHAKEN)
        if broken and (trooper.able or trooper.presence == "undeployed") and not unshaken:
            inflict(turn.match, trooper.id, RETREAT.name)
        elif not broken:
            cancel(turn.match, trooper.id, RETREAT.name)


@RETREAT.on(BARS_SKILL)
def _only_flee(bearer: Trooper, offering: Offering) -> Iterator[str]:
    skill = offering.skill
    if skill.duration != "short movement" and skill.name not in STILL_ALLOWED:
        yield "A trooper in Retreat! cannot do this."


@END_GAME.on(BETWEEN_ORDERS)
def _offer_rally(table: Table, seat: int) -> Iterator[Option[Deed]]:
    shaken = [each.id for each in survivors(table, seat) if RETREAT.name in each.rules]
    if shaken and table.armies[seat].may_command:
        who = Pieces("trooper", "Trooper", shaken)
        yield Option(
            "Ignore Retreat!",
            "Command Token: Ignore Retreat!",
            "support",
            lambda values: partial(_rally, piece=values[who][0]),
            [who],
            hint="One trooper ignores Retreat! for the rest of the game.",
        )


def _rally(match: Match[Table], piece: PieceId) -> None:
    match.emit(TokenSpent(match.table[piece].seat, "have a trooper ignore Retreat!"))
    use_up(match, piece, RALLIED)
    cancel(match, piece, RETREAT.name)


@dataclass(frozen=True)
class Evacuation(Move):
    def begin(self, match: Match[Table]) -> None:
        super().begin(match)
        match.emit(Granted(self.piece, LEAVING.name))

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        trooper = match.table[self.piece]
        if trooper.able and trooper.seat == scene.order.seat:
            match.emit(Evacuated(self.piece))


@LEAVING.on(BARS_SKILL)
def _no_way_back(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill.movement and offering.skill is not IDLE:
        yield "It is leaving the table."


@EVACUATE.offer
def _offer_evacuation(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    table, army = scene.table, scene.table.armies[trooper.seat]
    if not army.retreating or not may_stand(table, trooper):
        return
    limit, radius = next_mov(scene, trooper), trooper.body.radius
    edge_y = table.terrain.depth - radius if army.edge else radius
    if abs(trooper.at[1] - edge_y) > limit:
        return
    route = mover(table, trooper.changed(prone=False), limit).find([(trooper.at[0], edge_y, 0)])
    if abs(route.path[-1][1] - edge_y) <= MM:
        journey = Journey(route.path, route.length)
        leaving = Evacuation(EVACUATE, trooper.id, journey, trooper.facing, was_prone=trooper.prone)
        yield plain_option(EVACUATE.name, "move", leaving)
