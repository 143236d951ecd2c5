"""The position of a finished match, as the start of a new one."""

from collections.abc import Iterable

from enfilade.engine.errors import Refusal
from enfilade.engine.events import Event, Moment, TableEvent
from enfilade.engine.history import History
from enfilade.engine.match_events import Appeared, Rewound, StepBegan
from enfilade.engine.projection import Projection
from enfilade_protocol.base import Audience


def position_at_frame(history: History, audience: Audience, frame: int) -> list[Event]:
    """The position before the step that is open after that frame of the audience's replay."""
    if isinstance(audience, int) and audience >= len(history.state.record.chairs):
        raise Refusal(f"The match has no seat {audience + 1}.", "not_found")
    projection = Projection.blank(history.game, (audience,))
    so_far: list[Moment] = []
    for moments in history.commands():
        so_far += moments
        projection, _ = projection.after(moments)
        if projection.counts[audience] == frame:
            return position_before_open_step(so_far)
    raise Refusal(f"The replay has {projection.counts[audience]} frames.", "not_found")


def position_before_open_step(moments: Iterable[Moment]) -> list[Event]:
    """The events that lead to the table as the last of these steps found it. None is a die."""
    standing: list[Event] = []
    starts: list[list[Event]] = []
    appeared: list[Event] = []
    known = 0
    for event, _ in moments:
        match event:
            case StepBegan():
                starts.append(standing.copy())
                known = len(appeared)
            case Rewound(to=step):
                standing = starts[step].copy()
            case Appeared():
                appeared.append(event)
            case TableEvent():
                standing.append(event)
    return appeared[:known] + starts[-1] if starts else []
