"""The ready-made tables. Each file has a table's middle and one half, in inches; the other half is
the first turned half round, so that neither side is the better."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from enfilade.geometry import inches
from enfilade_protocol.maps import Atlas, Feature, ReadyMap, TableMap


@cache
def atlas() -> Atlas:
    """Smallest first."""
    maps = (
        _ready(path.name.removesuffix(".toml"), tomllib.loads(path.read_text("utf-8")))
        for path in (files(__package__) / "tables").iterdir()
    )
    return Atlas(maps=tuple(sorted(maps, key=lambda each: (each.map.width, each.id))))


def _ready(key: str, data: dict[str, Any]) -> ReadyMap:
    size = inches(data["size"])
    middle, half = ([_feature(**row) for row in data[part]] for part in ("middle", "half"))
    opposite = (
        each.model_copy(
            update={"x": size - each.x, "y": size - each.y, "turn": (each.turn + 180) % 360}
        )
        for each in half
    )
    features = *middle, *half, *opposite
    plan = TableMap(version=1, name=data["name"], width=size, depth=size, features=features)
    return ReadyMap(id=key, summary=data["summary"], map=plan)


def _feature(at: list[float], size: list[float], **rest: Any) -> Feature:
    (x, y), (width, depth, height) = map(inches, at), map(inches, size)
    return Feature(x=x, y=y, width=width, depth=depth, height=height, **rest)
