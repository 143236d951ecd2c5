"""A folder of MayaNet files as a library, with an account of every option in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import slug
from enfilade.games.infinity.catalogue import Faction, Unit, own_factions
from enfilade.games.infinity.drafting import draft_from
from enfilade.games.infinity.importing.arsenal import Arsenal, Unplayable
from enfilade.games.infinity.importing.library import Library
from enfilade.games.infinity.importing.mayanet import (
    Enlistment,
    Source,
    SourceArmy,
    SourceUnit,
    read_source,
)
from enfilade.games.infinity.importing.units import (
    Converted,
    Translator,
    availability,
    distinct,
    price,
    validated,
)
from enfilade.games.infinity.rosters import Roster
from enfilade.games.infinity.scenarios import SIZES
from enfilade_protocol.base import Model

NO_ARMY = "A Sectorial Army that offers it"
ALIENS = ("Combined Army", "Tohaa")


class Unsupported(Model):
    faction: str
    unit: str
    option: str
    needs: tuple[str, ...]


class Assumed(Model):
    options: int
    units: tuple[str, ...]


class Report(Model):
    """An option with several needs counts towards each of them in `unsupported`.

    `assumed` has, for each way in which we depart from the files, the playable options it touches.
    """

    units: int
    options: int
    playable: int
    unsupported: dict[str, int]
    factions: tuple[str, ...]
    weapons: tuple[str, ...]
    corrected: dict[str, str]
    assumed: dict[str, Assumed]
    unplayable: tuple[Unsupported, ...]


@dataclass(frozen=True, slots=True)
class _Enlisted:
    """A unit as one army has it. `places` are those of the source's options that it offers."""

    source: SourceUnit
    unit: Unit
    places: tuple[int, ...]


def import_folder(folder: Path) -> tuple[Library, Report]:
    """Raises `Refusal` if a file cannot be read. A unit that cannot be is only reported."""
    source = read_source(folder)
    translator = Translator(Arsenal(source.weapons))
    converted = {key: translator.convert(unit) for key, unit in source.units.items()}
    names = distinct(([a.name, a.army, "Army"] for a in source.armies), own_factions())
    armies = {
        name: list(_enlist(army, source, converted))
        for name, army in zip(names, source.armies, strict=True)
    }
    library = _library({k: v for k, v in armies.items() if v}, translator.arsenal)
    offered = {(e.source.id, place) for army in armies.values() for e in army for place in e.places}
    unplayable = tuple(_unplayable(source, converted, offered))
    options = sum(len(unit.childs) for unit in source.units.values())
    return library, Report(
        units=len(source.units),
        options=options,
        playable=options - len(unplayable),
        unsupported=dict(Counter(n for each in unplayable for n in each.needs).most_common()),
        factions=tuple(each.name for each in library.factions),
        weapons=tuple(sorted(translator.arsenal.made)),
        corrected=translator.rules.corrected | translator.arsenal.own.corrected,
        assumed=_assumed(source, converted, offered),
        unplayable=unplayable,
    )


def _assumed(
    source: Source, converted: dict[str, Converted], offered: set[tuple[str, int]]
) -> dict[str, Assumed]:
    titles: defaultdict[str, list[str]] = defaultdict(list)
    for key, place in sorted(offered):
        for assumption in () if converted[key].needs[place] else converted[key].assumptions:
            titles[assumption].append(source.units[key].title)
    return {
        assumption: Assumed(options=len(each), units=tuple(sorted(set(each))))
        for assumption, each in titles.items()
    }


def _enlist(
    army: SourceArmy, source: Source, converted: dict[str, Converted]
) -> Iterator[_Enlisted]:
    for entry in army.units:
        if entry.id not in source.units:
            reason = (
                f"The army {army.name or army.army} has a unit {entry.id} that no file defines."
            )
            raise Refusal(reason, "malformed")
        if (unit := converted[entry.id].unit) and (
            enlisted := _amended(source.units[entry.id], unit, entry)
        ):
            yield enlisted


def _amended(source: SourceUnit, unit: Unit, entry: Enlistment) -> _Enlisted | None:
    """An army may change a unit's AVA and its options' prices, and hide options."""
    amendments, options = {each.id: each for each in entry.childs}, {}
    for place, (printed, option) in enumerate(zip(source.childs, unit.options, strict=True)):
        if (change := amendments.get(printed.id)) is None:
            options[place] = option.model_dump()
        elif not change.hide:
            repriced = price(change.cost or printed.cost, change.swc or printed.swc)
            options[place] = option.model_dump() | repriced
    ava = availability(entry.ava) or unit.ava
    try:
        amended = validated(unit.model_dump() | {"ava": ava, "options": list(options.values())})
    except Unplayable:
        return None
    return _Enlisted(source, amended, tuple(options))


def _library(armies: dict[str, list[_Enlisted]], arsenal: Arsenal) -> Library:
    factions, long_names = [], {}
    for name, army in armies.items():
        named = dict(zip(_unit_names(army), army, strict=True))
        units = tuple(each.unit.model_copy(update={"name": key}) for key, each in named.items())
        alien = all(each.source.army in ALIENS for each in army)
        factions.append(
            Faction(version=1, name=name, summary="Imported.", alien=alien, units=units)
        )
        long_names[name] = {key: f"{e.source.name} {e.source.isc}" for key, e in named.items()}
    return Library(
        version=1,
        factions=tuple(factions),
        weapons=tuple(arsenal.made.values()),
        forces=dict(force for faction in factions for force in _forces(faction)),
        long_names=long_names,
    )


def _unit_names(army: Sequence[_Enlisted]) -> list[str]:
    """Units that share a short name go by their full ones."""
    sharing = Counter(each.unit.name for each in army)
    return distinct(
        (each.source.isc if sharing[each.unit.name] > 1 else "", each.unit.name) for each in army
    )


def _forces(faction: Faction) -> Iterator[tuple[str, Roster]]:
    """A list of each size, so that the faction can be played without writing one."""
    for points in SIZES:
        if roster := draft_from(faction, points, Random(f"{faction.name}:{points}")):
            named = {"name": f"{faction.name[:27]} {points}", "summary": "Drafted at random."}
            yield slug(f"imported {faction.name} {points}"), roster.model_copy(update=named)


def _unplayable(
    source: Source, converted: dict[str, Converted], offered: set[tuple[str, int]]
) -> Iterator[Unsupported]:
    for key, unit in source.units.items():
        for place, option in enumerate(unit.childs):
            hidden = () if (key, place) in offered else (NO_ARMY,)
            if needs := converted[key].needs[place] or hidden:
                name = option.code or option.id
                yield Unsupported(faction=unit.army, unit=unit.title, option=name, needs=needs)
