"""What the server says of a roster."""

from enfilade_protocol.base import Model


class Total(Model):
    """Something that a roster spends, such as points, and the most that it may."""

    label: str
    spent: float
    limit: float


class RosterReview(Model):
    """A roster is legal if it has no `faults`. `warnings` tell of what is legal but unwise."""

    name: str
    totals: tuple[Total, ...] = ()
    faults: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
