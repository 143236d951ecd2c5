"""Exact chances, from the same dice arithmetic and the same saves as Resolution.

A victim's dice matter only through the best rank that they set against each attack. Given that
rank, the attack's dice are independent of each other, so their harm is a convolution.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import mul

from enfilade.engine.state import Frozen
from enfilade.games.infinity.rolls import D20, NO_KNACK, Knack, Throw
from enfilade.games.infinity.sequence.saves import Save
from enfilade_protocol.base import Modifier

FACES = range(1, D20 + 1)
_ANY_HIT = (Save(Modifier(label="Hit", value=0), 0, bypassed=True),)

Spread = tuple[float, ...]
"""The chance of 0, 1, 2... The last also stands for all that is greater."""
Cost = Callable[[Save], int]
"""What failing a save adds to the thing that is counted."""
_Tally = tuple[int, int, bool]
"""The plain hits and the Criticals so far, and whether any die has failed."""


class Volley(Frozen, frozen=True):
    """An attack's dice, and the saves that a hit forces. With no `attribute` it is not rolled."""

    attribute: int | None
    dice: int
    hit: tuple[Save, ...]
    critical: tuple[Save, ...]
    knack: Knack = NO_KNACK


class Defence(Frozen, frozen=True):
    """A victim's dice, and their Attribute against each volley: 0 where they do not oppose it.

    Only a lone die, a Dodge's, has several Attributes.
    """

    dice: int
    attributes: tuple[int, ...]
    knack: Knack = NO_KNACK


class Rival(Frozen, frozen=True):
    """Dice that oppose a roll, and the Attribute that the roll has against them."""

    attribute: int
    dice: int
    opposed_with: int
    knack: Knack = NO_KNACK


class _Peril(Frozen, frozen=True):
    """A volley, with what each of its plain hits and each of its Criticals may cost."""

    attribute: int | None
    dice: int
    knack: Knack
    hit: Spread
    critical: Spread


def at_least(
    volleys: Sequence[Volley], defences: Sequence[Defence], cost: Cost, most: int
) -> list[float]:
    """The chances that the failed saves cost one victim at least 1, 2... `most` in all."""

    def per_hit(saves: Sequence[Save]) -> Spread:
        return _total([_failing(save, cost(save), most) for save in saves], most)

    perils = [
        _Peril(v.attribute, v.dice, v.knack, per_hit(v.hit), per_hit(v.critical)) for v in volleys
    ]
    spread = _harm_of_all(tuple(perils), tuple(defences), most)
    return [min(1.0, sum(spread[count:])) for count in range(1, most + 1)]


def wounds_at_least(
    volleys: Sequence[Volley], defences: Sequence[Defence], most: int
) -> list[float]:
    """A save that kills outright counts as every wound."""
    return at_least(volleys, defences, lambda save: most if save.lethal else save.wounds, most)


def state_chances(volleys: Sequence[Volley], defences: Sequence[Defence]) -> dict[str, float]:
    """The chance of failing a save against each state that the volleys can inflict."""

    def chance(state: str) -> float:
        return at_least(volleys, defences, lambda save: state in save.states, 1)[0]

    states = dict.fromkeys(state for one in volleys for save in one.hit for state in save.states)
    return {state: chance(state) for state in states}


def fates(
    volleys: Sequence[Volley], defences: Sequence[Defence], left: int, deadly: int
) -> dict[str, float]:
    """The chance of all that may befall a victim with so many wounds `left`, whom `deadly` kill."""
    saves = [save for volley in volleys for save in volley.hit]
    if not saves:
        touches = [volley.changed(hit=_ANY_HIT, critical=_ANY_HIT) for volley in volleys]
        return {"hit": wounds_at_least(touches, defences, 1)[0]}
    told = {}
    if any(save.wounds for save in saves):
        chances = wounds_at_least(volleys, defences, deadly)
        stages = {1: "wounded", left: "Unconscious or Dead", deadly: "Dead"}
        told = {fate: chances[wounds - 1] for wounds, fate in stages.items() if wounds}
    return told | state_chances(volleys, defences)


def success_chance(
    attribute: int, dice: int, rivals: Sequence[Rival], knack: Knack = NO_KNACK
) -> float:
    """The chance that some die beats every rival."""
    return sum(
        chance * math.prod(_beats(face, rival) for rival in rivals)
        for face, chance in _highest_pass(attribute, dice, knack).items()
        if face
    )


@lru_cache(maxsize=1024)
def _harm_of_all(perils: tuple[_Peril, ...], defences: tuple[Defence, ...], most: int) -> Spread:
    """An exchange is previewed before it is rolled, and is often fought again."""

    def harm(group: list[int]) -> Spread:
        return _mixed(
            (chance, _total(map(_harm, [perils[index] for index in group], ranks), most))
            for ranks, chance in _best_ranks(tuple(group), defences).items()
        )

    return _total(map(harm, _entangled(len(perils), defences)), most)


@lru_cache(maxsize=8192)
def _harm(peril: _Peril, to_beat: int) -> Spread:
    most = len(peril.hit) - 1
    if peril.knack != NO_KNACK:
        return _mixed(
            (chance, _total([peril.hit] * hits + [peril.critical] * criticals, most))
            for (hits, criticals), chance in _tallies(peril, to_beat).items()
        )
    hit, critical = _die_chances(peril.attribute, to_beat)
    fates = (1 - hit - critical, _total((), most)), (hit, peril.hit), (critical, peril.critical)
    return _total([_mixed(fates)] * peril.dice, most)


