"""From a roster to the profiles that take the field, with every cost worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Force
from enfilade.games.star_breach.catalogue import (
    Recruit,
    Roster,
    SoldierEntry,
    WarbandList,
    look_up,
    ready_rosters,
    warband_id,
    warband_lists,
)
from enfilade.games.star_breach.mustering import lineup_faults
from enfilade.games.star_breach.outfitting import outfit, weapons_on_offer
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.rulebook import RULES
from enfilade_protocol.rosters import RosterReview, Total

SPECIALIST_PERCENT = 40

_MOST_FAULTS = 20


@dataclass(frozen=True)
class Muster:
    name: str
    faction: str
    rules: tuple[str, ...]
    profiles: tuple[Profile, ...]


def muster(force: Force, limit: int) -> Muster:
    """Raises `Refusal`, naming every rule that the roster breaks at this limit of credits."""
    roster = _read(force)
    warband = _warband(roster)
    profiles, faults = _inspect(warband, roster, limit)
    if faults:
        raise Refusal(" ".join(faults))
    return Muster(roster.name, warband.name, RULES.expand(warband.rules), _numbered(profiles))


def review(force: dict[str, Any]) -> RosterReview:
    try:
        roster = Roster.model_validate(force)
        profiles, faults = _inspect(_warband(roster), roster, roster.credits)
    except ValidationError as error:
        return RosterReview(name="", faults=tuple(_malformations(error)))
    except Refusal as refusal:
        return RosterReview(name=roster.name, faults=(refusal.reason,))
    totals = _totals(profiles, roster.credits)
    return RosterReview(name=roster.name, totals=totals, faults=tuple(faults))


def warband_faults(warband: WarbandList, profiles: Sequence[Profile], limit: int) -> Iterator[str]:
    yield from lineup_faults(warband, profiles)
    whole, specialists = _totals(profiles, limit)
    if whole.spent > whole.limit:
        yield f"The warband costs {whole.spent:g} credits, and the limit is {whole.limit:g}."
    if (spent := specialists.spent) > specialists.limit:
        yield f"The specialists cost {spent:g} credits, and their limit is {specialists.limit:g}."


def plainest(warband: WarbandList, entry: SoldierEntry) -> Recruit:
    """The soldier with no more than it must have: the cheapest primary weapon."""
    offered = weapons_on_offer(warband, entry, entry.primary) if entry.primary.picks else {}
    cheapest = min(offered, key=lambda name: offered[name].cost, default=None)
    return Recruit(soldier=entry.name, primary=cheapest)


def _read(force: Force) -> Roster:
    if isinstance(force, str):
        return look_up(ready_rosters(), force, "the ready-made warbands")[1]
    try:
        return Roster.model_validate(force)
    except ValidationError as error:
        raise Refusal(" ".join(_malformations(error)), "malformed") from None


def _malformations(error: ValidationError) -> Iterator[str]:
    for fault in error.errors(include_url=False, include_input=False)[:_MOST_FAULTS]:
        place = (str(part + 1) if isinstance(part, int) else part[:40] for part in fault["loc"])
        yield f"The roster is faulty at {'.'.join(place) or 'its top'}: {fault['msg']}."


def _warband(roster: Roster) -> WarbandList:
    return warband_lists()[warband_id(roster.warband)]


def _inspect(warband: WarbandList, roster: Roster, limit: int) -> tuple[list[Profile], list[str]]:
    """A faulty soldier counts without its faulty choices, so that the rest can be judged."""
    profiles, faults = [], []
    for number, recruit in enumerate(roster.soldiers, 1):
        try:
            profiles.append(outfit(warband, recruit))
        except Refusal as refusal:
            profile, reasons = _salvage(warband, recruit)
            profiles += [profile] if profile else []
            who = f"Soldier {number} ({(recruit.name or recruit.soldier).strip()})"
            faults += [f"{who}: {reason}" for reason in reasons or [refusal.reason]]
    return profiles, [*faults, *warband_faults(warband, profiles, limit)]


def _salvage(warband: WarbandList, recruit: Recruit) -> tuple[Profile | None, list[str]]:
    """Makes its choices one at a time, and leaves out each that is refused."""
    try:
        entry = warband.entry(recruit.soldier)
    except Refusal:
        return None, []
    kept, reasons = plainest(warband, entry), []
    for field, choice in recruit:
        changed = kept.model_copy(update={field: choice})
        try:
            outfit(warband, changed)
        except Refusal as refusal:
            reasons.append(refusal.reason)
        else:
            kept = changed
    return outfit(warband, kept), reasons


def _totals(profiles: Sequence[Profile], limit: int) -> tuple[Total, Total]:
    specialists = sum(each.cost for each in profiles if each.role == "specialist")
    return (
        Total(label="Credits", spent=sum(each.cost for each in profiles), limit=limit),
        Total(label="Specialists", spent=specialists, limit=limit * SPECIALIST_PERCENT // 100),
    )


def _numbered(profiles: Sequence[Profile]) -> tuple[Profile, ...]:
    """Soldiers of one name are told apart by a number."""
    names = [profile.name for profile in profiles]
    return tuple(
        replace(profile, name=f"{profile.name} {names[: index + 1].count(profile.name)}")
        if names.count(profile.name) > 1
        else profile
        for index, profile in enumerate(profiles)
    )
