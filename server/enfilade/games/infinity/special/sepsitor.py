"""The Sepsitor, and the Sepsitorized state: a trooper with a Cube changes sides."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Bearer
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.events.turn import LieutenantDisclosed
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import STRUCK, Aftermath
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save, save_on
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import LOST, Trooper
from enfilade_protocol.narration import Narration

SEPSITOR = RULES.define("Sepsitor", "A target with a Cube that fails a BTS Roll changes sides.")
SEPSITORIZED = RULES.define(
    "Sepsitorized", "Fights for the enemy. It gives no Order, and is a survivor for neither side."
)


@dataclass(frozen=True, slots=True)
class ChangedSides(TableEvent[Table]):
    piece: PieceId
    seat: int
    group: int

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, seat=self.seat, group=self.group)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(
            table[self.piece], viewer, f"now fights for {viewer.player(self.seat)}", "bad"
        )


@SEPSITOR.on(SAVES)
def _assail_the_cube(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    save = save_on("BTS", hit).changed(wounds=0, states=(SEPSITORIZED.name,))
    return (save,) if hit.target.profile.cube else ()


@SEPSITOR.on(STRUCK)
def _take_over(mode: Bearer, aftermath: Aftermath) -> None:
    """Its old side counts it as Dead, so its Private Information becomes Open."""
    match, hit = aftermath.match, aftermath.blow.hit
    victim = match.table[hit.target.id]
    if not (hit.attacker and aftermath.blow.failed and victim.on_table):
        return
    army, master = match.table.armies[victim.seat], match.table[hit.attacker]
    if army.lieutenant == victim.id and not army.lieutenant_known:
        match.emit(LieutenantDisclosed(victim.id))
    match.emit(ChangedSides(victim.id, master.seat, master.group))


@SEPSITORIZED.on(LOST)
def _count_for_nobody(bearer: Trooper, _: None) -> Iterator[str]:
    yield SEPSITORIZED.name
