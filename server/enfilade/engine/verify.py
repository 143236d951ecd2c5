"""Checks that a finished log is whole and unaltered, and that its dice came from its seed."""

from collections.abc import Iterable

from enfilade.engine.dice import Dice, hash_seed, seeded_dice
from enfilade.engine.game import SUMMARY_VERSION, GameFinder
from enfilade.engine.history import History, blaming
from enfilade.engine.match_events import Closed, Drawn, Redrawn, Rolled, Shown
from enfilade_protocol.logfile import FIRST_LINK, AnyEntry, Entry, LogError


def verify(find_game: GameFinder, entries: Iterable[Entry]) -> History:
    """The match, if all is well. Otherwise raises a `LogError` that names the first bad event."""
    history = History(find_game, _check_chain(entries))
    closed = _check_ending(history)
    _check_dice(history, closed.seed)
    if closed.summary_version != SUMMARY_VERSION:
        raise _fault(history.entries[-2], "has a summary that this program cannot check")
    with blaming(history.entries[-2]):
        summary_hash = history.game.summary_hash(history.state)
    if closed.summary_hash != summary_hash:
        raise _fault(history.entries[-2], "has a closing hash that the events do not lead to")
    return history


def _fault(entry: AnyEntry, what: str) -> LogError:
    return LogError(f"Event {entry.n} ({entry.type[:40]}) {what}.")


def _check_chain(entries: Iterable[Entry]) -> list[Entry]:
    checked: list[Entry] = []
    link = FIRST_LINK
    for n, entry in enumerate(entries):
        if entry.n != n:
            raise LogError(f"Event {n} is missing: event {entry.n} stands in its place.")
        if not entry.follows(link):
            raise _fault(entry, "has been altered: its hash does not match")
        checked.append(entry)
        link = entry.hash
    return checked


def _check_ending(history: History) -> Closed:
    match [moment.event for moment in history.moments[-2:]]:
        case [Closed() as closed, Shown()]:
            if hash_seed(closed.seed) != history.state.record.seed_hash:
                raise _fault(history.entries[-2], "opens another seed than the one promised")
            return closed
    n = len(history.entries)
    raise LogError(f"Event {n} is missing: the log stops before the match is closed.")


def _check_dice(history: History, seed: str) -> None:
    face = seeded_dice(seed)
    drawn: set[Dice] = set()
    steps = zip(history.entries[1:], history.moments, history.moments[1:], strict=False)
    for entry, (_, before), (event, _) in steps:
        match event:
            case Drawn(dice):
                first = before.record.drawn.get(dice.stream, 0)
                places = range(first, first + len(dice.faces))
                if dice.index != first or not 0 < dice.sides < 2**32:
                    raise _fault(entry, "does not draw the next dice of its stream")
                if dice.faces != tuple(
                    face(before.record, dice.stream, n, dice.sides) for n in places
                ):
                    raise _fault(entry, "has dice that do not come from the seed")
                drawn.add(dice)
            case Rolled(dice=dice) | Redrawn(dice) if dice not in drawn:
                raise _fault(entry, "uses dice that were never drawn")
