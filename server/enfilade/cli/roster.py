"""`enfilade roster`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from enfilade.cli.files import read_text
from enfilade.cli.installed import InstalledGames
from enfilade.cli.settings import DataOption, read_settings
from enfilade.engine.errors import Refusal
from enfilade.engine.rosters import MOST_ROSTER_BYTES, read_any
from enfilade.games import GAMES

app = typer.Typer(help="Work with army lists and warbands.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A roster: TOML, JSON or a pasted list.")],
    game: Annotated[str, typer.Option(help=" or ".join(GAMES))],
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """List every rule that a roster breaks. Exits with 1 if there is any."""
    rules = InstalledGames(read_settings(data=data).data)(game).rosters
    if rules is None:
        raise Refusal(f"{game} has only ready-made forces, and no rosters to check.", "not_found")
    reading = read_any(read_text(file, MOST_ROSTER_BYTES), rules.paste)
    review = rules.review(reading.roster)
    review = review.model_copy(update={"faults": (*map(str, reading.doubts), *review.faults)})
    if as_json:
        typer.echo(json.dumps({"legal": not review.faults, **review.model_dump()}))
    else:
        typer.echo(f"{review.name or file.name} is {'not ' * bool(review.faults)}legal.")
        for total in review.totals:
            typer.echo(f"  {total.label}: {total.spent:g} of {total.limit:g}")
        for fault in review.faults:
            typer.echo(f"- {fault}")
        for warning in review.warnings:
            typer.echo(f"Note: {warning}")
    raise typer.Exit(1 if review.faults else 0)
