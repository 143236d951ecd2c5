"""All the pieces of a match, and the lists of them that the rules keep asking for."""

from operator import attrgetter

from enfilade.engine.derived import derived
from enfilade.engine.state import PieceId, owner_of
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Cylinder, inches, touching

_WIDEST_BASE = inches(3)
_GONE = "dead", "evacuated"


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
        (x, y, _), most = body.at, reach + _WIDEST_BASE
        return [t for t in self.standing if abs(t.at[0] - x) <= most and abs(t.at[1] - y) <= most]

    @derived
    def in_public_order(self) -> tuple[Trooper, ...]:
        return tuple(sorted(self.values(), key=attrgetter("public_rank")))

    @derived
    def standing(self) -> tuple[Trooper, ...]:
        return tuple([each for each in self.in_public_order if each.on_table])

    @derived
    def forces(self) -> list[tuple[Trooper, ...]]:
        troopers = [each for each in self.in_public_order if each.role == "trooper"]
        return [tuple([each for each in troopers if each.seat == seat]) for seat in (0, 1)]

    @derived
    def worth(self) -> list[int]:
        """The Cost of each seat's survivors."""
        return [
            sum([each.profile.cost for each in force if each.survives]) for force in self.forces
        ]

    @derived
    def at_command(self) -> list[tuple[PieceId, ...]]:
        """For each seat, the troopers that it brought and still has in the game."""
        return [
            tuple([t.id for t in force if t.presence not in _GONE and owner_of(t.id) == seat])
            for seat, force in enumerate(self.forces)
        ]

    @derived
    def unseen(self) -> list[PieceId]:
        return [each.id for each in self.values() if not each.tag]

    @derived
    def engaged(self) -> tuple[PieceId, ...]:
        """The models that touch an enemy, where both are fit to fight."""
        fighters = [each for each in self.standing if each.able and not each.concealed]
        fighters.sort(key=attrgetter("at"))
        engaged: tuple[PieceId, ...] = ()
        for index, one in enumerate(fighters, 1):
            x, y, _ = one.at
            for other in fighters[index:]:
                if other.at[0] - x > _WIDEST_BASE:
                    break
                near = one.seat != other.seat and abs(other.at[1] - y) <= _WIDEST_BASE
                if near and touching(one.body, other.body):
                    engaged += one.id, other.id
        return engaged
