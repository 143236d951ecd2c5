"""All the pieces of a match, and the lists of them that the rules keep asking for."""

from functools import cached_property
from operator import attrgetter

from enfilade.engine.state import PieceId
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import inches, touching

_WIDEST_BASE = inches(3)


class Troopers(dict[PieceId, Trooper]):
    """It is never changed once made, so its lists last while the rest of a table changes."""

    def including(self, *troopers: Trooper) -> "Troopers":
        """With these added, or in place of their earlier selves."""
        return Troopers(self | {each.id: each for each in troopers})

    @cached_property
    def in_public_order(self) -> tuple[Trooper, ...]:
        return tuple(sorted(self.values(), key=attrgetter("public_rank")))

    @cached_property
    def standing(self) -> tuple[Trooper, ...]:
        return tuple([each for each in self.in_public_order if each.on_table])

    @cached_property
    def forces(self) -> list[tuple[Trooper, ...]]:
        troopers = [each for each in self.in_public_order if each.role == "trooper"]
        return [tuple([each for each in troopers if each.seat == seat]) for seat in (0, 1)]

    @cached_property
    def engaged(self) -> tuple[PieceId, ...]:
        """The models that touch an enemy, where both are fit to fight."""
        fighters = [each for each in self.standing if each.able and not each.concealed]
        fighters.sort(key=attrgetter("at"))
        engaged: tuple[PieceId, ...] = ()
        for index, one in enumerate(fighters, 1):
            for other in fighters[index:]:
                if other.at[0] - one.at[0] > _WIDEST_BASE:
                    break
                if one.seat != other.seat and touching(one.body, other.body):
                    engaged += one.id, other.id
        return engaged
