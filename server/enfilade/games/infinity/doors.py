"""Doors: the scenery that troopers can open and close."""

from dataclasses import dataclass

from enfilade.geometry import MM, Point, Prism
from enfilade_protocol.views import TokenView


@dataclass(frozen=True, slots=True)
class Door:
    """While it is closed, its `leaf` is part of the terrain."""

    leaf: Prism
    open: bool = True

    @property
    def at(self) -> Point:
        xs, ys = zip(*self.leaf.polygon, strict=True)
        return sum(xs) // len(xs), sum(ys) // len(ys), self.leaf.base

    def view(self, number: int) -> TokenView:
        label = f"Door {number + 1} ({'open' if self.open else 'closed'})"
        return TokenView(id=f"door:{number}", label=label, at=self.at, radius=8 * MM, scenery=True)
