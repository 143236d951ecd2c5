"""Scenery with profiles: what it is made of, and what state it is in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from enfilade.geometry import MM, Cylinder, Point, Prism, distance, horizontal_distance
from enfilade.geometry.heights import ARMS_REACH, nearest_on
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
    """A Hackable one has a `lock`: the MOD to the WIP Roll that works it."""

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
        ItemProfile("Inner Wall", 8, 0, 3),
        ItemProfile("Outer Wall", 10, 0, 3),
        ItemProfile("Reinforced Wall", 12, 0, 4),
        ItemProfile("Transmission Antenna", 4, 3, 2, lock=0),
        ItemProfile("Elevator", 0, 0, 1, capacity="Cargo Single"),
        ItemProfile("Hoist", 0, 0, 1, capacity="Cargo Plus"),
        ItemProfile("Dropship", 8, 9, 3, capacity="Cargo Standard"),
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

    A wall is of a `building`, and a `door` is one of the table's. It is no target before the Game
    Round `from_round`. `charges` has who planted each D-Charge, and where.
    """

    profile: ItemProfile
    places: tuple[Point, ...]
    prisms: tuple[Prism, ...] = ()
    radius: int = 8 * MM
    building: int | None = None
    door: int | None = None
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

    def is_touched_by(self, body: Cylinder) -> bool:
        if self.prisms:
            level = (
                each for each in self.prisms if -body.height < body.at[2] - each.base <= each.height
            )
            faces = (nearest_on(prism, body.at) for prism in level)
            return any(distance(face, body.at) <= body.radius + ARMS_REACH for face in faces)
        return any(self.reaches(place, body) for place in self.places)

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
