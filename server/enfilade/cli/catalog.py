"""`enfilade catalog`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from enfilade.cli.settings import DataOption, read_settings
from enfilade.engine.errors import Refusal

app = typer.Typer(help="The lists from which rosters are built.", no_args_is_help=True)


@app.command("import")
def import_armies(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of MayaNet files.")],
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Import Infinity N3 armies into this installation, in place of any imported before."""
    from enfilade.games.infinity.importing.importer import import_folder

    home = read_settings(data=data).data
    library, report = import_folder(folder)
    path = library.save(home)
    if as_json:
        typer.echo(report.model_dump_json())
        return
    for each in report.unplayable:
        typer.echo(f"{each.faction}, {each.unit}, {each.option}: needs {', '.join(each.needs)}.")
    for printed, name in report.corrected.items():
        typer.echo(f"Read {printed!r} as {name}.")
    for assumption, touched in report.assumed.items():
        typer.echo(f"{assumption}, in {touched.options} option(s) of {', '.join(touched.units)}.")
    typer.echo(f"Factions: {', '.join(report.factions) or 'none'}.")
    typer.echo(f"{report.units} units; {report.playable} of {report.options} options are playable.")
    typer.echo(f"Saved in {path}. A server offers them from its next start.")


@app.command()
def show(
    game: Annotated[str, typer.Option(help="star-breach.")],
    warband: Annotated[str | None, typer.Option(help="Only this one, by id or name.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON only.")] = False,
) -> None:
    """List each warband's soldiers, weapons and relics."""
    if game != "star-breach":
        raise Refusal(f"The game to show must be star-breach; not {game!r}.", "not_found")
    # A game is loaded only by a command that needs it.
    from enfilade.games.star_breach.anthology import anthology

    warbands = anthology(warband)
    if as_json:
        typer.echo(json.dumps({"warbands": warbands}))
        return
    console = Console(markup=False, highlight=False)
    for each in warbands:
        console.rule(f"{each['name']} ({each['id']})")
        for rule in each["rules"]:
            console.print(f"{rule['name']}: {rule['summary']}")
        console.print(*_tables(each))


def _tables(warband: dict[str, Any]) -> Iterator[Table]:
    yield _table("Soldier", ("m", "i", "h", "a", "cost"), warband["soldiers"])
    yield _table("Weapon", ("cost", "range", "rolls", "damage"), warband["weapons"])
    yield _table("Relic", ("cost",), warband["relics"])


def _table(kind: str, numbers: tuple[str, ...], rows: Iterable[dict[str, Any]]) -> Table:
    table = Table(kind, *map(str.title, numbers), "Notes", box=box.SIMPLE_HEAD)
    for row in rows:
        figures = ("–" if row[key] is None else str(row[key]) for key in numbers)
        table.add_row(row["name"], *figures, _notes(row))
    return table


def _notes(row: dict[str, Any]) -> str:
    marks = [row.get("role"), row.get("tag")]
    marks += [flag for flag in ("unique", "mech", "psychic", "area", "grenade") if row.get(flag)]
    marks += [{"mech": "mechs only", "either": "soldiers or mechs"}.get(row.get("fits", ""))]
    marks += [row.get("combat") and f"{row['combat']:+} in close combat", *row.get("rules", ())]
    marks += [row.get("only") and f"{' or '.join(row['only'])} only"]
    loadout = (f"{slot}: {text}" for slot, text in row.get("loadout", {}).items())
    return "\n".join(filter(None, (", ".join(filter(None, marks)), row.get("summary"), *loadout)))
