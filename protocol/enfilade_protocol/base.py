"""The base model, and the small types that every other module shares."""

from dataclasses import dataclass, field
from inspect import cleandoc
from math import isfinite
from typing import Annotated, Any, Literal, dataclass_transform

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)
from pydantic_core import ErrorDetails

PROTOCOL_VERSION = 1
MOST_NESTING = 16


class Model(BaseModel):
    """Immutable, and closed to fields that it does not declare."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


class Sent(Model):
    """What only clients write, so that its schema lets them leave defaults out."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)


def _describe(schema: dict[str, Any], told: type) -> None:
    if told.__doc__ and not told.__doc__.startswith(f"{told.__name__}("):
        schema["description"] = cleandoc(told.__doc__)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Told:
    """What only the server writes: a dataclass, which is validated when read but not when built.

    The server builds dozens for each command, so it is the type checker that keeps them frozen.
    """

    __pydantic_config__ = Model.model_config | ConfigDict(json_schema_extra=_describe)

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, unsafe_hash=True)(cls)


Length = Annotated[int, Field(ge=-100_000, le=100_000)]
"""Tenths of a millimetre: an inch is 254."""

Point = tuple[Length, Length, Length]
"""Along the table's width, along its depth, and up, from one corner."""

Polygon = tuple[tuple[Length, Length], ...]
"""The corners of a convex outline, counter-clockwise."""

Degrees = Annotated[int, Field(ge=0, lt=360)]
"""A facing: 0 looks along the table's width, 90 along its depth."""

Seat = Annotated[int, Field(ge=0, le=5)]

Audience = Seat | Literal["spectator", "all"]
"""Whom a view is for. "all" sees every secret: it is for replays and commentators."""

Role = Literal["player", "spectator", "commentator", "referee", "organiser"]
"""What someone is to a match. An organiser may do all that a referee may."""

_IDENTIFIER = r"^[A-Za-z0-9_.:-]{1,64}$"
_NO_CONTROLS = r"^[^\x00-\x1f\x7f-\x9f]*$"
_PATTERNS_IN_WORDS = {
    _IDENTIFIER: "It must be 1 to 64 letters, digits or any of _.:-",
    _NO_CONTROLS: "It may hold no line break, tab or other control character",
}

Token = Annotated[str, StringConstraints(pattern=_IDENTIFIER)]
"""An identifier that a client may send."""


def one_line(most: int) -> StringConstraints:
    return StringConstraints(
        strip_whitespace=True, min_length=1, max_length=most, pattern=_NO_CONTROLS
    )


Name = Annotated[str, one_line(32)]
"""What a player is called: up to 32 characters, none of them a control character."""

Tone = Literal["plain", "good", "bad", "warning", "secret"]

Waiting = Literal["always", "when_possible", "never"]
"""When a seat's reaction windows open. A window that opened only for a hidden piece would give
the piece away, so the choice is public and the default is "always"."""


def _plain(value: Any, depth: int = 0) -> Any:
    if depth > MOST_NESTING:
        raise ValueError(f"it is nested more than {MOST_NESTING} deep")
    if isinstance(value, float) and not isfinite(value):
        raise ValueError("it holds a number that is not finite")
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _plain(part, depth + 1)
    return value


Document = Annotated[dict[str, Any], AfterValidator(_plain)]
"""A JSON object in a format of its own, such as a roster."""


class Modifier(Told):
    """One term of a roll, with its source."""

    label: str
    value: int


def explain(error: ValidationError) -> str:
    """The first fault of a validation, in one short line."""
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part)[:40] for part in fault["loc"][:8])
    return f"{place}: {complaint(fault)}" if place else complaint(fault)


def complaint(fault: ErrorDetails) -> str:
    """A regular expression would tell a player nothing."""
    return _PATTERNS_IN_WORDS.get(fault.get("ctx", {}).get("pattern", ""), fault["msg"][:200])
