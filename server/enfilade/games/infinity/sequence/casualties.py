"""The end of an Order, for the rules that wake when their bearer is wounded or falls."""

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


class Toll(Frozen, frozen=True):
    match: Match[Table]
    piece: PieceId

    @property
    def trooper(self) -> Trooper:
        return self.match.table[self.piece]


TOLL: Trigger[Profile, Toll] = Trigger()
"""Asked of every profile, whatever its trooper's state, until no answer changes anything."""


def count_casualties(match: Match[Table]) -> Step[None]:
    """One casualty may cause another, as an explosion does."""
    counted = None
    while match.table is not counted:
        counted = match.table
        for piece in [t.id for t in counted.in_public_order if t.tag and TOLL.concerns(t.profile)]:
            yield from TOLL([match.table[piece].profile], Toll(match, piece))
