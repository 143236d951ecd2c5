"""Sight between cylinders.

Each silhouette is a few upright columns on the side that faces the other. For one pair of columns,
everything in between is a rectangle in their common plane, and hides from each height of eye one
run of the target column's rows. A column's rows are the bits of an integer.
"""

import math

import numpy as np
from numpy.typing import NDArray

from enfilade.geometry.kernels.layout import (
    BOTTOM,
    HEIGHT,
    RADIUS,
    TOP,
    Body,
    Floats,
    Ints,
    Vector,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.outlines import (
    box_is_near,
    circle_span,
    covers,
    kernel,
    leaf,
    norm,
    outline_span,
)

INSET = 10.0
"""A silhouette's outer millimetre neither sees nor is seen: a sliver is not a target."""
SEAM = 1.0
"""Solids are widened by this much, so that no ray slips between two that meet."""
COLUMNS = 5
FINE_COLUMNS = 12
EYES = 5
ROWS = 24
ALL_ROWS = (1 << ROWS) - 1

Flanks = tuple[tuple[Vector, Vector], tuple[Vector, Vector]]
"""The two outermost lines between a pair of bodies, seen from above."""


@leaf
def _body(models: Floats, row: int) -> Body:
    return models[row, X], models[row, Y], models[row, Z], models[row, RADIUS], models[row, HEIGHT]


@leaf
def _heights(body: Body) -> tuple[float, float]:
    inset = min(INSET, body[4] / 4)
    return body[2] + inset, body[2] + body[4] - inset


@leaf
def _column(body: Body, other: Body, index: int, count: int) -> Vector:
    """Columns run from edge to edge across the near side. Number `count` is at the back."""
    dx, dy = other[0] - body[0], other[1] - body[1]
    if dx == 0 and dy == 0:
        dx = 1.0
    scale = max(0.0, body[3] - INSET) / norm(dx, dy)
    across, ahead = 0.0, -1.0
    if index < count:
        across = 2 * index / (count - 1) - 1
        ahead = math.sqrt(1 - across * across)
    return (
        body[0] + scale * (ahead * dx - across * dy),
        body[1] + scale * (ahead * dy + across * dx),
        body[2],
    )


@leaf
def _walls_off(solids: Floats, row: int, a: Body, b: Body, flanks: Flanks) -> bool:
    """Whether this solid alone cuts every line: it is tall enough and crosses both flanks."""
    (a_low, a_high), (b_low, b_high) = _heights(a), _heights(b)
    if solids[row, BOTTOM] > min(a_low, b_low) or solids[row, TOP] < max(a_high, b_high):
        return False
    for start, end in flanks:
        enters, leaves = outline_span(solids, row, start, end, SEAM)
        if not 0 < enters <= leaves < 1:
            return False
    return True


@leaf
def _gather(solids: Floats, blockers: Floats, a: Body, b: Body, near: Ints) -> int:
    """Lists what might stand between two bodies, blockers numbered after solids."""
    start, end, margin = (a[0], a[1], a[2]), (b[0], b[1], b[2]), max(a[3], b[3]) + SEAM
    low, high = min(a[2], b[2]), max(a[2] + a[4], b[2] + b[4])
    count = 0
    for row in range(len(solids)):
        near[count] = row
        in_range = (solids[row, TOP] > low) & (solids[row, BOTTOM] < high)
        count += in_range & box_is_near(solids, row, start, end, margin)
    for row in range(len(blockers)):
        body = _body(blockers, row)
        enters, leaves = circle_span(body[0], body[1], body[3] + margin, start, end)
        if enters <= leaves and body != a and body != b:
            near[count] = len(solids) + row
            count += 1
    return count


@leaf
def _rectangle(
    solids: Floats, blockers: Floats, item: int, start: Vector, end: Vector
) -> tuple[float, float, float, float]:
    """Where a solid or blocker cuts the plane of two columns: its span, bottom and top."""
    if item < len(solids):
        enters, leaves = outline_span(solids, item, start, end, SEAM)
        return enters, leaves, solids[item, BOTTOM], solids[item, TOP]
    x, y, z, radius, height = _body(blockers, item - len(solids))
    enters, leaves = circle_span(x, y, radius, start, end)
    return enters, leaves, z, z + height


@leaf
def _shadow(cut: tuple[float, float, float, float], eye: float, low: float, high: float) -> int:
    """The rows from `low` to `high` that a rectangle hides from an eye."""
    enters, leaves = max(cut[0], 1e-9), max(cut[1], 1e-9)
    bottom, top = cut[2] - eye, cut[3] - eye
    pitch = max(high - low, 1e-9) / (ROWS - 1)
    first = (eye + bottom / (enters if bottom < 0 else leaves) - low) / pitch
    last = (eye + top / (enters if top > 0 else leaves) - low) / pitch
    if last < 0 or first > ROWS - 1:
        return 0
    return (2 << int(min(last, ROWS - 1.0))) - (1 << math.ceil(max(first, 0.0)))


@leaf
def _rows_seen(
    solids: Floats,
    blockers: Floats,
    near: Ints,
    ends: tuple[Vector, Vector],
    bodies: tuple[Body, Body],
    hidden: Ints,
) -> int:
    """The rows of the second column that some eye on the first one sees."""
    (eye_low, eye_high), (low, high) = _heights(bodies[0]), _heights(bodies[1])
    for eye in range(EYES):
        hidden[eye] = 0
    hidden_from_all = 0
    for slot in range(len(near)):
        cut = _rectangle(solids, blockers, near[slot], ends[0], ends[1])
        if cut[0] > cut[1]:
            continue
        if cut[2] <= min(eye_low, low) and cut[3] >= max(eye_high, high):
            # What stops one pair of columns is likely to stop the next, so it goes first.
            near[0], near[slot] = near[slot], near[0]
            return 0
        hidden_from_all = ALL_ROWS
        for eye in range(EYES):
            hidden[eye] |= _shadow(
                cut, eye_low + (eye_high - eye_low) * eye / (EYES - 1), low, high
            )
            hidden_from_all &= hidden[eye]
        if hidden_from_all == ALL_ROWS:
            return 0
    return ALL_ROWS & ~hidden_from_all


@leaf
def _in_sight(solids: Floats, blockers: Floats, a: Body, b: Body, near: Ints, hidden: Ints) -> bool:
    # Taking each pair in one fixed order makes the answer symmetric, rounding included.
    if b < a:
        a, b = b, a
    flanks = (_column(a, b, 0, 2), _column(b, a, 1, 2)), (_column(a, b, 1, 2), _column(b, a, 0, 2))
    # Along a path, the wall that hid the last place usually hides this one.
    if near[0] < len(solids) and _walls_off(solids, near[0], a, b, flanks):
        return False
    count = _gather(solids, blockers, a, b, near)
    for slot in range(count):
        if near[slot] < len(solids) and _walls_off(solids, near[slot], a, b, flanks):
            near[0] = near[slot]
            return False
    for mine in range(COLUMNS + 1):
        start = _column(a, b, mine, COLUMNS)
        for theirs in range(COLUMNS + 1):
            ends = start, _column(b, a, theirs, COLUMNS)
            if _rows_seen(solids, blockers, near[:count], ends, (a, b), hidden):
                return True
    return False


@kernel
def in_sight(solids: Floats, blockers: Floats, a: Body, b: Body) -> bool:
    near = np.zeros(len(solids) + len(blockers) + 1, np.int64)
    return _in_sight(solids, blockers, a, b, near, np.empty(EYES, np.int64))


@kernel
def share_seen(solids: Floats, blockers: Floats, viewer: Body, target: Body) -> float:
    """The share of the target's outline that some point of the viewer sees."""
    near = np.zeros(len(solids) + len(blockers) + 1, np.int64)
    near = near[: _gather(solids, blockers, viewer, target, near)]
    hidden = np.empty(EYES, np.int64)
    seen = 0
    for theirs in range(FINE_COLUMNS):
        end, rows = _column(target, viewer, theirs, FINE_COLUMNS), 0
        for mine in range(COLUMNS + 1):
            ends = _column(viewer, target, mine, COLUMNS), end
            rows |= _rows_seen(solids, blockers, near, ends, (viewer, target), hidden)
            if rows == ALL_ROWS:
                break
        for row in range(ROWS):
            seen += (rows >> row) & 1
    return seen / (FINE_COLUMNS * ROWS)


@leaf
def _lifted(solids: Floats, x: float, y: float, z: float) -> float:
    """The height of a place or, if it is inside a solid, of where a vaulting model would be."""
    row = 0
    while row < len(solids):
        if solids[row, BOTTOM] <= z < solids[row, TOP] and covers(solids, row, (x, y, z), -SEAM):
            z, row = solids[row, TOP], 0
        else:
            row += 1
    return z


@kernel
def sample(solids: Floats, path: Floats, step: float) -> Floats:
    """The vertices, and places at most `step` apart: x, y, z and the distance along the path."""
    rows, travelled = [(path[0, X], path[0, Y], path[0, Z], 0.0)], 0.0
    for leg in range(len(path) - 1):
        x, y, z = path[leg, X], path[leg, Y], path[leg, Z]
        dx, dy, dz = path[leg + 1, X] - x, path[leg + 1, Y] - y, path[leg + 1, Z] - z
        length = math.sqrt(dx * dx + dy * dy + dz * dz)
        count = math.ceil(length / step)
        for index in range(1, count + 1):
            share, along = index / count, travelled + length * index / count
            rows.append((x + dx * share, y + dy * share, z + dz * share, along))
        travelled += length
    places: Floats = np.rint(np.array(rows))
    for place in places:
        place[Z] = _lifted(solids, place[X], place[Y], place[Z])
    return places


@kernel
def _in_the_fan(
    solids: Floats, blockers: Floats, start: Vector, end: Vector, margin: float
) -> tuple[Floats, Floats]:
    """The solids and blockers that may be within `margin` of a segment."""
    near_solids, near_blockers = np.empty(len(solids), np.bool_), np.empty(len(blockers), np.bool_)
    for row in range(len(solids)):
        near_solids[row] = box_is_near(solids, row, start, end, margin)
    for row in range(len(blockers)):
        x, y, _, radius, _ = _body(blockers, row)
        enters, leaves = circle_span(x, y, radius + margin, start, end)
        near_blockers[row] = enters <= leaves
    return solids[near_solids], blockers[near_blockers]


@kernel
def sweep(
    solids: Floats, blockers: Floats, mover: Body, places: Floats, watchers: Floats
) -> NDArray[np.int8]:
    """For each watcher and place, whether they see each other."""
    seen = np.zeros((len(watchers), len(places)), np.int8)
    near = np.zeros(len(solids) + len(blockers) + 1, np.int64)
    hidden = np.empty(EYES, np.int64)
    middle, spread = (places[len(places) // 2, X], places[len(places) // 2, Y], 0.0), 0.0
    for place in range(len(places)):
        spread = max(spread, norm(places[place, X] - middle[0], places[place, Y] - middle[1]))
    for row in range(len(watchers)):
        watcher = _body(watchers, row)
        margin = spread + max(mover[3], watcher[3]) + SEAM
        scenery, models = _in_the_fan(solids, blockers, middle, watcher[:3], margin)
        for place in range(len(places)):
            body = places[place, X], places[place, Y], places[place, Z], mover[3], mover[4]
            seen[row, place] = _in_sight(scenery, models, body, watcher, near, hidden)
    return seen
