"""Cylinders among prisms: measures, sight, cover, movement and routes. Knows no game.

Lengths are integers of 0.1 mm, and facings whole degrees counter-clockwise from +x.

- `shapes`: what stands on a table. `generator` and `scenery`: seeded tables.
- `measures` and `paths`: gaps, contact, arcs, outlines, and points along a path.
- `sight`: who sees whom, how much of them, and from where along a path.
- `blasts`: templates, and whom they reach.
- `mobility`: how a model moves and what is in its way.
- `standing`, `movement` and `routes`: legal places, legal paths, and finding them.
- `heights` and `walls`: leaps, ledges and climbing. `holes`: scenery with a piece cut out.

`packing`, `course` and `ways` prepare the work of the compiled `kernels`.
"""

from enfilade.geometry.blasts import Blast, BlastShape
from enfilade.geometry.generator import generate_table
from enfilade.geometry.measures import (
    base_inside,
    base_touches,
    bearing,
    distance,
    gap,
    gap_to_point,
    gap_to_table_edge,
    horizontal_distance,
    horizontal_gap,
    in_area,
    in_front_arc,
    overlapping,
    point_at_bearing,
    rectangle,
    regular_polygon,
    touching,
    within,
)
from enfilade.geometry.mobility import (
    NO_OBSTACLES,
    Blocker,
    Fault,
    Mobility,
    Obstacles,
    Route,
    Travel,
)
from enfilade.geometry.movement import check_path, legal_part
from enfilade.geometry.paths import (
    PathPoint,
    areas_on_path,
    cut_path,
    lies_between,
    nearest_on_path,
    path_length,
    point_along,
)
from enfilade.geometry.routes import contact_within, find_route, route_to_contact
from enfilade.geometry.shapes import (
    INCH,
    MM,
    TOLERANCE,
    Area,
    Cylinder,
    Ladder,
    Path,
    Point,
    Polygon,
    Prism,
    PrismKind,
    Terrain,
    inches,
)
from enfilade.geometry.sight import (
    in_sight,
    path_samples,
    percent_covered,
    percent_visible,
    prisms_near,
    sees_point,
    sight_along,
)
from enfilade.geometry.standing import nearest_standing_place, standing_fault, surfaces_at
from enfilade.geometry.warming import warm_up

__all__ = [
    "INCH",
    "MM",
    "NO_OBSTACLES",
    "TOLERANCE",
    "Area",
    "Blast",
    "BlastShape",
    "Blocker",
    "Cylinder",
    "Fault",
    "Ladder",
    "Mobility",
    "Obstacles",
    "Path",
    "PathPoint",
    "Point",
    "Polygon",
    "Prism",
    "PrismKind",
    "Route",
    "Terrain",
    "Travel",
    "areas_on_path",
    "base_inside",
    "base_touches",
    "bearing",
    "check_path",
    "contact_within",
    "cut_path",
    "distance",
    "find_route",
    "gap",
    "gap_to_point",
    "gap_to_table_edge",
    "generate_table",
    "horizontal_distance",
    "horizontal_gap",
    "in_area",
    "in_front_arc",
    "in_sight",
    "inches",
    "legal_part",
    "lies_between",
    "nearest_on_path",
    "nearest_standing_place",
    "overlapping",
    "path_length",
    "path_samples",
    "percent_covered",
    "percent_visible",
    "point_along",
    "point_at_bearing",
    "prisms_near",
    "rectangle",
    "regular_polygon",
    "route_to_contact",
    "sees_point",
    "sight_along",
    "standing_fault",
    "surfaces_at",
    "touching",
    "warm_up",
    "within",
]
