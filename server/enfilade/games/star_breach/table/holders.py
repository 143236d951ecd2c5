"""What soldiers and warbands both hold: rules, effects and uses."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Self

from msgspec.structs import replace

from enfilade.engine.derived import derived
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.table.timing import Phase, Time


@dataclass(frozen=True, slots=True)
class Effect:
    """A rule that holds `until` a phase is over, or else for the rest of the battle."""

    rule: str
    until: Time | None = None
    by: PieceId | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a rule that is limited by game, turn or phase."""

    rule: str
    time: Time


class Holder(Frozen, frozen=True, kw_only=True, dict=True):
    """What soldiers and warbands have alike: effects, and a count of what they have used."""

    effects: tuple[Effect, ...] = ()
    uses: tuple[Use, ...] = ()

    def times_used(self, rule: str, since: Time = Time(0, Phase.DEPLOYMENT)) -> int:  # noqa: B008
        return sum(use.rule == rule and use.time >= since for use in self.uses)

    @property
    def own_rules(self) -> tuple[str, ...]:
        raise NotImplementedError

    @derived
    def rules(self) -> tuple[str, ...]:
        """Its own and its effects', each once. `rulebook.in_force` adds its situation's."""
        return merged(self.own_rules, tuple([effect.rule for effect in self.effects]))

    def granted(self, more: tuple[str, ...]) -> Self:
        """A twin that has these rules too, to be heard by a hook. It never enters a table."""
        twin = replace(self)
        vars(twin)["rules"] = merged(self.rules, more)
        return twin


@lru_cache(maxsize=8192)
def merged(*lists: tuple[str, ...]) -> tuple[str, ...]:
    """The rules of several lists, each once."""
    return tuple(dict.fromkeys(chain(*lists)))
