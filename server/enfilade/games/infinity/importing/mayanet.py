"""The MayaNet files as they are. Keys that are not known are ignored, and numbers may be text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from enfilade.engine.errors import Refusal
from enfilade_protocol.base import explain

MOST_FILE_BYTES = 5_000_000

_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
"""Control characters too, which no name may have."""


def _as_text(value: Any) -> Any:
    if isinstance(value, bool) or value is None:
        return "X" if value else ""
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    return _SPACE.sub(" ", normalize("NFC", value)).strip() if isinstance(value, str) else value


def _as_share(value: Any) -> Any:
    return (value if isinstance(value, dict) else {}) if value else None


Text = Annotated[str, BeforeValidator(_as_text)]
"""A yes is "X", as the files mostly have it."""
Texts = Annotated[tuple[Text, ...], BeforeValidator(lambda value: value or ())]


class Record(BaseModel):
    model_config = ConfigDict(extra="ignore", frozen=True)


class SourceKit(Record):
    spec: Texts = ()
    bsw: Texts = ()
    ccw: Texts = ()


class Share(Record):
    """The part of an option's price that is for one of its several troopers."""

    cost: Text = ""


class SourceProfile(SourceKit):
    """A blank figure is that of the unit's first profile."""

    name: Text = ""
    type: Text = ""
    imp: Text = ""
    irr: Text = ""
    cube: Text = ""
    hackable: Text = ""
    mov: Text = ""
    cc: Text = ""
    bs: Text = ""
    ph: Text = ""
    wip: Text = ""
    arm: Text = ""
    bts: Text = ""
    w: Text = ""
    wtype: Text = ""
    s: Text = ""
    option_specific: Text = Field("", alias="optionSpecific")
    independent: Annotated[Share | None, BeforeValidator(_as_share)] = None


class SourceOption(SourceKit):
    """`profile` and `profiles` are places in the unit's profiles, counted from 0."""

    id: Text = ""
    code: Text = ""
    codename: Text = ""
    cost: Text = ""
    swc: Text = ""
    profile: Text = ""
    profiles: Texts = ()


class SourceUnit(SourceProfile):
    id: Text
    army: Text = ""
    isc: Text = ""
    ava: Text = ""
    shared_ava: Text = Field("", alias="sharedAva")
    profiles: tuple[SourceProfile, ...] = ()
    childs: tuple[SourceOption, ...]

    @property
    def title(self) -> str:
        return self.name or self.isc or f"Unit {self.id}"


class Amendment(Record):
    """How an army changes one option."""

    id: Text
    hide: bool = False
    cost: Text = ""
    swc: Text = ""


class Enlistment(Record):
    """A unit's place in an army."""

    id: Text
    ava: Text = ""
    childs: tuple[Amendment, ...] = ()


class SourceArmy(Record):
    army: Text
    name: Text = ""
    units: tuple[Enlistment, ...]


class SourceWeapon(Record):
    """One mode. `alt_profile` names the next one."""

    name: Text
    mode: Text = ""
    alt_profile: Text = ""
    burst: Text = ""
    ammo: Text = ""
    damage: Text = ""
    short_dist: Text = ""
    short_mod: Text = ""
    medium_dist: Text = ""
    medium_mod: Text = ""
    long_dist: Text = ""
    long_mod: Text = ""
    max_dist: Text = ""
    max_mod: Text = ""
    cc: Text = ""
    template: Text = ""
    suppressive: Text = ""
    uses: Text = ""
    attr: Text = ""
    note: Text = ""


@dataclass(frozen=True, slots=True)
class Source:
    units: dict[str, SourceUnit]
    armies: tuple[SourceArmy, ...]
    weapons: dict[str, SourceWeapon]


R = TypeVar("R", bound=Record)


def read_source(folder: Path) -> Source:
    """A faction with no army file has all the units that name it. Raises `Refusal`."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder.", "not_found")
    units: dict[str, SourceUnit] = {}
    for unit in _records(folder, "_units.json", SourceUnit):
        if units.setdefault(unit.id, unit) != unit:
            names = f"{units[unit.id].title} and {unit.title}"
            raise Refusal(f"Two units have the id {unit.id}: {names}.", "malformed")
    if not units:
        raise Refusal(f"{folder} has no units: they are in files named *_units.json.", "not_found")
    armies = list(_records(folder, "_army.json", SourceArmy))
    enlisted = {each.id for army in armies for each in army.units}
    strays = [unit for unit in units.values() if unit.id not in enlisted]
    for name in sorted({unit.army for unit in strays} - {army.army for army in armies} - {""}):
        own = tuple(Enlistment(id=unit.id) for unit in strays if unit.army == name)
        armies.append(SourceArmy(army=name, units=own))
    weapons = {each.name: each for each in _records(folder, "weapons.json", SourceWeapon)}
    return Source(units, tuple(armies), weapons)


def _records(folder: Path, ending: str, model: type[R]) -> Iterator[R]:
    files = (each for each in sorted(folder.iterdir()) if not each.name.startswith("."))
    for path in (each for each in files if each.name.casefold().endswith(ending)):
        for number, record in enumerate(_read_list(path), start=1):
            try:
                yield model.model_validate(record)
            except ValidationError as error:
                fault = f"{path.name}, entry {number}: {explain(error)}."
                raise Refusal(fault, "malformed") from None


def _read_list(path: Path) -> list[Any]:
    if path.stat().st_size > MOST_FILE_BYTES:
        raise Refusal(f"{path.name} is over the limit of {MOST_FILE_BYTES:,} bytes.", "malformed")
    try:
        records = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path.name} is not valid JSON: {error}.", "malformed") from None
    if not isinstance(records, list):
        raise Refusal(f"{path.name} must hold a JSON list.", "malformed")
    return records
