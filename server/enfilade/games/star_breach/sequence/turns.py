"""The changes of phase."""

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.battle import PhaseBegan, QueueSet, TurnBegan
from enfilade.games.star_breach.rulebook import Battle, every_warband
from enfilade.games.star_breach.table import Phase, Warband

TURN_STARTED: Trigger[Warband, Battle] = Trigger()
"""The dice are in the bags, and none has been drawn."""

TURN_ENDED: Trigger[Warband, Battle] = Trigger()
"""The special actions are over. Effects that last until the turn's end still hold."""


def begin_turn(match: Battle) -> Step[None]:
    turn = match.table.turn + 1
    waiting = (each.id for each in match.table.standing if each.ambush and each.ambush >= turn)
    match.emit(TurnBegan(turn, tuple(waiting)))
    yield from TURN_STARTED(every_warband(match.table), match)
    match.emit(PhaseBegan(Phase.ORDERS))


def begin_special_phase(match: Battle) -> None:
    """Whoever drew a first die last goes first, and a seat that drew none goes before all."""
    drew = match.table.first_draws
    queue = *(seat for seat in match.seats if seat not in drew), *reversed(drew)
    match.emit(PhaseBegan(Phase.SPECIAL), QueueSet(queue))


def end_turn(match: Battle) -> Step[None]:
    match.emit(PhaseBegan(Phase.END))
    yield from TURN_ENDED(every_warband(match.table), match)
