"""The changes of phase."""

from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.battle import Decided, PhaseBegan, QueueSet, TurnBegan
from enfilade.games.star_breach.rulebook import Announce, Battle
from enfilade.games.star_breach.table import Phase

LAST_TURN = 6
TO_GO_ON = {4: 3, 5: 5}
"""Where a battle may end early: what a die must show after each of these turns."""

TURN_STARTED: Announce[Battle] = Announce()
"""The dice are in the bags, and none has been drawn."""

TURN_ENDED: Announce[Battle] = Announce()
"""The special actions are over. Effects that last until the turn's end still hold."""


def begin_turn(match: Battle) -> Step[None]:
    turn = match.table.turn + 1
    waiting = (each.id for each in match.table.standing if each.ambush and each.ambush >= turn)
    match.emit(TurnBegan(turn, tuple(waiting)))
    yield from TURN_STARTED(match.table, match)
    match.emit(PhaseBegan(Phase.ORDERS))


def roll_for_turn(match: Battle) -> Step[None]:
    """Begins the next turn, unless a die ends the battle."""
    if needed := TO_GO_ON.get(match.table.turn):
        dice = match.roll(1, 6)
        outcome = "It goes on" if dice.total >= needed else "It ends"
        match.emit(Rolled("Another turn?", None, dice, goal=f"{needed} or more", outcome=outcome))
        if dice.total < needed:
            match.emit(Decided(f"The battle ends after turn {match.table.turn}."))
            return
    yield from begin_turn(match)


def begin_special_phase(match: Battle) -> None:
    """Whoever drew a first die last goes first, and a seat that drew none goes before all."""
    drew = match.table.first_draws
    queue = *(seat for seat in match.seats if seat not in drew), *reversed(drew)
    match.emit(PhaseBegan(Phase.SPECIAL), QueueSet(queue))


def end_turn(match: Battle) -> Step[None]:
    match.emit(PhaseBegan(Phase.END))
    yield from TURN_ENDED(match.table, match)
