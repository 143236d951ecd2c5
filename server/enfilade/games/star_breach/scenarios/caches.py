"""Illicit caches. The rulebook calls for them but gives no rules, so these are a house rule."""

from dataclasses import replace

from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.tokens import RADIUS, SPACING, reached, resting
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.table import Soldier, Table, Token
from enfilade.geometry import INCH, horizontal_distance
from enfilade_protocol.base import Modifier
from enfilade_protocol.views import Counter

CACHE, SECURED = "Cache", "Secured cache"

CACHES = RULES.define(
    "Illicit Caches", "House rule: end an Advance or a Run touching a cache to secure it for good."
)


@CACHES.on(AFTER_ORDER)
def _secure(bearer: Soldier, execution: Execution) -> None:
    for cache in reached(bearer, execution, CACHE):
        secured = replace(cache, label=SECURED, seat=bearer.seat)
        execution.match.emit(TokenSet(secured), Did(bearer.id, "secures a cache.", "good"))


def caches_held(table: Table, seat: int) -> int:
    return len([each for each in table.tokens if each.seat == seat and each.label == SECURED])


def cache_tallies(table: Table) -> list[Counter]:
    holders = [token.seat for token in table.tokens if token.label in (CACHE, SECURED)]
    counts = [holders.count(warband.seat) for warband in table.warbands] if holders else []
    return [Counter(label="Caches", value=count) for count in counts]


def scatter_caches(match: Battle) -> None:
    dice, base = match.roll(2, 3), Modifier(label="Five or six players", value=5)
    count = dice.total + base.value
    match.emit(Rolled("Caches", None, dice, terms=(base,), goal="2D3+5", outcome=f"{count} caches"))
    for number in range(1, count + 1):
        _drop_cache(match, number)


def _drop_cache(match: Battle, number: int) -> None:
    """Two dice give a spot in whole inches. They are rolled again until it is a legal one."""
    table, terrain = match.table, match.table.terrain
    while True:
        dice = match.roll(2, (max(terrain.width, terrain.depth) - 2 * SPACING) // INCH + 1)
        x, y = (SPACING + (face - 1) * INCH for face in dice.faces)
        cache = resting(terrain, Token(f"cache:{number}", CACHE, (x, y, 0), RADIUS))
        inside = min(terrain.width - x, terrain.depth - y) >= SPACING
        spaced = all(horizontal_distance((x, y, 0), token.at) >= SPACING for token in table.tokens)
        if cache and inside and spaced:
            outcome = f'{x // INCH}" east, {y // INCH}" north'
            match.emit(Rolled(f"Place of cache {number}", None, dice, outcome=outcome))
            match.emit(TokenSet(cache))
            return
