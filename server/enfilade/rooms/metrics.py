"""What `/metrics` reports. No label names a match or a player."""

from prometheus_client import Counter, Gauge, Histogram

ROOMS = Gauge("enfilade_rooms", "Matches in this node's memory.")
SOCKETS = Gauge("enfilade_sockets", "Open websockets.")
MATCHES = Counter("enfilade_matches", "Matches created.")
APPENDS = Histogram("enfilade_append_seconds", "Time taken to make a command durable.")
CONFLICTS = Counter("enfilade_conflicts", "Appends lost to another node, and judged again.")
CLAIMS = Counter("enfilade_claims", "Time-outs and orphaned bot turns claimed from the store.")
REFUSALS = Counter("enfilade_refusals", "Messages and requests refused.", ["code"])
PAUSES = Counter("enfilade_pauses", "Matches paused by a fault in the rules.")
STALLED = Counter("enfilade_stalled_readers", "Sockets dropped for not reading.")
BUS_CONNECTED = Gauge("enfilade_bus_connected", "1 while notices from other nodes arrive.")
