"""How much room troopers take in a Combat Group."""

from collections.abc import Iterable

from enfilade.engine.hooks import Gather
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.trooper import Trooper

BOUND_TO_GROUP: Gather[Profile, None, str] = Gather()
"""The name of the band that a trooper belongs to in its Combat Group. A band takes one place,
stays in its group, and joins no Coordinated Order."""


def places_taken(members: Iterable[Trooper]) -> int:
    """One that another trooper brought with it takes none."""
    own = (each for each in members if not each.placed_by)
    return len({next(iter(BOUND_TO_GROUP([each.profile], None)), each.id) for each in own})
