"""The flags that the benchmark and the endurance run share."""

from typing import Annotated

from typer import Option

Matches = Annotated[int, Option(min=1, max=2000, help="Played at once.")]
Recordings = Annotated[int, Option(min=1, help="Of each game.")]
Commands = Annotated[int | None, Option(min=1, help="Cut each recording short, for a trial.")]
Reuse = Annotated[
    bool, Option(help="Use recordings made by other source. If the rules differ, the run fails.")
]
Publish = Annotated[bool, Option(help="Write the figures into docs/performance.md.")]
