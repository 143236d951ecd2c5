"""Where area fire may be aimed, and where it is best aimed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.sequence.shooting import AREA_RADIUS, Spread, Volley
from enfilade.games.star_breach.sight import can_lob, nearest_within, sees_spot
from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import TOLERANCE, Point, bearing, gap_to_point, point_at_bearing


class AreaFire(Frozen, frozen=True):
    """One weapon about to fire at a spot. With a `quarry`, the area must take that enemy in."""

    table: Table
    shooter: Soldier
    weapon: Weapon
    spread: Spread
    spotters: Sequence[Soldier]
    quarry: Soldier | None

    def at(self, spot: Point) -> Volley:
        """Raises `Refusal` if it may not be aimed there."""
        table, shooter, weapon = self.table, self.shooter, self.weapon
        if off_the_table(table, spot):
            raise Refusal("That point is off the table.")
        if gap_to_point(shooter.body, spot) > weapon.reach + TOLERANCE:
            raise Refusal(f'That point is beyond the {weapon.name}’s range of {weapon.range}".')
        blind = not any(sees_spot(table, each, spot) for each in (shooter, *self.spotters))
        if blind and not weapon.grenade:
            raise Refusal(f"{shooter.name} cannot see that point.")
        if blind and not can_lob(table, shooter, spot):
            raise Refusal('A grenade clears obstacles only up to 3" high.')
        targets = self.spread.caught(table, shooter, spot) if weapon.rolls else ()
        if self.quarry and self.quarry.id not in targets:
            raise Refusal(f"The area must take in {self.quarry.name}.")
        if weapon.rolls and not any(table.opposed(shooter.seat, table[t].seat) for t in targets):
            raise Refusal("No enemy is in that area.")
        return Volley(weapon, spot, targets, self.spread, blind)

    def suggested(self) -> Volley:
        """Raises `Refusal` if it needs an enemy, and can be aimed at none."""
        if not self.weapon.rolls:
            return self._screen()
        if not (volleys := list(self._near_each_enemy())):
            raise Refusal(f"The {self.weapon.name} cannot be aimed near any enemy.")
        return max(volleys, key=lambda each: worth(self.table, self.shooter.seat, each.targets))

    def _enemies(self, reach: int) -> list[Soldier]:
        enemies = [self.quarry] if self.quarry else self.table.enemies(self.shooter.seat)
        return nearest_within(self.shooter, enemies, reach)

    def _near_each_enemy(self) -> Iterator[Volley]:
        """A volley at its feet or else at a spot around it, if any is legal."""
        for enemy in self._enemies(self.weapon.reach + AREA_RADIUS):
            for spot in _spots_around(enemy, self.shooter):
                with suppress(Refusal):
                    yield self.at(spot)
                    break

    def _screen(self) -> Volley:
        """A weapon that makes no rolls starts just ahead, towards the nearest enemy."""
        here, ahead = self.shooter.at, self.shooter.profile.radius + AREA_RADIUS * 3 // 2
        for enemy in self._enemies(self.table.terrain.width * 2)[:1]:
            with suppress(Refusal):
                return self.at(point_at_bearing(here, bearing(here, enemy.at), ahead))
        return self.at(here)


def off_the_table(table: Table, spot: Point) -> bool:
    x, y, z = spot
    return not (0 <= x <= table.terrain.width and 0 <= y <= table.terrain.depth and z >= 0)


def worth(table: Table, seat: int, caught: Iterable[PieceId]) -> int:
    """To rank the aims that are suggested: a friend in the area outweighs an enemy."""
    return sum(1 if table.opposed(seat, table[each].seat) else -2 for each in caught)


def _spots_around(enemy: Soldier, shooter: Soldier) -> Iterator[Point]:
    yield enemy.at
    facing, out = bearing(enemy.at, shooter.at), enemy.profile.radius + AREA_RADIUS
    for turn in (0, 90, 270):
        yield point_at_bearing(enemy.at, facing + turn, out)
