"""How troopers come onto the table, and out from under their markers."""

from string import ascii_uppercase

from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.engine.state import PieceId, owner_of, piece_id
from enfilade.games.infinity.events.order import Revealed, SetDown
from enfilade.games.infinity.events.states import PieceAdded, PieceRemoved
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Presence, Role, Trooper
from enfilade.geometry import Point, bearing, nearest_standing_place, standing_fault, touching


def outlook(table: Table, seat: int) -> Table:
    """What a seat decides by: the table as it knows it, its hidden troopers where they'd appear."""
    known = table.known_to(seat)
    for trooper in table.force(seat):
        if trooper.presence == "hidden" and (spot := _free_spot(table, trooper)) != trooper.at:
            known = known.with_trooper(trooper.id, at=spot)
    return known


def set_down(
    match: Match[Table],
    trooper: Trooper,
    at: Point,
    facing: int,
    presence: Presence,
    guise: str,
    *,
    prone: bool = False,
) -> None:
    """Whatever the enemy can see takes the next public id, and its side's next tag."""
    tag = ""
    if presence != "hidden":
        match.introduce({trooper.id: at})
        lap, letter = divmod(
            sum(bool(each.tag) for each in _brought_with(match.table, trooper)), 26
        )
        tag = ascii_uppercase[letter] + (str(lap + 1) if lap else "")
    match.emit(SetDown(trooper.id, at, facing, presence, guise, tag, prone))


def add_piece(match: Match[Table], owner: Trooper, profile: Profile, role: Role) -> Trooper:
    """A deployable or a decoy in its owner's Combat Group, ready for `set_down`."""
    number = max(each.number for each in _brought_with(match.table, owner)) + 1
    piece = piece_id(owner_of(owner.id), number)
    added = Trooper(piece, owner.seat, number, profile, group=owner.group)
    match.emit(PieceAdded(added.changed(role=role, placed_by=owner.id)))
    return match.table[piece]


def remove_piece(match: Match[Table], piece: PieceId, deed: str) -> None:
    match.emit(PieceRemoved(piece, match.table[piece].name, deed))


def leave_hiding(match: Match[Table], trooper: Trooper) -> None:
    """A hidden trooper that declares anything is at least a marker."""
    if trooper.presence == "hidden":
        spot = _free_spot(match.table, trooper)
        set_down(match, trooper, spot, trooper.facing, "marker", trooper.guise, prone=trooper.prone)
        text = f"{match.table[trooper.id].name} appears from Hidden Deployment."
        match.emit(Noted(text, trooper.seat, "warning"))


def gives_away(table: Table, declaration: Declaration) -> bool:
    """Whether a concealed trooper becomes a model by declaring this."""
    trooper = table[declaration.piece]
    if not trooper.concealed:
        return False
    body = trooper.body.moved_to(declaration.path[-1]) if declaration.path else trooper.body
    enemies = (each for each in table.troopers.around(body) if each.seat != trooper.seat)
    return not declaration.skill.discreet or any(touching(body, each.body) for each in enemies)


def reveal(match: Match[Table], trooper: Trooper, towards: Trooper | None = None) -> None:
    """A decoy leaves play when it is revealed, or when whoever placed it is."""
    if trooper.role != "decoy":
        facing = bearing(trooper.at, towards.at) if towards else trooper.facing
        match.emit(Revealed(trooper.id, facing, trooper.name))
    for piece in match.table.standing:
        if piece.role == "decoy" and trooper.id in (piece.id, piece.placed_by):
            remove_piece(match, piece.id, "was a decoy, and is removed")


def expose(match: Match[Table], piece: PieceId, towards: Trooper | None = None) -> None:
    """Reveals a piece if it is a marker or hidden."""
    leave_hiding(match, match.table[piece])
    if match.table[piece].concealed:
        reveal(match, match.table[piece], towards)


def _brought_with(table: Table, trooper: Trooper) -> list[Trooper]:
    """The pieces of the seat that brought this one, whoever controls them now."""
    return [each for each in table.troopers.values() if owner_of(each.id) == owner_of(trooper.id)]


def _free_spot(table: Table, trooper: Trooper) -> Point:
    if not standing_fault(table.terrain, trooper.body, obstacles_for(table, trooper, reach=0)):
        return trooper.at
    obstacles = obstacles_for(table, trooper)
    return nearest_standing_place(table.terrain, trooper.body, obstacles) or trooper.at
