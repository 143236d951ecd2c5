"""`enfilade export`, `enfilade import` and `enfilade copy`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from enfilade.cli.files import read_entries
from enfilade.cli.settings import (
    DatabaseOption,
    DataOption,
    read_settings,
    require_store,
    with_store,
)
from enfilade.engine.errors import Refusal
from enfilade.games import find_game
from enfilade.rooms import archive
from enfilade.store.interface import Store
from enfilade.store.opening import copy_match, copy_the_rest, open_store
from enfilade_protocol.logfile import LogError


def export(
    out: Annotated[Path, typer.Option(help="A folder for one log per match.")],
    matches: Annotated[
        list[str] | None, typer.Argument(help="Match ids. By default, every finished match.")
    ] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Write the logs of finished matches."""
    settings = read_settings(data=data, database=database)
    require_store(settings.data, settings.database)

    async def work(store: Store) -> None:
        named = [match.strip().lower() for match in matches or ()]
        chosen = named or await archive.finished_matches(store)
        out.mkdir(parents=True, exist_ok=True)
        for match in chosen:
            log = await archive.export_log(store, match)
            (out / f"{match}.jsonl").write_bytes(log)
        typer.echo(f"Logs written to {out}: {len(chosen)}.")

    with_store(settings, work)


def import_logs(
    logs: Annotated[list[Path], typer.Argument(help="Logs of finished matches.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Verify logs, and add them to a server's matches to be watched and replayed."""

    async def work(store: Store) -> None:
        for log in logs:
            entries = read_entries(log)
            try:
                match = await archive.import_log(store, find_game, entries)
            except LogError as error:
                raise LogError(f"{log}: {error}") from None
            typer.echo(f"{log}: /m/{match}/watch")

    with_store(read_settings(data=data, database=database), work)


def copy(data: DataOption = None, database: DatabaseOption = None) -> None:
    """Copy a SQLite installation into Postgres: live matches, seats, chat, accounts, shelves."""
    settings = read_settings(data=data, database=database)
    if settings.database is None:
        raise Refusal("Name the Postgres to copy into, with --database.", "malformed")
    require_store(settings.data, None)

    async def work(target: Store) -> None:
        console = Console(stderr=True)
        async with open_store(settings.data, None) as source:
            matches = await source.matches()
            shown = track(matches, "Copying", console=console, disable=not console.is_terminal)
            copied = sum([await copy_match(match, source, target) for match in shown])
            await copy_the_rest(source, target, set(matches))
        typer.echo(f"Matches copied: {copied}. Already there: {len(matches) - copied}.")

    with_store(settings, work)
