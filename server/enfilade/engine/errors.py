"""The ways in which the engine says no."""

from enfilade_protocol.messages import RefusalCode


class Refusal(Exception):
    """A request that changes nothing. The reason is in a player's words, and tells no secret."""

    def __init__(self, reason: str, code: RefusalCode = "illegal") -> None:
        super().__init__(reason)
        self.reason = reason
        self.code: RefusalCode = code


class Divergence(Exception):
    """The open step, run again, did not do what the log says that it did."""


class NewerRules(Exception):
    """The open step was begun by a later version of the rules than this program has."""
