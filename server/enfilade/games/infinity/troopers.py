"""All the pieces of a match, and the lists of them that the rules keep asking for."""

from bisect import bisect_left
from operator import attrgetter

from enfilade.engine.derived import derived
from enfilade.engine.state import PieceId
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Cylinder, inches, touching

_WIDEST_BASE = inches(3)
_PLACE, _RANK = attrgetter("at"), attrgetter("public_rank")


class Troopers(dict[PieceId, Trooper]):
    """It is never changed once made, so its lists last while the rest of a table changes."""

    def including(self, *troopers: Trooper) -> "Troopers":
        """With these added, or in place of their earlier selves."""
        return Troopers(self | {each.id: each for each in troopers})

    def known_to(self, seat: int) -> "Troopers":
        """Its own, and those that it has seen, without their secrets."""
        known = Troopers(
            {
                each.id: each if each.seat == seat else each.as_enemies_know_it
                for each in self.in_public_order
                if each.seat == seat or each.tag
            }
        )
        known.in_public_order = tuple(known.values())
        return known

    def around(self, body: Cylinder, reach: int = 0) -> list[Trooper]:
        """Those standing who could be within `reach` of it: a rough and cheap first sifting."""
        (x, y, _), most, row = body.at, reach + _WIDEST_BASE, self._west_to_east
        west = bisect_left(row, (x - most,), key=_PLACE)
        east = bisect_left(row, (x + most + 1,), west, key=_PLACE)
        return sorted([each for each in row[west:east] if abs(each.at[1] - y) <= most], key=_RANK)

    @derived
    def in_public_order(self) -> tuple[Trooper, ...]:
        return tuple(sorted(self.values(), key=_RANK))

    @derived
    def standing(self) -> tuple[Trooper, ...]:
        return tuple(filter(attrgetter("on_table"), self.in_public_order))

    @derived
    def figures(self) -> list[Trooper]:
        return list(filter(attrgetter("is_figure"), self.standing))

    @derived
    def forces(self) -> list[tuple[Trooper, ...]]:
        troopers = tuple([each for each in self.in_public_order if each.role == "trooper"])
        second = bisect_left(troopers, 1, key=attrgetter("seat"))
        return [troopers[:second], troopers[second:]]

    @derived
    def worth(self) -> list[int]:
        """The Cost of each seat's survivors."""
        return [sum(map(attrgetter("worth"), force)) for force in self.forces]

    @derived
    def at_command(self) -> list[tuple[PieceId, ...]]:
        """For each seat, the troopers that it brought and still has in the game."""
        return [tuple([each.id for each in force if each.at_command]) for force in self.forces]

    @derived
    def unseen(self) -> list[PieceId]:
        return [each.id for each in self.values() if not each.tag]

    @derived
    def engaged(self) -> set[PieceId]:
        """The models that touch an enemy, where both are fit to fight."""
        fighters = [each for each in self._west_to_east if each.able and not each.concealed]
        engaged = set()
        for index, one in enumerate(fighters, 1):
            x, y, _ = one.at
            for other in fighters[index:]:
                if other.at[0] - x > _WIDEST_BASE:
                    break
                near = one.seat != other.seat and abs(other.at[1] - y) <= _WIDEST_BASE
                if near and touching(one.body, other.body):
                    engaged |= {one.id, other.id}
        return engaged

    @derived
    def _west_to_east(self) -> list[Trooper]:
        return sorted(self.standing, key=_PLACE)
