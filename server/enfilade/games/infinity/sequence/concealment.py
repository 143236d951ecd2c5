"""How troopers come onto the table, and out from under their markers."""

from string import ascii_uppercase

from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.events.order import Revealed, SetDown
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Trooper
from enfilade.geometry import Point, bearing, nearest_standing_place, touching


def outlook(table: Table, seat: int) -> Table:
    """What a seat decides by: the table as it knows it, its hidden troopers where they'd appear."""
    known = table.known_to(seat)
    for trooper in table.force(seat):
        if trooper.presence == "hidden":
            known = known.with_trooper(trooper.id, at=_free_spot(table, trooper))
    return known


def set_down(
    match: Match[Table], trooper: Trooper, at: Point, facing: int, presence: Presence, guise: str
) -> None:
    """Whatever the enemy can see takes the next public id, and its side's next tag."""
    tag = ""
    if presence != "hidden":
        match.introduce({trooper.id: at})
        tag = ascii_uppercase[sum(bool(each.tag) for each in match.table.force(trooper.seat))]
    match.emit(SetDown(trooper.id, at, facing, presence, guise, tag))


def leave_hiding(match: Match[Table], trooper: Trooper) -> None:
    """A hidden trooper that declares anything is at least a marker."""
    if trooper.presence == "hidden":
        spot = _free_spot(match.table, trooper)
        set_down(match, trooper, spot, trooper.facing, "marker", trooper.guise)
        text = f"{match.table[trooper.id].name} appears from Hidden Deployment."
        match.emit(Noted(text, trooper.seat, "warning"))


def gives_away(table: Table, declaration: Declaration) -> bool:
    """Whether a concealed trooper becomes a model by declaring this."""
    trooper = table[declaration.piece]
    if not trooper.concealed:
        return False
    body = trooper.body.moved_to(declaration.path[-1]) if declaration.path else trooper.body
    enemies = (each for each in table.standing if each.seat != trooper.seat)
    return not declaration.skill.discreet or any(touching(body, each.body) for each in enemies)


def reveal(match: Match[Table], trooper: Trooper, towards: Trooper | None = None) -> None:
    facing = bearing(trooper.at, towards.at) if towards else trooper.facing
    match.emit(Revealed(trooper.id, facing, trooper.name))


def _free_spot(table: Table, trooper: Trooper) -> Point:
    obstacles = obstacles_for(table, trooper)
    return nearest_standing_place(table.terrain, trooper.body, obstacles) or trooper.at
