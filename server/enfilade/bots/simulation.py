"""Whole matches between bots, with no server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from enfilade.bots import find_bot
from enfilade.bots.bot import Bot, play
from enfilade.engine.game import Game
from enfilade.engine.match import StepFunction
from enfilade.engine.referee import Commit, Referee
from enfilade.engine.state import Force, Setup
from enfilade_protocol.logfile import write_log
from enfilade_protocol.views import Result

MOST_COMMANDS = 20_000


class BrokenMatch(Exception):
    """A match did not finish, or left the table in a state that the rules do not allow."""


@dataclass(frozen=True)
class Simulated:
    log: bytes
    commands: int
    events: int
    result: Result


def simulate(
    game: Game[Any],
    setup: Setup,
    bots: Sequence[str],
    seed: str,
    forces: Sequence[Force] | None = None,
    find_bot: Callable[[str], Bot] = find_bot,
) -> Simulated:
    """Plays one match, a bot to a seat. The same arguments always give the same log."""
    chance, rows = Random(seed), list[bytes]()

    def next_step(table: Any) -> StepFunction[Any]:
        if faults := list(game.audit(table)):
            raise BrokenMatch(f"With seed {seed}, after command {len(rows)}: {faults[0]}")
        return game.next_step(table)

    def keep(commit: Commit[Any]) -> None:
        referee.confirm(commit)
        rows.append(commit.row)

    audited = replace(game, next_step=next_step)
    referee, opening = Referee.open(audited, setup, f"{chance.getrandbits(256):064x}")
    keep(opening)
    for seat, bot in enumerate(bots):
        force = forces[seat] if forces else chance.choice(game.ready_forces(setup))
        keep(referee.seat(seat, f"{bot.title()} {seat + 1}", force, bot))
    while (result := referee.state.record.result) is None:
        if len(rows) > MOST_COMMANDS:
            raise BrokenMatch(f"With seed {seed}, the match outlasts {MOST_COMMANDS} commands.")
        prompt = next(chair.prompt for chair in referee.state.record.chairs if chair.prompt)
        keep(play(referee, prompt, find_bot(bots[prompt.seat]), chance))
    if any(s.lines and s.total != sum(line.points for line in s.lines) for s in result.scores):
        raise BrokenMatch(f"With seed {seed}, a score is not the sum of its lines.")
    return Simulated(write_log(rows), len(rows), sum(row.count(b"\n") for row in rows), result)
