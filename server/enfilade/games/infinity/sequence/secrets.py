"""Writing down Private Information."""

from dataclasses import replace
from typing import Any

from enfilade.engine.match import Match
from enfilade.games.infinity.events.turn import WrittenDown
from enfilade.games.infinity.table import Table


def write_down(match: Match[Table], seat: int, note: str = "", **changes: Any) -> None:
    """Changes some of an army's `Secrets`."""
    secrets = match.table.armies[seat].secrets
    if (changed := replace(secrets, **changes)) != secrets:
        match.emit(WrittenDown(seat, changed, note))
