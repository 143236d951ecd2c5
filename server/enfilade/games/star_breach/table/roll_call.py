"""Who is in a battle, and for whom: what most events leave as it was."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from enfilade.engine.derived import derived
from enfilade.engine.state import PieceId, owner_of
from enfilade.games.star_breach.table.holders import merged
from enfilade.games.star_breach.table.soldiers import Soldier
from enfilade.games.star_breach.table.warbands import Warband

V = TypeVar("V")

_SEATS = range(6)

Numbers = tuple[int, ...]
"""Some soldiers, by their indices in the table's."""


@dataclass(frozen=True)
class RollCall:
    """A table hands its roll call on to the next, for as long as it `holds_for` each change.

    So nothing may be worked out from its `soldiers` but what `holds_for` compares, nor from its
    `warbands` but their rules: the rest is out of date. It adds nothing to a table, so all are
    equal.
    """

    soldiers: tuple[Soldier, ...] = field(default=(), compare=False, repr=False)
    warbands: tuple[Warband, ...] = field(default=(), compare=False, repr=False)
    memos: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)

    @staticmethod
    def holds_for(old: Soldier, new: Soldier) -> bool:
        return (
            old.profile is new.profile
            and old.effects is new.effects
            and (old.seat, old.revivals, old.departed) == (new.seat, new.revivals, new.departed)
            and (old.alive, not old.place) == (new.alive, not new.place)
        )

    @derived
    def numbers(self) -> Mapping[PieceId, int]:
        return _numbered(*[soldier.id for soldier in self.soldiers])

    @derived
    def standing(self) -> Numbers:
        return tuple([number for number, soldier in enumerate(self.soldiers) if soldier.place])

    @derived
    def rosters(self) -> tuple[Numbers, ...]:
        """By the seat that controls them."""
        return _by_seat(*[soldier.seat for soldier in self.soldiers])

    @derived
    def kin(self) -> tuple[Numbers, ...]:
        """By the seat that mustered them."""
        return _by_seat(*[owner_of(soldier.id) for soldier in self.soldiers])

    @derived
    def rules(self) -> tuple[tuple[str, ...], ...]:
        """For each warband, its own and those of its soldiers in play, each once."""
        held = self._each_seat(lambda own: [s.rules for s in own if s.place or s.in_play])
        return tuple([merged(each.rules, *held[each.seat]) for each in self.warbands])

    @derived
    def dice(self) -> tuple[int, ...]:
        """For each seat, the order dice that a turn starts with."""
        return self._each_seat(lambda own: sum([s.profile.order_dice for s in own if s.in_play]))

    @derived
    def losses(self) -> tuple[int, ...]:
        """For each seat, the bounties of its casualties."""
        return self._each_seat(
            lambda own: sum([s.profile.bounty * (s.revivals + (not s.alive)) for s in own])
        )

    @derived
    def seats_left(self) -> tuple[int, ...]:
        """Those with a soldier that counts."""
        return tuple(dict.fromkeys([soldier.seat for soldier in self.soldiers if soldier.counts]))

    def _each_seat(self, work: Callable[[list[Soldier]], V]) -> tuple[V, ...]:
        return tuple([work([self.soldiers[n] for n in roster]) for roster in self.rosters])


@lru_cache(maxsize=1024)
def _numbered(*pieces: PieceId) -> Mapping[PieceId, int]:
    return {piece: number for number, piece in enumerate(pieces)}


@lru_cache(maxsize=1024)
def _by_seat(*seats: int) -> tuple[Numbers, ...]:
    return tuple(tuple(n for n, each in enumerate(seats) if each == seat) for seat in _SEATS)
