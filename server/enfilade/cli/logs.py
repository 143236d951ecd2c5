"""`enfilade replay` and `enfilade verify`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.json import encode

from enfilade.cli.files import read_entries
from enfilade.engine import verify as checking
from enfilade.engine.history import History, parse_audience
from enfilade.games import find_game
from enfilade_protocol.narration import Heading, Narration, Roll

LogArgument = Annotated[Path, typer.Argument(help="A match's log, as a .jsonl file.")]


def replay(
    log: LogArgument,
    audience: Annotated[
        str, typer.Option("--as", help="all, spectator or seat:N, counting from 0.")
    ] = "all",
    json: Annotated[bool, typer.Option("--json", help="Print one frame a line.")] = False,
) -> None:
    """Tell a match as one audience saw it."""
    viewpoint = parse_audience(audience)
    history = History(find_game, list(read_entries(log)))
    for frame in history.frames(viewpoint):
        for line in [encode(frame).decode()] if json else map(_in_words, frame.events):
            typer.echo(line)


def verify(log: LogArgument) -> None:
    """Check that a log is whole and unaltered, and that every die came from its seed."""
    history = checking.verify(find_game, read_entries(log))
    dice = sum(history.state.record.drawn.values())
    typer.echo(f"The log is sound: {len(history.entries)} events, {dice} dice.")


def _in_words(narration: Narration) -> str:
    match narration:
        case Heading(text=text):
            line = f"== {text} =="
        case Roll(text=text, dice=dice, terms=terms, goal=goal, outcome=outcome):
            faces = ", ".join(
                str(die.face) if die.verdict == "plain" else f"{die.face} {die.verdict}"
                for die in dice
            )
            arithmetic = ", ".join(f"{term.label} {term.value:+}" for term in terms)
            line = " | ".join(filter(None, (f"{text}: [{faces}]", arithmetic, goal, outcome)))
        case _:
            line = narration.text
    # A log is anyone's file, and its text must not be able to drive the terminal.
    return "".join(char if char.isprintable() else " " for char in line)
