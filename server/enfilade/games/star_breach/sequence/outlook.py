"""Exact odds of what an attack does to a soldier, if no player takes an optional reaction."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.sequence.chances import chance_to_beat, spread_of_wounds
from enfilade.games.star_breach.sequence.wounds import Impact, Kind, tolls, wounds_by_margin
from enfilade.games.star_breach.table import Effect, Soldier, Table
from enfilade_protocol.prompts import Odds, Stake


class Plight(Frozen, frozen=True):
    """One way in which a soldier may fare, with the effects and the uses that it brings."""

    health: int
    gained: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    hit: bool = False
    wounded: bool = False
    escaped: bool = False

    @property
    def exposed(self) -> bool:
        return self.health > 0 and not self.escaped

    def using(self, rule: str) -> "Plight":
        return self.changed(used=(*self.used, rule))


Plights = list[tuple[Plight, float]]
"""Each with its chance."""


class Wounding(NamedTuple):
    before: Plight
    kind: Kind


FORESEEN: Adjust[Soldier, Wounding, Plights] = Adjust()
"""What a wound may lead to, for a rule that answers wounds without asking its player."""


class Outlook(Frozen, frozen=True):
    table: Table
    soldier: Soldier
    plights: Plights

    @classmethod
    def of(cls, table: Table, soldier: Soldier) -> "Outlook":
        return cls(table, soldier, [(Plight(soldier.health), 1.0)])

    @property
    def exposure(self) -> float:
        """The chance that it is still there to be attacked."""
        return sum(chance for plight, chance in self.plights if plight.exposed)

    def losing(self, wounds: int, kind: Kind) -> "Outlook":
        return self._then(self._wounded(plight, wounds, kind) for plight, _ in self.plights)

    def paying_tolls(self, impact: Impact) -> "Outlook":
        outlook = self
        for _ in tolls(self.table, impact):
            outlook = outlook.losing(1, "relic")
        return outlook

    def struck(self, impact: Impact, edge: int, rolls: int = 1) -> "Outlook":
        """After so many contests of 2D6, in which the attacker's terms are `edge` higher."""
        outlook, miss = self, 1 - chance_to_beat(edge)
        spreads: dict[tuple[str, ...], dict[int, float]] = {}

        def after_a_roll(plight: Plight) -> Plights:
            if not plight.exposed:
                return [(plight, 1.0)]
            if plight.gained not in spreads:
                by_margin = wounds_by_margin(self.table, self._changed(impact, plight.gained))
                spreads[plight.gained] = spread_of_wounds(by_margin, edge)
            return [(plight, miss)] + [
                (after, chance * share)
                for wounds, chance in spreads[plight.gained].items()
                for after, share in self._wounded(plight, wounds, impact.kind, hit=True)
            ]

        for _ in range(rolls):
            outlook = outlook._then(after_a_roll(plight) for plight, _ in outlook.plights)
        return outlook

    def or_else(self, other: "Outlook", *, chance: float) -> "Outlook":
        """This outlook with the given chance, and otherwise the other."""
        mine = [(plight, share * chance) for plight, share in self.plights]
        theirs = [(plight, share * (1 - chance)) for plight, share in other.plights]
        return self.changed(plights=mine + theirs)

    def odds(
        self, seat: int, *, hits: bool = False, pins: bool = False, avoidable: bool = False
    ) -> Iterator[Odds]:
        """As the seat sees them. What cannot happen is left out."""
        hit, wounded, eliminated, lost = self._summary()
        fates: list[tuple[str, float, Stake | None]] = [
            ("hit and forced Down" if pins else "hit", hit * hits, "action" if pins else None),
            ("wounded", wounded, "health"),
            ("eliminated", eliminated, "life"),
        ]
        for fate, chance, stake in fates:
            if chance:
                yield Odds(
                    label=f"{self.soldier.name} is {fate}",
                    chance=min(1, chance),
                    wanted=self.table.opposed(seat, self.soldier.seat),
                    piece=self.soldier.id,
                    stake=stake,
                    health=lost if stake == "health" else None,
                    avoidable=avoidable,
                )

    def relief(self, worse: "Outlook") -> Iterator[Odds]:
        """How much better this is than another, for the soldier's own side."""
        _, wounded, eliminated, lost = map(operator.sub, worse._summary(), self._summary())
        name, gain = self.soldier.name, partial(Odds, wanted=True, piece=self.soldier.id)
        if wounded > 0:
            yield gain(label=f"It keeps {name} unhurt", chance=wounded, stake="health", health=lost)
        if eliminated > 0:
            yield gain(label=f"It saves {name}’s life", chance=eliminated, stake="life")

    def _summary(self) -> tuple[float, float, float, float]:
        """The chances of a hit, a wound and death, and the mean health lost."""
        return (
            sum(chance for plight, chance in self.plights if plight.hit),
            sum(chance for plight, chance in self.plights if plight.wounded),
            sum(chance for plight, chance in self.plights if not plight.health),
            sum(chance * (self.soldier.health - plight.health) for plight, chance in self.plights),
        )

    def _changed(self, impact: Impact, gained: tuple[str, ...]) -> Impact:
        effects = *self.soldier.effects, *map(Effect, gained)
        return impact._replace(target=self.soldier.changed(effects=effects)) if gained else impact

    def _wounded(self, before: Plight, wounds: int, kind: Kind, *, hit: bool = False) -> Plights:
        after = before.changed(hit=True) if hit else before
        if not (wounds and before.exposed):
            return [(after, 1.0)]
        after = after.changed(health=max(0, before.health - wounds), wounded=True)
        return FORESEEN([self.soldier], Wounding(before, kind), [(after, 1.0)])

    def _then(self, sequels: Iterable[Plights]) -> "Outlook":
        """Given what each of its plights may lead to."""
        merged: defaultdict[Plight, float] = defaultdict(float)
        for (_, chance), sequel in zip(self.plights, sequels, strict=True):
            for plight, share in sequel:
                merged[plight] += chance * share
        return self.changed(plights=list(merged.items()))


def has_used(soldier: Soldier, plight: Plight, rule: str, copies: int = 1) -> bool:
    return soldier.times_used(rule) + plight.used.count(rule) >= copies
