"""A refusal, as the client raises it."""

from enfilade_protocol.messages import RefusalCode


class Declined(Exception):
    """The server said no."""

    def __init__(self, code: RefusalCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
