"""`enfilade reset-password`."""

from typing import Annotated

import typer

from enfilade.cli.settings import (
    DatabaseOption,
    DataOption,
    read_settings,
    require_store,
    with_store,
)
from enfilade.rooms import accounts
from enfilade.store.interface import Store


def reset_password(
    name: Annotated[str, typer.Argument(help="The account's name.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Give an account a random password, print it, and sign the account out everywhere."""
    settings = read_settings(data=data, database=database)
    require_store(settings.data, settings.database)

    async def work(store: Store) -> None:
        typer.echo(await accounts.reset_password(store, name))

    with_store(settings, work)
