"""The Common Skills. Each module registers one with the sequence when it is imported."""

from enfilade.games.infinity.skills import (
    bs_attack,
    cc_attack,
    change_facing,
    discover,
    dodge,
    idle,
    move,
)

__all__ = ["bs_attack", "cc_attack", "change_facing", "discover", "dodge", "idle", "move"]
