"""An Army List as the army builder shows it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.cards import card
from enfilade.games.infinity.catalogue import Loadout, Unit, factions
from enfilade.games.infinity.rosters import Line, Recruit, Roster, ready_made, review
from enfilade.games.infinity.scenarios import SCENARIOS, SIZES
from enfilade.games.infinity.spelling import folded, spelled
from enfilade.games.infinity.trooper import Trooper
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

COMBAT_GROUPS = 4

_HEADINGS = {
    "LI": "Light Infantry",
    "MI": "Medium Infantry",
    "HI": "Heavy Infantry",
    "SK": "Skirmishers",
    "WB": "Warbands",
    "REM": "Remotes",
    "TAG": "TAGs",
}


def worksheet(data: dict[str, Any] | None) -> Worksheet:
    """Raises `Refusal` for a roster that is malformed, but not for one that is only illegal."""
    roster = Roster(faction=next(iter(factions()))) if data is None else _read(data)
    faction = spelled(roster.faction, factions()) or roster.faction
    catalogued = factions()[faction].units if faction in factions() else ()
    units = {folded(unit.name): unit for unit in (*catalogued, *roster.units)}
    written = _written(roster)
    sizes = sorted({roster.points, *SIZES})
    return Worksheet(
        roster=written,
        review=review(written),
        blanks=(
            Blank(
                key="faction",
                label="Faction",
                fillings=tuple(_factions(faction)),
                chosen=(faction,),
                clears=True,
            ),
            _number("points", "Army Points", sizes, roster.points),
        ),
        lines_key="troopers",
        lines=tuple(_enlisted(line, units.get(folded(line.unit))) for line in roster.troopers),
        catalogue=tuple(map(_listed, sorted(units.values(), key=_rank))),
        examples=tuple(
            Example(
                name=each.name,
                summary=f"{each.points} points. {each.summary}",
                roster=_written(each.model_copy(update={"summary": ""})),
            )
            for each in ready_made().values()
            if each.faction == faction and each.points
        ),
        scenario=next((s.id for s in SCENARIOS.values() if s.points == roster.points), None),
        players=2,
    )


def _read(data: dict[str, Any]) -> Roster:
    try:
        return Roster.model_validate(data)
    except ValidationError:
        raise Refusal(" ".join(review(data).faults), "malformed") from None


def _written(roster: Roster) -> dict[str, Any]:
    stated = roster.model_dump(mode="json", include={"version", "name", "faction", "points"})
    return stated | {"troopers": []} | roster.model_dump(mode="json", exclude_defaults=True)


def _factions(chosen: str) -> Iterator[Filling]:
    for name in dict.fromkeys((*factions(), chosen)):
        summary = factions()[name].summary if name in factions() else ""
        yield Filling(value=name, label=name, detail=summary)


def _number(key: str, label: str, values: Iterable[int], chosen: int) -> Blank:
    fillings = tuple(Filling(value=each, label=str(each)) for each in sorted({*values, chosen}))
    return Blank(key=key, label=label, fillings=fillings, chosen=(chosen,))


def _rank(unit: Unit) -> int:
    return list(_HEADINGS).index(unit.type)


@lru_cache(maxsize=256)
def _listed(unit: Unit) -> CatalogueUnit:
    """Its card has what all its options share."""
    bare = _card(unit, Loadout(name=unit.name, cost=1), with_cost=False)
    shared = bare or CardView(id="", piece="", title=unit.name, subtitle="Cannot be played")
    availability = Stat(label="AVA", value=str(unit.ava).title())
    return CatalogueUnit(
        heading=_HEADINGS[unit.type],
        card=shared.changed(stats=(*shared.stats, availability)),
        enlistments=tuple(
            Enlistment(
                label=option.name,
                detail=_extras(unit, option),
                price=_price(option),
                line={"unit": unit.name, "option": option.name},
                barred=" ".join(Recruit(unit, option).faults),
            )
            for option in unit.options
        ),
    )


def _enlisted(line: Line, unit: Unit | None) -> Enlisted:
    if unit is None:
        return Enlisted(title=line.unit, summary="Not in this faction")
    options = {option.name: option for option in unit.options}
    only = unit.options[0].name if len(options) == 1 else ""
    option = options.get(spelled(line.option or only, options) or "")
    most = 10 if unit.ava == "total" else min(10, unit.ava)
    blanks = (
        Blank(
            key="option",
            label="Option",
            fillings=tuple(Filling(value=n, label=n, price=_price(o)) for n, o in options.items()),
            chosen=(option.name,) if option else (),
        ),
        _number("count", "Troopers", range(1, most + 1), line.count),
        _number("group", "Combat Group", range(1, COMBAT_GROUPS + 1), line.group),
    )
    if option is None:
        return Enlisted(title=unit.name, summary="Choose an option", blanks=blanks)
    return Enlisted(
        title=f"{line.count} × {unit.name}" if line.count > 1 else unit.name,
        summary=f"{option.name} · Group {line.group}",
        price=_price(option, line.count),
        blanks=blanks,
        card=_card(unit, option, with_cost=True),
    )


@lru_cache(maxsize=1024)
def _card(unit: Unit, option: Loadout, *, with_cost: bool) -> CardView | None:
    recruit = Recruit(unit, option)
    if recruit.faults:
        return None
    shown = card(visitor(), Trooper(EXHIBIT, 0, 1, recruit.entry.profile()), with_cost=with_cost)
    return shown.changed(title=unit.name)


def _extras(unit: Unit, option: Loadout) -> str:
    """What an option adds that its name does not say."""
    kit = *option.weapons, *option.skills, *option.equipment
    company = (f"with {each.name}" for each in unit.companions)
    return ", ".join((*(name for name in kit if name not in option.name), *company))


def _price(option: Loadout, count: int = 1) -> str:
    swc = f"+{option.extra_swc * count:g}" if option.extra_swc else f"{option.swc * count:g}"
    return f"{option.cost * count} pts" + (f" · {swc} SWC" if swc != "0" else "")
