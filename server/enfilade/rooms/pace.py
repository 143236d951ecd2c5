"""How long a node waits, and for what."""

from dataclasses import dataclass

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.state import Record
from enfilade.store.interface import Alarm


@dataclass(frozen=True, slots=True)
class Pace:
    """All in seconds."""

    beat: float = 0.2
    """An answer that may set off standing orders is shown after a whole number of these."""
    bot_pause: float = 0.4
    """Before a bot answers, so that people can follow."""
    commentary_delay: int = 300
    """The least by which the view of everything is held back."""
    idle: float = 300
    """Before a match that nobody attends leaves memory."""
    lease: float = 1.0
    """Before a turn that a silent node held may be claimed by another."""
    tick: float = 0.25
    """Between renewals of leases and, while the bus is down, between looks at the store."""
    poll: float = 1.0
    """Between looks at the store, in case a notice was lost."""

    def hush(self, before: Record, after: Record, judged_in: float) -> float:
        """How long to hold back a commit, so that the time taken to judge it gives nothing away.

        Only a seat that skips reaction windows has its orders judged within another's answer.
        Which commits are held follows from public facts, and not from what was judged.
        """
        skipping = {seat for seat, chair in enumerate(before.chairs) if chair.waiting != "always"}
        chairs = enumerate(zip(before.chairs, after.chairs, strict=True))
        answered = (seat for seat, (was, now) in chairs if now.decided > was.decided)
        return -judged_in % self.beat if skipping and any(skipping - {s} for s in answered) else 0

    def alarms(self, record: Record) -> list[Alarm]:
        """The node that opens a bot's prompt has the first lease on it."""
        alarms = []
        for seat, chair in enumerate(record.chairs):
            if chair.prompt and chair.bot:
                alarms.append(Alarm(seat, chair.prompt.id, self.bot_pause + self.lease))
            elif timer := chair.timer:
                alarms.append(Alarm(seat, timer.prompt, (timer.deadline - unix_ms()) / 1000))
        return alarms
