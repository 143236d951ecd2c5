"""Standing orders: the ARO that each trooper takes when its player is not asked."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match
from enfilade.engine.preferences import Preference
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.attacks import Attack
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.forecast import forecast
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

_HOLD = "hold"
_EVASIONS = ("Dodge", "Change Facing", "Reset")
_LEAST_ODDS = {"best-shot": 0, **{f"odds-{percent}": percent for percent in (25, 40, 55, 70)}}
_LEANINGS = {_HOLD: "Hold", "dodge": "Dodge", "discover": "Discover"} | {
    key: f"Shoot above {percent}%" if percent else "Best shot"
    for key, percent in _LEAST_ODDS.items()
}
_HINT = "Private. Used if you are not asked."


def preferences(table: Table, seat: int) -> tuple[Preference, ...]:
    return _preferences(table.troopers.at_command[seat])


def standing_choice(
    match: Match[Table], scene: Scene, trooper: Trooper, options: Iterable[Option[Declaration]]
) -> Option[Declaration] | None:
    """The ARO that its standing order picks, judged only by what its player knows."""
    leaning = match.preference(trooper.seat, _key(trooper.id)) or _HOLD
    if leaning == _HOLD:
        return None
    aros = [option for option in options if not option.barred]
    if leaning not in _LEAST_ODDS:
        return _named(aros, _evasions(scene, trooper) if leaning == "dodge" else ("Discover",))
    odds = [(_odds_of_harm(match, scene, trooper, each), each) for each in aros]
    chance, best = max(odds, key=lambda each: each[0], default=(0, None))
    if 100 * chance > _LEAST_ODDS[leaning]:
        return best
    # To delay would bring a hidden trooper onto the table.
    return _named(aros, ("Delay",)) if trooper.on_table else None


def _evasions(scene: Scene, trooper: Trooper) -> Sequence[str]:
    """Only a Reset avoids a Hacking or Comms Attack."""
    return _EVASIONS[::-1] if scene.order.jammers(trooper.id) else _EVASIONS


def _named(aros: Sequence[Option[Declaration]], names: Sequence[str]) -> Option[Declaration] | None:
    return next((option for name in names for option in aros if option.id == name), None)


def _odds_of_harm(
    match: Match[Table], scene: Scene, trooper: Trooper, option: Option[Declaration]
) -> float:
    """The best chance that the preview gives against its target; none if an ally could be hit."""
    if option.intent != "attack":
        return 0
    try:
        attack = match.by_default(trooper.seat, option)
    except Refusal:
        return 0
    if not isinstance(attack, Attack):
        return 0
    odds = forecast(scene.after(attack), trooper.id).odds
    if any(each.chance and each.label == "An ally is hit" for each in odds):
        return 0
    return max((each.chance for each in odds if each.wanted), default=0)


@lru_cache(maxsize=4096)
def _preferences(pieces: tuple[PieceId, ...]) -> tuple[Preference, ...]:
    return tuple(map(_preference, pieces))


@lru_cache(maxsize=1024)
def _preference(piece: PieceId) -> Preference:
    return Preference(_key(piece), "Standing orders", "ARO", _LEANINGS, _HINT, piece)


def _key(piece: PieceId) -> str:
    return f"standing-order:{piece}"
