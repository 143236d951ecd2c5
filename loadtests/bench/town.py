"""Tables that differ only in how much scenery they have."""

from itertools import product
from random import Random

from enfilade.geometry import INCH
from enfilade_protocol.maps import Feature, TableMap

_LOTS = list(product(range(4 * INCH, 45 * INCH, 4 * INCH), repeat=2))

_SCENERY = (
    Feature(kind="pillar", x=0, y=0, width=600, depth=600, height=760),
    Feature(kind="crate", x=0, y=0, width=400, depth=400, height=300),
    Feature(kind="wall", x=0, y=0, width=600, depth=60, height=500),
    Feature(kind="barrier", x=0, y=0, width=600, depth=60, height=200),
)


def town(features: int) -> TableMap:
    """A 48-inch table with so many pieces, each on a lot four inches square."""
    lots = Random(0).sample(_LOTS, features)
    placed = (
        _SCENERY[n % len(_SCENERY)].model_copy(update={"x": x, "y": y})
        for n, (x, y) in enumerate(lots)
    )
    return TableMap(version=1, name="Town", width=48 * INCH, depth=48 * INCH, features=(*placed,))
