"""`enfilade serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from enfilade.cli.installed import InstalledGames
from enfilade.cli.settings import DatabaseOption, DataOption, read_settings, reporting_store_errors
from enfilade.games import GAMES

MOST_OPEN_FILES = 65_536


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 serves your network.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="0 picks a free one.", show_default="8000")
    ] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    redis: Annotated[str | None, typer.Option(help="A redis:// URL, for several nodes.")] = None,
    public_url: Annotated[str | None, typer.Option(help="The address to put in links.")] = None,
    bot_pause: Annotated[
        float | None, typer.Option(help="Seconds before a bot answers.", show_default="0.4")
    ] = None,
) -> None:
    """Serve matches and the web client. Each flag is also a variable, such as ENFILADE_PORT."""
    settings = read_settings(
        host=host,
        port=port,
        data=data,
        database=database,
        redis=redis,
        public_url=public_url,
        bot_pause=bot_pause,
    )
    # These are slow to import, and no other command needs them.
    from enfilade.api.server import listen, run
    from enfilade.geometry import warm_up

    _allow_many_sockets()
    with listen(settings.host, settings.port) as listener, reporting_store_errors():
        typer.echo("Preparing the geometry. The first start takes up to a minute.", err=True)
        warm_up()
        find_game = InstalledGames(settings.data)
        games = [find_game(game).info for game in GAMES]
        run(listener, settings, find_game, games)


def _allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024 files, and let it ask for more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
