"""How states begin and end."""

from enfilade.engine.hooks import Gather, Rule
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.states import StateGained, StateLost, UsesCounted, ZoneLifted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.concealment import leave_hiding, reveal
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

LAPSES: Gather[Trooper, Table, str] = Gather()
"""The states that a trooper can no longer be in, as things stand."""

DISPLACED_BY: Gather[Trooper, str, str] = Gather()
"""The states that a trooper leaves by entering the given one."""

_BRIEF: set[str] = set()


def brief_state(name: str, summary: str) -> Rule:
    """A state that ends by itself, with this Player Turn."""
    _BRIEF.add(name)
    return RULES.define(name, summary)


def inflict(match: Match[Table], piece: PieceId, state: str, *, turns: int | None = None) -> None:
    """`turns` replaces the state's own duration. It never shortens one that is in force."""
    trooper, turns = match.table[piece], turns or (1 if state in _BRIEF else None)
    until = match.table.turns_played + turns - 1 if turns else None
    if state in trooper.states:
        ends = dict(trooper.expiries).get(state)
        if ends is None or (until is not None and until <= ends):
            return
    if trooper.presence != "dead":
        match.emit(StateGained(piece, state, until))
        for displaced in DISPLACED_BY([trooper], state):
            cancel(match, piece, displaced)


def cancel(match: Match[Table], piece: PieceId, state: str) -> None:
    if state in match.table[piece].states:
        match.emit(StateLost(piece, state))


def use_up(match: Match[Table], piece: PieceId, name: str, count: int = 1) -> None:
    match.emit(UsesCounted(piece, name, match.table[piece].uses.count(name) + count))


def settle(match: Match[Table]) -> None:
    """Ends the states that have lapsed, and the marker states whose skills have been lost."""
    for trooper in [t for t in match.table.in_public_order if t.concealed or LAPSES.concerns(t)]:
        for state in LAPSES([trooper], match.table):
            cancel(match, trooper.id, state)
        if trooper.concealed and trooper.role == "trooper" and not trooper.keeps_guise:
            leave_hiding(match, trooper)
            reveal(match, match.table[trooper.id])


def expire(match: Match[Table]) -> None:
    """Ends the states and zones that last to the end of this Player Turn."""
    table = match.table
    for trooper in table.in_public_order:
        for state, until in trooper.expiries:
            if until <= table.turns_played:
                cancel(match, trooper.id, state)
    for zone in table.zones:
        if zone.until is not None and zone.until <= table.turns_played:
            match.emit(ZoneLifted(zone))
