"""The points of a Player Turn at which troopers' rules and the scenario's rules speak."""

from collections.abc import Callable
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust, Gather, Trigger
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

Deed = Callable[[Match[Table]], Step[None] | None]
"""What comes of an option that the Active Player takes between Orders."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A Player Turn, in which `seat` is active. `match.table` is newer than a hook's bearer."""

    match: Match[Table]
    seat: int


TABLE_SET: Trigger[Table, Match[Table]] = Trigger()
"""The table is laid out, and the Initiative Roll is next. The scenario's rules speak."""

TURN_BEGINS: Trigger[Table, Turn] = Trigger()
"""The Tactical Phase opens, before any check or count. The scenario's rules speak."""

TURN_BEGINS_FOR: Trigger[Trooper, Turn] = Trigger()
"""As `TURN_BEGINS`, and after it, for every trooper of both sides that is not Dead."""

COUNTING_ORDERS: Trigger[Table, Turn] = Trigger()
"""The checks are made, and the Order count is next. The scenario's rules speak."""

GIVES_ORDERS: Adjust[Trooper, Table, bool] = Adjust()
"""Whether a trooper takes part in the Order count at all."""

ORDERS_GIVEN: Adjust[Trooper, Table, tuple[OrderMarker, ...]] = Adjust()
"""The Orders that a trooper gives, starting from those of its Training and rank."""

ORDERS_COUNTED: Trigger[Table, Turn] = Trigger()
"""The last moment of the Tactical Phase. The scenario's rules speak."""

BETWEEN_ORDERS: Gather[Table, int, Option[Deed]] = Gather()
"""What the scenario's rules offer the active seat besides Orders, on the table as it knows it."""

BETWEEN_ORDERS_FOR: Gather[Trooper, Table, Option[Deed]] = Gather()
"""As `BETWEEN_ORDERS`, for each of the active seat's troopers, deployed or not."""

ACTIVATIONS: Gather[Profile, tuple[Table, Trooper], Option[Deed]] = Gather()
"""Further ways to spend an Order on a trooper on the table, even an Unconscious one."""

TURN_ENDS_FOR: Trigger[Trooper, Turn] = Trigger()
"""A Player Turn is ending, for every trooper of both sides that is not Dead."""

TURN_ENDS: Trigger[Table, Turn] = Trigger()
"""After `TURN_ENDS_FOR`, and before `turns_played` goes up. The scenario's rules speak."""


def in_play(table: Table) -> list[Trooper]:
    return [trooper for trooper in table.in_public_order if trooper.presence != "dead"]
