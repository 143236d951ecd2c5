"""A map that a player brings: read from its text, and shown as a match would show it."""

from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.tabletop.maps.building import levels_of, terrain_of
from enfilade.tabletop.maps.faults import map_faults
from enfilade.tabletop.showing import terrain_views
from enfilade.tabletop.showroom import visitor
from enfilade_protocol.base import complaint
from enfilade_protocol.maps import MapReview, TableMap

MOST_MALFORMED = 5


def read_map(text: str) -> TableMap:
    """Raises `Refusal`, with the first few faults, counting features from 1 as the editor does."""
    try:
        return TableMap.model_validate_json(text)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)[:MOST_MALFORMED]
    reasons = []
    for fault in faults:
        place = " ".join(str(p + 1) if isinstance(p, int) else p[:40] for p in fault["loc"])
        reasons.append(f"{place}: {complaint(fault)}." if place else f"{complaint(fault)}.")
    raise Refusal(f"This is not a map that can be read. {' '.join(reasons)}", "malformed")


def review_map(plan: TableMap) -> MapReview:
    table, *zones = terrain_views(visitor(), terrain_of(plan))
    return MapReview.model_validate(
        {"table": table, "zones": zones, "levels": levels_of(plan), "faults": [*map_faults(plan)]}
    )
