"""Scenery with profiles: what it is made of, and what state it is in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from enfilade.geometry import MM, Area, Cylinder, Point, Prism, horizontal_distance, in_area
from enfilade.geometry.heights import ARMS_REACH
from enfilade.geometry.measures import depth_inside
from enfilade_protocol.views import TokenView

AccessWidth = Literal["Narrow", "Wide", "Cargo"]

CAPACITIES = {
    "Cargo Single": ((1, 0, 0, 0),),
    "Cargo Standard": ((4, 0, 0, 0), (1, 1, 0, 0), (0, 0, 1, 0)),
    "Cargo Plus": ((6, 0, 0, 0), (0, 2, 0, 0), (2, 1, 0, 0), (1, 0, 1, 0), (0, 0, 0, 1)),
}
"""The loads that each allows: so many small, middling, large and huge troopers."""
_SIZES = ((1, 2), (3, 5), (4, 6, 7), (8,))


@dataclass(frozen=True, slots=True)
class ItemProfile:
    """A Hackable one has a `lock`: the MOD to the WIP Roll that works it.

    One with a `capacity` is a Compartment too.
    """

    name: str
    arm: int
    bts: int
    structure: int
    lock: int | None = None
    capacity: str = ""
    fire_vulnerable: bool = False

    def holds(self, silhouettes: list[int]) -> bool:
        load = [sum(each in size for each in silhouettes) for size in _SIZES]
        return any(all(map(int.__le__, load, most)) for most in CAPACITIES[self.capacity])


ITEMS = {
    each.name: each
    for each in (
        ItemProfile("Armored Door", 8, 3, 3, lock=0),
        ItemProfile("Doorway", 1, 0, 1),
        ItemProfile("Security Gate", 3, 3, 2, lock=0),
        ItemProfile("Biowall", 5, 0, 2, fire_vulnerable=True),
        ItemProfile("Bulkhead", 6, 0, 3),
        ItemProfile("Girder Structure", 11, 0, 3),
        ItemProfile("Inner Wall", 8, 0, 3),
        ItemProfile("Outer Wall", 10, 0, 3),
        ItemProfile("Ramp", 4, 0, 2),
        ItemProfile("Reinforced Wall", 12, 0, 4),
        ItemProfile("Elevator", 0, 0, 1, capacity="Cargo Single"),
        ItemProfile("Hoist", 0, 0, 1, capacity="Cargo Plus"),
        ItemProfile("Dropship", 8, 9, 3, capacity="Cargo Standard"),
        ItemProfile("Dropcarrier", 8, 9, 3, capacity="Cargo Plus"),
    )
}


@dataclass(frozen=True, slots=True)
class Opening:
    """A way through a wall: its middle on the floor, a bearing across it, and its depth."""

    at: Point
    across: int
    depth: int


@dataclass(frozen=True, slots=True)
class Item:
    """A Scenery Item: solid `prisms`, or else a marker of some `radius` at each of its `places`.

    A wall or a girder holds up a `building`, a `door` is one of the table's, and a Landing Craft
    has a `hold`. It is no target before the Game Round `from_round`. `charges` has who planted
    each D-Charge, and where.
    """

    profile: ItemProfile
    places: tuple[Point, ...]
    prisms: tuple[Prism, ...] = ()
    radius: int = 8 * MM
    building: Area | None = None
    door: int | None = None
    hold: Area | None = None
    from_round: int = 1
    label: str = ""
    lost: int = 0
    charges: tuple[tuple[int, Point], ...] = ()
    breach: Opening | None = None

    @property
    def name(self) -> str:
        return self.label or self.profile.name

    @property
    def works(self) -> bool:
        return self.lost < self.profile.structure

    @property
    def destroyed(self) -> bool:
        return self.lost > self.profile.structure

    @property
    def condition(self) -> str:
        if self.works:
            return f"STR {self.profile.structure - self.lost}"
        return "Destroyed" if self.destroyed else "Damaged"

    @property
    def is_roof(self) -> bool:
        return [prism.kind for prism in self.prisms] == ["roof"]

    def is_touched_by(self, body: Cylinder) -> bool:
        """From beside it, or by standing on it."""
        if self.prisms:
            x, y, z = body.at
            level = (each for each in self.prisms if -body.height < z - each.base <= each.height)
            return any(depth_inside(p.polygon, x, y) >= -body.radius - ARMS_REACH for p in level)
        return any(self.reaches(place, body) for place in self.places)

    def encloses(self, body: Cylinder) -> bool:
        """Whether the centre of a base is in this Compartment."""
        return bool(self.profile.capacity) and self.overlaps(body.narrowed(body.radius))

    def overlaps(self, body: Cylinder) -> bool:
        """Whether any of a base is in its hold, or on its marker."""
        if self.hold:
            return in_area(body, self.hold)
        level = (place for place in self.places if place[2] == body.at[2])
        return any(horizontal_distance(at, body.at) < self.radius + body.radius for at in level)

    def reaches(self, place: Point, body: Cylinder) -> bool:
        """Whether a base touches its marker at that place."""
        near = horizontal_distance(place, body.at) <= self.radius + body.radius + ARMS_REACH
        return near and place[2] == body.at[2]

    def views(self, number: int) -> Iterator[TokenView]:
        """A marker that is Destroyed leaves the table."""
        facts = self.condition if self.destroyed else f"ARM {self.profile.arm}, {self.condition}"
        label = f"{self.name} ({facts}{', D-Charge' * bool(self.charges)})"
        places = self.places if self.prisms or not self.destroyed else ()
        if self.breach:
            label, places = f"{label}: Narrow Gate", (self.breach.at,)
        for level, at in enumerate(places):
            yield TokenView(
                id=f"item:{number}:{level}", label=label, at=at, radius=self.radius, scenery=True
            )
