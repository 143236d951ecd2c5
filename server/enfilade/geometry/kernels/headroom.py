"""The space above each prism."""

from enfilade.geometry.kernels.layout import (
    BOTTOM,
    FIRST_SIDE,
    HEADROOM,
    SIDE,
    SIDES_END,
    SLACK,
    TOP,
    Floats,
)
from enfilade.geometry.kernels.outlines import leaf


@leaf
def _covers_all(prisms: Floats, upper: int, lower: int) -> bool:
    for side in range(FIRST_SIDE, int(prisms[upper, SIDES_END]), SIDE):
        for corner in range(FIRST_SIDE, int(prisms[lower, SIDES_END]), SIDE):
            dx = prisms[lower, corner] - prisms[upper, side]
            dy = prisms[lower, corner + 1] - prisms[upper, side + 1]
            if dx * prisms[upper, side + 2] + dy * prisms[upper, side + 3] > SLACK:
                return False
    return True


@leaf
def measure(prisms: Floats) -> None:
    """Cuts each prism's headroom down to the lowest one that covers all of it."""
    for lower in range(len(prisms)):
        for upper in range(len(prisms)):
            if prisms[upper, TOP] > prisms[lower, TOP] and _covers_all(prisms, upper, lower):
                space = max(0.0, prisms[upper, BOTTOM] - prisms[lower, TOP])
                prisms[lower, HEADROOM] = min(prisms[lower, HEADROOM], space)
