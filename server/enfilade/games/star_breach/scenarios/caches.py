"""Illicit caches. The rulebook calls for them but gives no rules, so these are a house rule."""

from dataclasses import replace

from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.table import Order, Soldier, Table, Token
from enfilade.geometry import INCH, MM, Cylinder, horizontal_distance, standing_fault, touching
from enfilade_protocol.base import Modifier

CACHE = "Cache"
SPACING = 6 * INCH
_RADIUS, _HEIGHT = 125, 10 * MM

CACHES = RULES.define(
    "Illicit Caches", "House rule: end an Advance or a Run touching a cache to secure it for good."
)


@CACHES.on(AFTER_ORDER)
def _secure(bearer: Soldier, execution: Execution) -> None:
    match = execution.match
    if execution.act.order in (Order.ADVANCE, Order.RUN, Order.ASSAULT):
        for token in match.table.tokens:
            free = token.label == CACHE and token.seat is None
            if free and touching(bearer.body, Cylinder(token.at, token.radius, _HEIGHT)):
                secured = replace(token, seat=bearer.seat)
                match.emit(TokenSet(secured), Did(bearer.id, "secures a cache.", "good"))


def caches_held(table: Table, seat: int) -> int:
    return sum(token.label == CACHE and token.seat == seat for token in table.tokens)


def scatter_caches(match: Battle) -> None:
    dice, base = match.roll(2, 3), Modifier(label="Five or six players", value=5)
    count = dice.total + base.value
    match.emit(Rolled("Caches", None, dice, terms=(base,), goal="2D3+5", outcome=f"{count} caches"))
    for number in range(1, count + 1):
        _drop_cache(match, number)


def _drop_cache(match: Battle, number: int) -> None:
    """Two dice give a spot in whole inches. They are rolled again until it is a legal one."""
    table = match.table
    while True:
        dice = match.roll(2, (table.terrain.width - 2 * SPACING) // INCH + 1)
        x, y = (SPACING + (face - 1) * INCH for face in dice.faces)
        at = x, y, 0
        spaced = all(horizontal_distance(at, token.at) >= SPACING for token in table.tokens)
        if spaced and not standing_fault(table.terrain, Cylinder(at, _RADIUS, _HEIGHT)):
            outcome = f'{x // INCH}" east, {y // INCH}" north'
            match.emit(Rolled(f"Place of cache {number}", None, dice, outcome=outcome))
            match.emit(TokenSet(Token(f"cache:{number}", CACHE, at, _RADIUS)))
            return
