"""Things shown outside any match, such as a unit's card in the army builder."""

from enfilade.engine.state import Record, Setup, piece_id
from enfilade.engine.viewer import Viewer

EXHIBIT = piece_id(0, 0)


def visitor() -> Viewer:
    """Sees everything, of a match in which nothing has happened."""
    return Viewer(Record(Setup("", "", players=2, table_seed=0), "", ()), "all")
