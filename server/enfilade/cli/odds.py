"""`enfilade odds`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from enfilade.cli.files import read_text
from enfilade.engine.errors import Refusal
from enfilade_protocol.base import explain

GAME = "infinity-n3"
MOST_BYTES = 5_000_000
PLACES = 6


def odds(
    active: Annotated[
        str | None, typer.Argument(help='The active trooper: "HMG on 15, ARM 3, W 2".')
    ] = None,
    reactive: Annotated[
        str, typer.Argument(help='Its target: "Dodge on 10, ARM 1, cover", or only "ARM 1".')
    ] = "",
    game: Annotated[str, typer.Option(help=f"Only {GAME} so far.")] = GAME,
    batch: Annotated[
        Path | None, typer.Option(help="A file of exchanges, one JSON object a line.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the chances as JSON.")] = False,
) -> None:
    """Work out the exact odds of an exchange of fire.

    The number after "on" is the final Attribute, with all its MODs.
    """
    if game != GAME:
        raise Refusal(f"There are odds only for {GAME}; not for {game!r}.")
    if batch and not active:
        _answer_batch(batch)
    elif active and not batch:
        _answer_one(active, reactive, as_json)
    else:
        raise Refusal(
            'Give either two troopers, such as "HMG on 15" "Dodge on 10", or --batch FILE.'
        )


def _answer_batch(path: Path) -> None:
    """Nothing is printed unless every line is sound."""
    from enfilade.games.infinity.firefight import Exchange

    exchanges = []
    for number, line in enumerate(read_text(path, MOST_BYTES).split("\n"), 1):
        try:
            exchanges += [Exchange.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise Refusal(f"{path}, line {number}: {explain(error)}.", "malformed") from None
    if not exchanges:
        raise Refusal(f"{path} is empty.", "malformed")
    for exchange in exchanges:
        typer.echo(json.dumps(_rounded(exchange.odds())))


def _answer_one(active: str, reactive: str, as_json: bool) -> None:
    from enfilade.games.infinity.firefight import Fighter

    first, second = Fighter.read(active, active=True), Fighter.read(reactive, active=False)
    if not (first.mode or second.mode):
        raise Refusal('Neither trooper attacks: name a weapon, as in "Combi Rifle on 14".')
    suffered = {"reactive": second.fates_against(first), "active": first.fates_against(second)}
    if as_json:
        typer.echo(json.dumps(_rounded({f"{side}_is": fates for side, fates in suffered.items()})))
        return
    for side, fates in suffered.items():
        for fate, chance in fates.items():
            typer.echo(f"{chance:7.2%}  The {side} trooper is {fate}")


def _rounded(chances: Any) -> Any:
    if isinstance(chances, dict):
        return {key: _rounded(each) for key, each in chances.items()}
    return list(map(_rounded, chances)) if isinstance(chances, list) else round(chances, PLACES)
