"""The position of a finished match, as the start of a new one."""

from collections.abc import Iterable

from enfilade.engine.events import Event, Moment, TableEvent
from enfilade.engine.match_events import Appeared, Rewound, StepBegan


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
