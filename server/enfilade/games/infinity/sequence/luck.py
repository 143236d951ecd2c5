"""Each side's luck: the wounds that its attacks do, against those that the odds promised."""

from collections.abc import Sequence
from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match
from enfilade.games.infinity.odds import wounds_at_least
from enfilade.games.infinity.sequence.contests import Contest
from enfilade.games.infinity.sequence.damage import Blow
from enfilade.games.infinity.sequence.forecast import threats
from enfilade.games.infinity.sequence.saves import wounds_to_kill
from enfilade.games.infinity.table import Table, opponent

_NUDGE = 1e-6
"""Keeps a half thousandth from rounding differently on another machine."""


@dataclass(frozen=True, slots=True)
class LuckTallied(TableEvent[Table]):
    seat: int
    luck: tuple[int, int]

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, luck=self.luck)


def tally_luck(
    match: Match[Table], before: Table, contests: Sequence[Contest], blows: Sequence[Blow]
) -> None:
    """No wound counts beyond those that kill, and a killing blow counts as all of those."""
    attacked = dict.fromkeys(piece for each in contests for piece in each.attempt.victims)
    for victim in (before[piece] for piece in attacked if before[piece].role == "trooper"):
        most, seat = wounds_to_kill(before, victim), opponent(victim.seat)
        volleys, defences = threats(before, contests, victim)
        if expected := sum(wounds_at_least(volleys, defences, most)):
            failed = [
                save
                for blow in blows
                if blow.hit.target.id == victim.id
                and blow.hit.attacker
                and before[blow.hit.attacker].seat == seat
                for save in blow.failed
            ]
            done = min(most, sum(most if save.lethal else save.wounds for save in failed))
            wounds, promised = match.table.armies[seat].luck
            match.emit(
                LuckTallied(seat, (wounds + done, promised + round(1000 * expected + _NUDGE)))
            )
