"""The `enfilade` command."""

import sys

import typer

from enfilade.cli import catalog, roster
from enfilade.cli.accounts import reset_password
from enfilade.cli.archive import copy, export, import_logs
from enfilade.cli.logs import replay, verify
from enfilade.cli.odds import odds
from enfilade.cli.serve import serve
from enfilade.cli.simulate import simulate
from enfilade.engine.errors import Refusal
from enfilade_protocol.logfile import LogError

app = typer.Typer(
    help="An online referee for Infinity N3 and Star Breach.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(simulate)
app.command()(replay)
app.command()(verify)
app.command()(odds)
app.command()(export)
app.command("import")(import_logs)
app.command()(copy)
app.command()(reset_password)
app.add_typer(catalog.app, name="catalog")
app.add_typer(roster.app, name="roster")


def main() -> None:
    """Runs a command. Bad input ends in one line on standard error, never in a traceback."""
    try:
        app()
    except (Refusal, LogError, OSError) as error:
        sys.exit(f"enfilade: {error}")
