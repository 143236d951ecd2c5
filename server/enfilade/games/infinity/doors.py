"""Doors: the scenery that troopers can open and close."""

from dataclasses import dataclass

from enfilade.games.infinity.structures import AccessWidth
from enfilade.geometry import MM, Point, Prism
from enfilade_protocol.views import TokenView


@dataclass(frozen=True, slots=True)
class Door:
    """While it is closed, its `leaf` is part of the terrain.

    One with a `lock` needs a Hacker's or an Engineer's WIP Roll, with that MOD. Nobody can work
    one that is `stuck`.
    """

    leaf: Prism
    open: bool = True
    width: AccessWidth = "Cargo"
    lock: int | None = None
    stuck: bool = False

    @property
    def at(self) -> Point:
        xs, ys = zip(*self.leaf.polygon, strict=True)
        return sum(xs) // len(xs), sum(ys) // len(ys), self.leaf.base

    def view(self, number: int) -> TokenView:
        facts = ["open" if self.open else "closed"]
        facts += [f"{self.width} Gate"] * (self.width != "Cargo")
        facts += ["Hackable"] * (self.lock is not None)
        label = f"Door {number + 1} ({', '.join(facts)})"
        return TokenView(id=f"door:{number}", label=label, at=self.at, radius=8 * MM, scenery=True)
