"""Logs that lie, and whose hash chain is sound."""

from enfilade_protocol.logfile import FIRST_LINK, read_log, write_entry, write_log


def forged(log, kind, change):
    """The log with its first event of a kind changed and the chain redone, and that event's n."""
    entries = list(read_log(log))
    victim = next(entry for entry in entries if entry.type == kind)
    change(victim.data)
    link, lines = FIRST_LINK, []
    for entry in entries:
        line, link = write_entry(link, entry.n, entry.seq, entry.type, entry.v, entry.data)
        lines.append(line)
    return write_log(lines).decode(), victim.n
