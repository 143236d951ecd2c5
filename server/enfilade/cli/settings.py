"""The flags that the commands with a store share, and how they become settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from enfilade.api.settings import Settings
from enfilade.engine.errors import Refusal
from enfilade.store.interface import StoreError
from enfilade_protocol.base import explain

DataOption = Annotated[
    Path | None, typer.Option(help="The folder of the SQLite file.", show_default="enfilade-data")
]
DatabaseOption = Annotated[
    str | None, typer.Option(help="A postgresql:// URL, to use instead of SQLite.")
]


def read_settings(**flags: Any) -> Settings:
    """A flag that was given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = explain(error).replace("Value error, ", "")
        raise Refusal(f"A setting is wrong. {fault}.", "malformed") from None


@contextmanager
def reporting_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Refusal(str(error), "try_again") from None
