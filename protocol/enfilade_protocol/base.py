"""The base model, and the small types that every other module shares."""

from dataclasses import field, make_dataclass
from functools import cache
from inspect import cleandoc
from math import isfinite
from typing import Annotated, Any, Literal, Self, dataclass_transform, get_type_hints

import msgspec
from msgspec import Struct, StructMeta, structs
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StringConstraints,
    ValidationError,
)
from pydantic_core import CoreSchema, ErrorDetails, core_schema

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


class _ByKeyword(StructMeta):
    """A struct does not inherit `kw_only`."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        return super().__new__(cls, *arguments, kw_only=True, **options)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class Told(Struct, metaclass=_ByKeyword, frozen=True, gc=False):
    """What only the server writes, dozens of times for each command. It is validated when it is
    read, and not when it is built."""

    def changed(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        twin = _twin(cls)
        schema = handler.generate_schema(twin)
        return core_schema.no_info_wrap_validator_function(
            lambda data, read: data if isinstance(data, cls) else cls(**vars(read(data))),
            schema,
            serialization=core_schema.wrap_serializer_function_ser_schema(
                lambda told, write: write(twin(**structs.asdict(told))), schema=schema
            ),
        )


@cache
def _twin(told: type[Told]) -> type:
    """The same fields in a dataclass, which pydantic can read, write and describe."""
    hints = get_type_hints(told, include_extras=True)
    fields = [(each.name, hints[each.name], _default(each)) for each in structs.fields(told)]
    about = {"description": cleandoc(told.__doc__)} if told.__doc__ else {}
    config = {"__pydantic_config__": {**Model.model_config, "json_schema_extra": about}}
    return make_dataclass(told.__name__, fields, namespace=config, kw_only=True)


def _default(of: structs.FieldInfo) -> Any:
    given = {"default": of.default, "default_factory": of.default_factory}
    return field(**{name: each for name, each in given.items() if each is not msgspec.NODEFAULT})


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

Stage = Literal["seating", "playing", "over"]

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
