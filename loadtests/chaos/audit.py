"""Holds what the clients were told against what the database has."""

from collections import Counter
from collections.abc import Sequence

from enfilade.engine.history import History
from enfilade.engine.match_events import Answered, WaitingSet
from enfilade.engine.verify import verify
from enfilade.games import find_game
from enfilade.rooms.rows import read_entries
from enfilade.store.interface import Row
from enfilade_protocol.logfile import LogError
from enfilade_protocol.messages import Snapshot
from enfilade_protocol.narration import Narration
from enfilade_protocol.view import View
from loadtests.chaos.crowd import Client, fingerprint

VIOLATIONS = ("lost", "duplicated", "unfinished", "unverified", "phantoms", "wrong_views")


def audit(rows: Sequence[Row], clients: Sequence[Client]) -> Counter[str]:
    """How often one match commits each of the `VIOLATIONS`."""
    entries = read_entries(rows)
    history = History(find_game, entries)
    commands = Counter(
        (event.seat, event.command)
        for event, _ in history.moments
        if isinstance(event, Answered | WaitingSet)
    )
    found = Counter(duplicated=commands.total() - len(commands))
    found["unfinished"] += history.state.record.result is None
    try:
        verify(find_game, entries)
    except LogError:
        found["unverified"] += 1
    for client in clients:
        found["lost"] += sum(
            (client.line.seat, each) not in commands for each in client.acknowledged
        )
        found += _audit_view(history, client)
    return found


def _audit_view(history: History, client: Client) -> Counter[str]:
    """A phantom is a frame or a snapshot that the log does not give, byte for byte."""
    view, story, phantoms = View(), list[Narration](), set(client.seen)
    snapshots = {n for kind, n, _ in client.seen if kind == "snapshot"}
    for frame in history.frames("spectator" if client.line.seat is None else client.line.seat):
        view.apply(frame)
        story += frame.events
        phantoms.discard(fingerprint(frame))
        if frame.n in snapshots:
            entities = tuple(view.entities[key] for key in sorted(view.entities))
            snapshot = Snapshot(
                n=view.n, events=tuple(story), entities=entities, prompt=view.prompt
            )
            phantoms.discard(fingerprint(snapshot))
    return Counter(phantoms=len(phantoms), wrong_views=int(view != client.line.view))
