"""The flags that the commands with a store share, and how they lead to that store."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from enfilade.api.settings import Settings
from enfilade.engine.errors import Refusal
from enfilade.store.interface import Store, StoreError
from enfilade.store.opening import SQLITE_FILE, open_store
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


def require_store(data: Path, database: str | None) -> None:
    """Opening a mistyped folder would make a new, empty store in it."""
    if database is None and not (data / SQLITE_FILE).is_file():
        raise Refusal(f"There is no {SQLITE_FILE} in {data}. Check --data.", "not_found")


def with_store(settings: Settings, work: Callable[[Store], Awaitable[None]]) -> None:
    async def opened() -> None:
        async with open_store(settings.data, settings.database) as store:
            await work(store)

    with reporting_store_errors():
        asyncio.run(opened())


@contextmanager
def reporting_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Refusal(str(error), "try_again") from None
