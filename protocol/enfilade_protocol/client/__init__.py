"""A small async client: the lobby's routes, and a connection to a match that mends itself."""

from enfilade_protocol.client.connection import Connection
from enfilade_protocol.client.declined import Declined
from enfilade_protocol.client.routes import Lobby

__all__ = ["Connection", "Declined", "Lobby"]
