"""Weapons that the rulebook lacks, made from their profiles if that is all there is to them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter

from enfilade.games.infinity.armoury import own_armoury
from enfilade.games.infinity.importing.glossary import Glossary
from enfilade.games.infinity.importing.mayanet import SourceWeapon
from enfilade.games.infinity.profiles import Band, Mode, Weapon
from enfilade.games.infinity.rolls import MAXIMUM_BURST
from enfilade.games.infinity.special.ammunition import AMMUNITION

_MODE = TypeAdapter(Mode)
_BLANK = ("", "-", "--", "No")
_DAMAGE = re.compile(r"(?P<attribute>PH|WIP)?(?P<figure>[+-]?\d{1,2})?")
_TEMPLATE = re.compile(r"(?:(?P<kind>Direct|Impact) Template \()?(?P<shape>[\w ]+)?\)?")
_ROLLED_WITH = {"PH": "Throwing Weapon", "WIP": "Technical Weapon"}
_MORE_THAN_A_PROFILE = ("Hedgehog Weapon",)
"""Those whose rules are in their book, and leave no trace in the data."""


class Unplayable(Exception):
    """Its arguments are what it would take to play the thing."""


class Arsenal:
    """Finds weapons by their printed names. Those that it has had to make are in `made`."""

    def __init__(self, chart: Mapping[str, SourceWeapon]) -> None:
        self.made: dict[str, Weapon] = {}
        self.own = Glossary.of(own_armoury())
        self._chart, self._charted = chart, Glossary.of(chart)
        traits = {t for each in own_armoury().values() for mode in each.modes for t in mode.traits}
        # What is deployed has a profile of its own, which the chart does not give.
        self._traits = Glossary.of(traits - {"Deployable"})
        self._ammunition = Glossary.of(AMMUNITION)

    def find(self, printed: str) -> str:
        """The name to list it by. Raises `Unplayable`."""
        single, pair = re.subn(r" ?\(2\)$", "", printed)
        charted = self._charted.exactly(single)
        name = self.own.exactly(single) if charted else self.own.find(single)
        if name is None:
            if charted is None:
                raise Unplayable(single)
            name = charted
            self.made[name] = self.made.get(name) or self._make(name)
        return f"{name} (2)" if pair else name

    def _make(self, name: str) -> Weapon:
        rows = [self._chart[name]]
        while (after := self._chart.get(rows[-1].alt_profile)) and after not in rows:
            rows.append(after)
        if name in _MORE_THAN_A_PROFILE or (after is None and rows[-1].alt_profile):
            raise Unplayable(name)
        try:
            modes = tuple(mode for row in rows for mode in self._modes(name, row))
        except ValueError:
            raise Unplayable(name) from None
        if len({mode.name for mode in modes}) < len(modes):
            raise Unplayable(name)
        return Weapon(name, modes)

    def _modes(self, weapon: str, row: SourceWeapon) -> Iterator[Mode]:
        """A choice of ammunition, such as "AP/Shock", is a mode for each."""
        figures, traits = _figures(row), self._traits_of(row)
        usable = figures["ranges"] or figures["direct_template"] or {"CC", "Guided"} & set(traits)
        if not usable or not row.ammo:
            raise Unplayable(weapon)
        label = re.sub(r" Mode$", "", (row.mode or row.name.removeprefix(weapon)).strip(" ()"))
        choices = re.split(r"(?<!\bE)/", row.ammo)
        for choice in choices:
            mode = choice if choices[1:] else label
            name = f"{weapon} ({mode})" if mode else weapon
            named = {"name": name, "weapon": weapon, "ammunition": self._loaded_with(choice)}
            yield _MODE.validate_python(figures | named | {"traits": traits})

    def _loaded_with(self, printed: str) -> list[str]:
        kinds = {each.strip(): self._ammunition.exactly(each) for each in printed.split("+")}
        if lacking := [f"{kind} ammunition" for kind, name in kinds.items() if name is None]:
            raise Unplayable(*lacking)
        names = [name for name in kinds.values() if name]
        return [] if names == ["N"] else names

    def _traits_of(self, row: SourceWeapon) -> list[str]:
        printed = [each.strip() for each in row.note.split(",") if each.strip()]
        printed += ["CC"] * (row.cc not in _BLANK)
        printed += ["Suppressive Fire"] * (row.suppressive not in _BLANK)
        if row.attr not in _BLANK and row.attr.upper() != "BS":
            printed.append(_ROLLED_WITH.get(row.attr.upper(), row.attr))
        traits = {each: self._traits.exactly(each) for each in printed}
        if lacking := [f"{each} Trait" for each, name in traits.items() if name is None]:
            raise Unplayable(*lacking)
        return sorted({name for name in traits.values() if name})


def _figures(row: SourceWeapon) -> dict[str, Any]:
    """Raises `ValueError` for any that cannot be read."""
    pairs = (
        (row.short_dist, row.short_mod),
        (row.medium_dist, row.medium_mod),
        (row.long_dist, row.long_mod),
        (row.max_dist, row.max_mod),
    )
    ranges = [Band(int(limit), int(mod)) for limit, mod in pairs if limit not in _BLANK]
    damage = _DAMAGE.fullmatch("" if row.damage in _BLANK else row.damage.replace(" ", ""))
    burst = 1 if row.burst in _BLANK else int(row.burst)
    template = _TEMPLATE.fullmatch("" if row.template in _BLANK else row.template)
    if damage is None or template is None or not 1 <= burst <= MAXIMUM_BURST:
        raise ValueError(row.name)
    shape, direct = template["shape"], template["kind"] == "Direct"
    return {
        "damage": int(damage["figure"] or 0),
        "adds_ph": damage["attribute"] == "PH",
        "adds_wip": damage["attribute"] == "WIP",
        "burst": burst,
        "ranges": ranges,
        "direct_template": shape if direct else None,
        "impact_template": None if direct else shape,
        "uses": 0 if row.uses in _BLANK else int(row.uses),
    }
