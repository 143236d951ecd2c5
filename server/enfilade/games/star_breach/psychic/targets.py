"""The ways of aiming an ability, and the effects, that several abilities share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces, Template, Values
from enfilade.engine.state import PieceId, owner_of
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.psychic.spells import Spell, Sting, Targeting
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.aiming import SALVOS
from enfilade.games.star_breach.sequence.areas import off_the_table, worth
from enfilade.games.star_breach.sequence.wounds import Damage, Hit, heal, inflict
from enfilade.games.star_breach.sight import around, near, sees, sees_spot
from enfilade.games.star_breach.table import Effect, Soldier, Table, Time
from enfilade.geometry import (
    INCH,
    TOLERANCE,
    Point,
    gap,
    gap_to_point,
    point_along,
    regular_polygon,
)
from enfilade.tabletop import circle_mark

Touch = Callable[[Battle, Soldier, PieceId], Step[None] | None]
"""What an ability does to one soldier, given its caster."""


def in_reach(
    table: Table, caster: Soldier, soldiers: Iterable[Soldier], inches: int | None = None
) -> list[Soldier]:
    """Those in sight and within so many inches, nearest first."""
    close = soldiers if inches is None else near(caster, soldiers, inches)
    seen = (each for each in close if each.id == caster.id or sees(table, caster, each))
    return sorted(seen, key=lambda each: gap(caster.body, each.body))


def enemies_seen(table: Table, caster: Soldier, inches: int | None = None) -> list[Soldier]:
    return in_reach(table, caster, table.enemies(caster.seat), inches)


def friends_seen(table: Table, caster: Soldier, inches: int | None = None) -> list[Soldier]:
    """The caster is among them."""
    return in_reach(table, caster, (caster, *table.friends(caster)), inches)


def most_hurt(soldiers: Iterable[Soldier]) -> list[Soldier]:
    hurt = (each for each in soldiers if each.hurt)
    return sorted(hurt, key=lambda each: each.health - each.profile.health)


def without_effect(soldiers: Iterable[Soldier], effect: Rule) -> list[Soldier]:
    return [each for each in soldiers if effect.name not in each.rules]


def pick(
    candidates: Sequence[Soldier], wanted: str, name: str = "target", label: str = "Target"
) -> Pieces:
    """The first is the default. `wanted` says what is lacking if there is none."""
    if not candidates:
        raise Refusal(f"It needs {wanted}.")
    return Pieces(name, label, [each.id for each in candidates], default=[candidates[0].id])


def one_of(caster: Soldier, candidates: Sequence[Soldier], wanted: str, touch: Touch) -> Targeting:
    target = pick(candidates, wanted)
    return Targeting([target], lambda values: on_each(caster, values[target], touch))


def all_of(caster: Soldier, soldiers: Sequence[Soldier], wanted: str, touch: Touch) -> Targeting:
    spell = on_each(caster, tuple(pick(soldiers, wanted).candidates), touch)
    return Targeting([], lambda values: spell)


def on_each(caster: Soldier, targets: tuple[PieceId, ...], touch: Touch) -> Spell:
    def enact(match: Battle) -> Step[None]:
        for target in targets:
            if match.table[target].place:
                yield from touch(match, caster, target) or ()

    return Spell(enact, targets, wounds=(_wounds_of(touch),) * len(targets))


@dataclass(frozen=True)
class Area:
    """Everyone within `radius` of a point, which must be in sight unless it is cast `blind`."""

    table: Table
    caster: Soldier
    inches: int
    radius: int
    blind: bool = False
    wounds: int = 0

    def targeting(self, enact: Callable[[Point, tuple[PieceId, ...]], Deed]) -> Targeting:
        caster = self.caster
        best = max(self._spots_near_enemies(), key=self._worth, default=None)
        if best is None:
            raise Refusal(f'It needs an enemy near a point within {self.inches}".')
        reach = self.inches * INCH + caster.profile.radius
        outline = regular_polygon((0, 0, 0), self.radius)
        aim = Template("aim", "Aim", caster.at, reach, outline, "aim", best)

        def read(values: Values) -> Spell:
            spot = values[aim]
            if fault := self._fault(spot):
                raise Refusal(fault)
            caught = self._caught(spot)
            marks = (circle_mark(spot, self.radius, caster.seat),)
            return Spell(enact(spot, caught), caught, marks, wounds=(self.wounds,) * len(caught))

        return Targeting([aim], read)

    def _fault(self, spot: Point) -> str | None:
        if off_the_table(self.table, spot):
            return "That point is off the table."
        if gap_to_point(self.caster.body, spot) > self.inches * INCH + TOLERANCE:
            return f'That point is more than {self.inches}" away.'
        if not (self.blind or sees_spot(self.table, self.caster, spot)):
            return f"{self.caster.name} cannot see that point."
        return None if self._caught(spot) else "Nobody is in that area."

    def _caught(self, spot: Point) -> tuple[PieceId, ...]:
        return tuple(each.id for each in around(self.table, spot, self.radius))

    def _worth(self, spot: Point) -> int:
        return worth(self.table, self.caster.seat, self._caught(spot))

    def _spots_near_enemies(self) -> Iterator[Point]:
        """At each enemy's feet, or as far towards them as the ability reaches."""
        caster, enemies = self.caster, self.table.enemies(self.caster.seat)
        for enemy in near(caster, enemies, self.inches + self.radius // INCH):
            spot = point_along((caster.at, enemy.at), self.inches * INCH + caster.profile.radius)
            if not self._fault(spot):
                yield spot


BURST = Sting(18, 3, area=True)


def a_burst(table: Table, caster: Soldier, *, blind: bool = False) -> Targeting:
    """Harms all in an area 4" across."""
    area = Area(table, caster, BURST.inches, 2 * INCH, blind, BURST.wounds)
    return area.targeting(lambda spot, caught: on_each(caster, caught, Harming(area.wounds)).enact)


def harm(match: Battle, caster: Soldier, target: PieceId, wounds: int) -> Step[None]:
    """Armour does not count."""
    if match.table[target].place:
        yield from inflict(Hit(match, match.table[target], "psychic", caster), Damage(wounds))


@dataclass(frozen=True)
class Harming:
    wounds: int

    def __call__(self, match: Battle, caster: Soldier, target: PieceId) -> Step[None]:
        return harm(match, caster, target, self.wounds)


def _wounds_of(touch: Touch) -> int:
    return touch.wounds if isinstance(touch, Harming) else 0


def restoring(health: int) -> Touch:
    return lambda match, caster, target: heal(match, target, health)


def leaving(effect: Rule, until: Time | None = None) -> Touch:
    """Leaves an effect, by default for the rest of the battle."""

    def touch(match: Battle, caster: Soldier, target: PieceId) -> None:
        told = Did(target, f"is {effect.name.lower()}. {effect.summary}")
        match.emit(Affected(target, Effect(effect.name, until, caster.id)), told)

    return touch


def guns(soldier: Soldier) -> list[Weapon]:
    return [each for each in dict.fromkeys(soldier.weapons) if each.range and each.rolls]


def firing_singly(effect: Rule) -> None:
    """Makes an effect limit even a mech to one shot with one weapon."""
    effect.on(SALVOS)(lambda bearer, aiming, salvos: [(each,) for each in guns(bearer)])


def marked_by(soldier: Soldier, effect: Rule, seat: int) -> bool:
    """Whether it bears this effect from a psychic of that seat's."""
    theirs = (each.by for each in soldier.effects if each.rule == effect.name)
    return any(psychic and owner_of(psychic) == seat for psychic in theirs)
