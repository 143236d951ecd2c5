"""The Possessed state: a TAG obeys the enemy until a Command Token or Exorcism frees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.hacking.attacks import AttackProgram
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.phases import TURN_BEGINS_FOR, Turn
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.special.command_tokens import buys
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import LOST, Trooper
from enfilade_protocol.narration import Narration

POSSESSED = RULES.define(
    "Possessed",
    "Obeys the enemy, with MOV 4-4, CC 13 and WIP 11. It gives no Order, and is no survivor.",
)


@dataclass(frozen=True, slots=True)
class Seized(TableEvent[Table]):
    """A trooper changes sides for a time, and has these Attributes meanwhile."""

    piece: PieceId
    seat: int
    group: int
    mov: tuple[int, int]
    cc: int
    wip: int

    def apply(self, table: Table) -> Table:
        trooper = table[self.piece]
        profile = trooper.profile.changed(mov=self.mov, cc=self.cc, wip=self.wip)
        table = table.changed(possessed={**table.possessed, self.piece: trooper})
        return table.with_trooper(self.piece, seat=self.seat, group=self.group, profile=profile)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, f"now obeys {viewer.player(self.seat)}", "bad")


@dataclass(frozen=True, slots=True)
class Freed(TableEvent[Table]):
    """A trooper is back on its side, and has these Attributes again."""

    piece: PieceId
    mov: tuple[int, int]
    cc: int
    wip: int

    def apply(self, table: Table) -> Table:
        others = dict(table.possessed)
        was = others.pop(self.piece)
        profile = table[self.piece].profile.changed(mov=self.mov, cc=self.cc, wip=self.wip)
        table = table.changed(possessed=others)
        return table.with_trooper(self.piece, seat=was.seat, group=was.group, profile=profile)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        trooper = table[self.piece]
        return remark(trooper, viewer, f"obeys {viewer.player(trooper.seat)} again", "good")


def possess(match: Match[Table], blow: Blow) -> None:
    """To possess one's own TAG back is to free it."""
    hit, piece = blow.hit, blow.hit.target.id
    already_turned = match.table[piece].seat != hit.target.seat
    if hit.attacker is None or POSSESSED.name not in blow.states or already_turned:
        return
    if piece in match.table.possessed:
        free(match, piece)
    else:
        group = match.table[hit.attacker].group
        match.emit(Seized(piece, opponent(hit.target.seat), group, mov=(4, 4), cc=13, wip=11))


def free(match: Match[Table], piece: PieceId) -> None:
    """An Operator that has escaped from the TAG meanwhile keeps its own Attributes."""
    cancel(match, piece, POSSESSED.name)
    if was := match.table.possessed.get(piece):
        now = match.table[piece].profile
        own = was.profile if now.name == was.profile.name else now
        match.emit(Freed(piece, own.mov, own.cc, own.wip))


@POSSESSED.on(LOST)
def _count_for_nobody(bearer: Trooper, _: None) -> Iterator[str]:
    yield POSSESSED.name


@POSSESSED.on(TURN_BEGINS_FOR)
def _offer_a_token(bearer: Trooper, turn: Turn) -> Step[None]:
    """Before the Order count, so that the TAG gives its Order."""
    title = f"{bearer.name} is Possessed"
    if (yield from buys(turn.match, opponent(bearer.seat), title, "cancel the Possessed state")):
        free(turn.match, bearer.id)


EXORCISM = AttackProgram(
    "Exorcism",
    "Burst 2, Damage 18, DT, and -3 to whoever opposes it; never an ARO. Frees a Possessed TAG.",
    opposing_mod=-3,
    burst=2,
    preys_on=lambda target: POSSESSED.name in target.states,
    damage=18,
    ammunition=("DT",),
    effect=lambda match, blow: free(match, blow.hit.target.id),
    aro=False,
)
