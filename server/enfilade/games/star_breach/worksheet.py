"""A warband as the army builder shows it."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.cards import card
from enfilade.games.star_breach.catalogue import (
    Recruit,
    Roster,
    SoldierEntry,
    WarbandList,
    ready_rosters,
    warband_id,
    warband_lists,
)
from enfilade.games.star_breach.gear_blanks import gear_blanks
from enfilade.games.star_breach.outfitting import outfit
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.rosters import plainest, review
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.scenarios.scenario import CREDITS
from enfilade.tabletop.showroom import EXHIBIT, visitor
from enfilade_protocol.views import CardView, Stat
from enfilade_protocol.worksheets import (
    Blank,
    CatalogueUnit,
    Enlisted,
    Enlistment,
    Example,
    Filling,
    Worksheet,
)

_HEADINGS = {"alpha": "Alphas", "soldier": "Soldiers", "specialist": "Specialists"}


def worksheet(data: dict[str, Any] | None) -> Worksheet:
    """Raises `Refusal` for a roster that is malformed, but not for one that is only illegal."""
    data = data or {"name": "Unnamed warband", "warband": next(iter(warband_lists()))}
    try:
        roster = Roster.model_validate(data)
    except ValidationError:
        raise Refusal(" ".join(review(data).faults), "malformed") from None
    key = warband_id(roster.warband)
    players = next(count for count, limit in CREDITS.items() if limit == roster.credits)
    written = _written(roster)
    return Worksheet(
        roster=written,
        review=review(written),
        blanks=(
            Blank(key="warband", label="Warband", fillings=_warbands(), chosen=(key,), clears=True),
            Blank(key="credits", label="Credits", fillings=_sizes(), chosen=(roster.credits,)),
        ),
        lines_key="soldiers",
        lines=tuple(_enlisted(warband_lists()[key], recruit) for recruit in roster.soldiers),
        catalogue=_catalogue(key),
        examples=tuple(
            Example(
                name=ready.name,
                summary=f"{ready.credits} credits. {ready.summary}",
                roster=_written(each),
            )
            for ready, each in ready_rosters().values()
            if each.warband == key
        ),
        scenario=next(each.id for each in SCENARIOS.values() if players in each.players),
        players=players,
    )


def _written(roster: Roster) -> dict[str, Any]:
    soldiers = [each.model_dump(mode="json", exclude_defaults=True) for each in roster.soldiers]
    return roster.model_dump(mode="json") | {"soldiers": soldiers}


@cache
def _warbands() -> tuple[Filling, ...]:
    return tuple(
        Filling(
            value=key,
            label=warband.name,
            detail=" ".join(f"{rule}: {RULES.summary(rule)}" for rule in warband.rules),
        )
        for key, warband in sorted(warband_lists().items(), key=lambda each: each[1].name)
    )


def _sizes() -> tuple[Filling, ...]:
    def players(limit: int) -> str:
        return " or ".join(str(count) for count, each in CREDITS.items() if each == limit)

    sizes = dict.fromkeys(CREDITS.values())
    return tuple(Filling(value=n, label=f"{n}, for {players(n)} players") for n in sizes)


@cache
def _catalogue(key: str) -> tuple[CatalogueUnit, ...]:
    warband = warband_lists()[key]
    entries = sorted(warband.soldiers, key=lambda entry: list(_HEADINGS).index(entry.role))
    return tuple(_listed(warband, entry) for entry in entries)


def _listed(warband: WarbandList, entry: SoldierEntry) -> CatalogueUnit:
    recruit = plainest(warband, entry)
    profile = outfit(warband, recruit)
    enlistment = Enlistment(
        label="Recruit",
        price=f"{profile.cost} cr",
        line=recruit.model_dump(mode="json", exclude_defaults=True),
    )
    return CatalogueUnit(
        heading=_HEADINGS[entry.role], card=_card(profile), enlistments=(enlistment,)
    )


def _enlisted(warband: WarbandList, recruit: Recruit) -> Enlisted:
    """A soldier with a faulty choice keeps its blanks, so that the choice can be mended."""
    title = recruit.name or recruit.soldier
    try:
        entry = warband.entry(recruit.soldier)
    except Refusal:
        return Enlisted(title=title, summary="Not in this warband")
    blanks = tuple(gear_blanks(warband, entry, recruit))
    try:
        profile = outfit(warband, recruit)
    except Refusal as refusal:
        return Enlisted(title=title, summary=refusal.reason, blanks=blanks)
    return Enlisted(
        title=profile.name,
        summary=_gear(profile),
        price=f"{profile.cost} cr",
        blanks=blanks,
        card=_card(profile),
    )


def _gear(profile: Profile) -> str:
    names = (*(weapon.name for weapon in profile.weapons), *profile.relics, *profile.skills)
    return ", ".join(names) or "Unarmed"


def _card(profile: Profile) -> CardView:
    (shown,) = card(visitor(), EXHIBIT, profile, profile.weapons, (), profile.stats)
    # A movement or an initiative of nothing is one that a rule settles during the battle.
    unsettled = {Stat(label=label, value="0"): Stat(label=label, value="varies") for label in "MI"}
    return shown.changed(stats=tuple(unsettled.get(s, s) for s in shown.stats))
