"""From a roster to the profiles that take the field, with every cost worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Force
from enfilade.games.star_breach.catalogue import Roster, WarbandList, ready_rosters, warband_lists
from enfilade.games.star_breach.mustering import lineup_faults
from enfilade.games.star_breach.outfitting import look_up, outfit
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.rulebook import RULES
from enfilade_protocol.base import explain

SPECIALIST_PERCENT = 40


@dataclass(frozen=True)
class Muster:
    name: str
    faction: str
    rules: tuple[str, ...]
    profiles: tuple[Profile, ...]


def muster(force: Force, limit: int) -> Muster:
    """Raises `Refusal`, naming every rule that the roster breaks at this limit of credits."""
    roster = _read(force)
    lists = warband_lists()
    named = {**lists, **{each.name: each for each in lists.values()}}
    warband = look_up(named, roster.warband, "the warbands")
    profiles, faults = [], []
    for recruit in roster.soldiers:
        try:
            profiles.append(outfit(warband, recruit))
        except Refusal as refusal:
            faults.append(f"{recruit.name or recruit.soldier}: {refusal.reason}")
    if faults := faults or list(_faults(warband, profiles, limit)):
        raise Refusal(" ".join(faults))
    return Muster(roster.name, warband.name, RULES.expand(warband.rules), _numbered(profiles))


def _read(force: Force) -> Roster:
    if isinstance(force, str):
        return look_up(ready_rosters(), force, "the ready-made warbands")[1]
    try:
        return Roster.model_validate(force)
    except ValidationError as error:
        raise Refusal(f"The roster is faulty: {explain(error)}", "malformed") from None


def _faults(warband: WarbandList, profiles: Sequence[Profile], limit: int) -> Iterator[str]:
    yield from lineup_faults(warband, profiles)
    if (cost := sum(profile.cost for profile in profiles)) > limit:
        yield f"The warband costs {cost} credits, and the limit is {limit}."
    most = limit * SPECIALIST_PERCENT // 100
    if (spent := sum(each.cost for each in profiles if each.role == "specialist")) > most:
        yield f"The specialists cost {spent} credits, and their limit is {most}."


def _numbered(profiles: Sequence[Profile]) -> tuple[Profile, ...]:
    """Soldiers of one name are told apart by a number."""
    names = [profile.name for profile in profiles]
    return tuple(
        replace(profile, name=f"{profile.name} {names[: index + 1].count(profile.name)}")
        if names.count(profile.name) > 1
        else profile
        for index, profile in enumerate(profiles)
    )