def _highest_pass(attribute: int, dice: int, knack: Knack) -> dict[int, float]:
    """The chance that each face is the highest to pass, which is also the best. 0 is for none."""
    passes = min(max(attribute, 0), D20)
    at_most = [0.0, *(_none_above(face, passes, dice, knack) for face in range(passes + 1))]
    return {face: upper - lower for face, (lower, upper) in enumerate(pairwise(at_most))}


def _none_above(harmless: int, passes: int, dice: int, knack: Knack) -> float:
    """The chance that each die fails, or shows one of so many `harmless` faces among the passes."""
    dice += knack.special_dice
    each = (D20 - passes + harmless) / D20
    if not knack.reroll:
        return each**dice
    all_pass = (harmless / D20) ** dice
    return all_pass + (each**dice - all_pass) * each


def _tallies(volley: _Peril, to_beat: int) -> dict[tuple[int, int], float]:
    """The chance of each count of plain hits and of Criticals, for a volley with a knack."""
    assert volley.attribute is not None
    throw = Throw(volley.attribute, ())
    verdicts = Counter(throw.verdict(face, to_beat) for face in FACES)

    def roll(before: dict[_Tally, float], *, again: bool) -> dict[_Tally, float]:
        after: dict[_Tally, float] = defaultdict(float)
        for (hits, criticals, failed), chance in before.items():
            for verdict, faces in verdicts.items():
                now = hits + (verdict == "success"), criticals + (verdict == "critical")
                counted = now if failed or not again else (hits, criticals)
                after[*counted, failed or verdict == "failure"] += chance * faces / D20
        return after

    chances = {(0, 0, False): 1.0}
    for _ in range(volley.dice + volley.knack.special_dice):
        chances = roll(chances, again=False)
    if volley.knack.reroll:
        chances = roll(chances, again=True)
    kept: dict[tuple[int, int], float] = defaultdict(float)
    for (hits, criticals, _), chance in chances.items():
        best = min(criticals, volley.dice)
        kept[min(hits, volley.dice - best), best] += chance
    return kept


def _beats(face: int, rival: Rival) -> float:
    rank, theirs = Throw(rival.opposed_with, ()).rank(face), Throw(rival.attribute, ())
    ranks = [theirs.rank(each) for each in FACES if theirs.score(each)]
    beaten = sum(each < rank for each in ranks)
    return _none_above(beaten, len(ranks), rival.dice, rival.knack) if rank else 0


@lru_cache(maxsize=1024)
def _die_chances(attribute: int | None, to_beat: int) -> tuple[float, float]:
    """Those of a plain hit, and of a Critical."""
    if attribute is None:
        return float(not to_beat), 0
    throw = Throw(attribute, ())
    verdicts = [throw.verdict(face, to_beat) for face in FACES]
    return verdicts.count("success") / D20, verdicts.count("critical") / D20


def _failing(save: Save, cost: int, most: int) -> Spread:
    fails = 1 if save.bypassed else 1 - len(save.passing) / D20
    spread = [0.0] * (most + 1)
    spread[0] = 1 - fails
    if save.repeats and 0 < cost < most:
        for more, chance in enumerate(_failing(save.changed(bypassed=False), cost, most - cost)):
            spread[cost + more] += fails * chance
    else:
        spread[min(cost, most)] += fails
    return tuple(spread)


def _entangled(volleys: int, defences: Sequence[Defence]) -> list[list[int]]:
    """The volleys in groups that no one die opposes across, which are therefore independent."""
    groups = [[index] for index in range(volleys)]
    for defence in defences:
        met = [group for group in groups if any(defence.attributes[i] > 0 for i in group)]
        if met:
            groups = [*(g for g in groups if g not in met), [i for group in met for i in group]]
    return groups


@lru_cache(maxsize=256)
def _best_ranks(
    group: tuple[int, ...], defences: tuple[Defence, ...]
) -> dict[tuple[int, ...], float]:
    """The chance of each list of ranks that the volleys of a group could have to beat."""
    chances = {(0,) * len(group): 1.0}
    for defence in defences:
        throws = [Throw(defence.attributes[index], ()) for index in group]
        after: dict[tuple[int, ...], float] = defaultdict(float)
        attribute = max(defence.attributes, default=0)
        for face, share in _highest_pass(attribute, defence.dice, defence.knack).items():
            ranks = [throw.rank(face) if face else 0 for throw in throws]
            for best, chance in chances.items():
                after[tuple(map(max, best, ranks))] += chance * share
        chances = after
    return chances


def _total(spreads: Iterable[Spread], most: int) -> Spread:
    terms = list(spreads)
    return reduce(_sum_of, terms) if terms else (1.0, *[0.0] * most)


def _sum_of(first: Spread, second: Spread) -> Spread:
    most = len(first) - 1
    spread = [0.0] * (most + 1)
    for a, p in enumerate(first):
        if p:
            for b, q in enumerate(second, a):
                spread[b if b < most else most] += p * q
    return tuple(spread)


def _mixed(fates: Iterable[tuple[float, Spread]]) -> Spread:
    chances, spreads = zip(*fates, strict=True)
    return tuple([sum(map(mul, chances, column)) for column in zip(*spreads, strict=True)])
