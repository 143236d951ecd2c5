"""One MayaNet unit as one of ours. What cannot be carried over becomes an option's `needs`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from enfilade.games.infinity.catalogue import Loadout, Unit
from enfilade.games.infinity.importing.arsenal import Arsenal, Unplayable
from enfilade.games.infinity.importing.glossary import Glossary, parts
from enfilade.games.infinity.importing.mayanet import (
    SourceKit,
    SourceOption,
    SourceProfile,
    SourceUnit,
)
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.spelling import folded

LONGEST_NAME = 32
LONGEST_KIT_NAME = 48
MOST_NEEDS = 16
COMPANIONS = "Several troopers in one unit"
PLAIN_CUBE = "Cube 2.0 is played as a plain Cube"
USUAL_SIZE = "Light Infantry with no Silhouette is played as S2"

_FIGURES = ("cc", "bs", "ph", "wip", "arm", "bts", "w", "s")
_FURIES = {"": "Not Impetuous", "F": "Frenzy", "I": "Impetuous", "X": "Extremely Impetuous"}
_TWO_FORMS = {"Escape System", "Manned", "Motorcycle", "Transmutation"}
"""The rules for which a second profile is the same trooper's."""


@dataclass(slots=True)
class Translation:
    """Kit by our names. What has none keeps its printed name, and adds to `needs`."""

    weapons: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    equipment: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    lieutenant: bool = False

    @property
    def rules(self) -> set[str]:
        return {*self.skills, *self.equipment}

    def kit(self) -> dict[str, list[str]]:
        lists = {"weapons": self.weapons, "skills": self.skills, "equipment": self.equipment}
        return {key: [name[:LONGEST_KIT_NAME] for name in names] for key, names in lists.items()}


@dataclass(frozen=True, slots=True)
class Converted:
    """`needs` has an entry for each of the source's options. So has `unit`, if it could be made."""

    unit: Unit | None
    needs: tuple[tuple[str, ...], ...]
    assumptions: tuple[str, ...] = ()


class Translator:
    def __init__(self, arsenal: Arsenal) -> None:
        self.arsenal, self.rules = arsenal, Glossary.of(RULES.listable)
        self._equipment = {name for name, kind in RULES.listable.items() if kind == "equipment"}

    def convert(self, source: SourceUnit) -> Converted:
        first, *others = source.profiles or (SourceProfile(),)
        main = _filled(first, source)
        base = self._translate(source, first)
        alternate = self._alternate(base, others)
        company = [] if base.needs else [each for each in others if self._stands_alone(each)]
        forms = [main, *filter(None, [alternate]), *company]
        kits = [self._translate(option) for option in source.childs]
        for option, kit in zip(source.childs, kits, strict=True):
            extras = [each for each in _brought_by(option, source) if each not in forms[1:]]
            kit.needs += base.needs + self._needs_of(extras, base.needs + kit.needs)
        try:
            unit = self._unit(source, main, base, alternate, company, kits)
        except Unplayable as unplayable:
            return Converted(None, tuple(_unique(kit.needs or unplayable.args) for kit in kits))
        assumptions = tuple(dict.fromkeys(each for form in forms for each in _assumptions(form)))
        return Converted(unit, tuple(option.needs for option in unit.options), assumptions)

    def _stands_alone(self, profile: SourceProfile) -> bool:
        """Whether it is a trooper of its own that always comes, and can be played."""
        kit, share = self._translate(profile), profile.independent
        priced = share is not None and bool(share.cost) and not profile.option_specific
        return priced and not (kit.needs or kit.rules & _TWO_FORMS)

    def _translate(self, *kits: SourceKit) -> Translation:
        """Some equipment, such as the FastPanda, is printed among the weapons."""
        found = Translation()
        arms = [name for kit in kits for each in kit.bsw + kit.ccw for name in parts(each)]
        gear = [name for name in arms if self.rules.exactly(name) in self._equipment]
        for printed in (*(name for kit in kits for e in kit.spec for name in parts(e)), *gear):
            if folded(printed) == "lieutenant":
                found.lieutenant = True
            elif (rule := self.rules.find(printed)) is None:
                found.skills.append(printed)
                found.needs.append(printed)
            elif rule not in found.rules:
                (found.equipment if rule in self._equipment else found.skills).append(rule)
        for printed in (name for name in arms if name not in gear):
            try:
                found.weapons.append(self.arsenal.find(printed))
            except Unplayable as unplayable:
                found.weapons.append(printed)
                found.needs += unplayable.args
        return found

    def _alternate(self, base: Translation, others: list[SourceProfile]) -> SourceProfile | None:
        """The trooper's other form, if it has one. Its needs join the unit's."""
        forms = (each for each in others if not (each.independent or each.option_specific))
        alternate = next(forms, None) if base.rules & _TWO_FORMS else None
        if alternate:
            base.needs += self._translate(alternate).needs
        elif base.rules & _TWO_FORMS:
            base.needs.append("Its second profile")
        return alternate

    def _needs_of(self, extras: list[SourceProfile], known: list[str]) -> list[str]:
        """A further profile is never dropped: if no rule accounts for it, it is itself a need."""
        needs = [need for each in extras for need in self._translate(each).needs]
        return needs or ([COMPANIONS] if extras and not known else [])

    def _unit(
        self,
        source: SourceUnit,
        main: SourceProfile,
        base: Translation,
        alternate: SourceProfile | None,
        company: list[SourceProfile],
        kits: list[Translation],
    ) -> Unit:
        names = distinct(_option_names(*pair) for pair in zip(source.childs, kits, strict=True))
        fields = _statline(source.title, main, base) | {
            "ava": availability(source.ava or "T"),
            "shared_ava": source.shared_ava[:LONGEST_NAME] or None,
            "companions": [self._companion(source, each) for each in company],
            "options": [
                _loadout(name, option, kit, leads=base.lieutenant)
                for name, option, kit in zip(names, source.childs, kits, strict=True)
            ],
        }
        if alternate:
            kit = self._translate(SourceKit(spec=source.spec), alternate)
            title = alternate.name or source.title
            fields["alternate"] = _statline(title, _filled(alternate, main), kit)
            fields["keeps_option"] = "Transmutation" in base.rules
        return validated(fields)

    def _companion(self, source: SourceUnit, profile: SourceProfile) -> dict[str, Any]:
        assert profile.independent is not None
        kit = self._translate(SourceKit(spec=source.spec), profile)
        name = profile.name or source.title
        return _statline(name, profile, kit) | {"cost": profile.independent.cost}


def validated(fields: dict[str, Any]) -> Unit:
    """Raises `Unplayable`."""
    try:
        return Unit.model_validate(fields)
    except ValidationError as error:
        place = [part for part in error.errors()[0]["loc"] if part in _READABLE]
        raise Unplayable(f"A readable {str(place[-1]).upper() if place else 'profile'}") from None


_READABLE = {*Unit.model_fields, *Loadout.model_fields}


def availability(printed: str) -> str:
    return "total" if printed.casefold() in ("t", "total") else printed


def price(cost: str, swc: str) -> dict[str, str]:
    """The SWC that a Lieutenant adds is printed "+1", and stored as -1."""
    figure = swc.replace(",", ".") or "0"
    if figure[0] in "+-":
        return {"cost": cost, "swc": "0", "extra_swc": figure[1:]}
    return {"cost": cost, "swc": figure, "extra_swc": "0"}


def distinct(choices: Iterable[Iterable[str]], taken: Iterable[str] = ()) -> list[str]:
    """For each thing, the first of its names that is free, or else a numbered one."""
    used, chosen = {folded(name) for name in taken}, []
    for names in choices:
        wanted = [name[:LONGEST_NAME].strip() for name in names if name]
        wanted += (f"{wanted[0][: LONGEST_NAME - 4]} {n}" for n in range(2, len(used) + 3))
        chosen.append(next(name for name in wanted if folded(name) not in used))
        used.add(folded(chosen[-1]))
    return chosen


def _brought_by(option: SourceOption, source: SourceUnit) -> Iterator[SourceProfile]:
    for place, profile in enumerate(source.profiles[1:], start=1):
        if not profile.option_specific or str(place) in (option.profile, *option.profiles):
            yield profile


def _filled(profile: SourceProfile, whole: SourceProfile) -> SourceProfile:
    """A mark that is given, even as a blank, stands. A blank figure is inherited.

    A Pilot's Silhouette is not its TAG's, however.
    """
    marks = profile.model_fields_set & {"imp", "irr", "cube", "hackable"}
    own = marks | ({"s"} if _is_unsized(profile) and whole.type not in ("", "LI") else set())
    inherited = (key for key in SourceProfile.model_fields if key not in own)
    return profile.model_copy(
        update={key: getattr(profile, key) or getattr(whole, key) for key in inherited}
    )


def _is_unsized(profile: SourceProfile) -> bool:
    return profile.type == "LI" and not profile.s


def _assumptions(profile: SourceProfile) -> list[str]:
    return [PLAIN_CUBE] * (profile.cube == "2") + [USUAL_SIZE] * _is_unsized(profile)


def _statline(name: str, profile: SourceProfile, kit: Translation) -> dict[str, Any]:
    """BTS was once printed as a negative number."""
    figures = {key: getattr(profile, key).removeprefix("-") for key in _FIGURES}
    if _is_unsized(profile):
        figures["s"] = "2"
    return {
        "name": name[:LONGEST_NAME],
        "type": profile.type,
        "training": "Irregular" if profile.irr else "Regular",
        "fury": _FURIES.get(profile.imp.upper(), profile.imp),
        "cube": profile.cube.upper() in ("X", "2"),
        "hackable": bool(profile.hackable),
        "structure": profile.wtype.casefold() == "str",
        "mov": profile.mov.split("-"),
        **figures,
        **kit.kit(),
    }


def _option_names(option: SourceOption, kit: Translation) -> list[str]:
    """The data calls the plainest option "Default"; a player knows it by its weapon."""
    code = "" if option.code.casefold() == "default" else option.code
    return [code, *kit.weapons[:1], option.codename, "Standard"]


def _loadout(name: str, option: SourceOption, kit: Translation, *, leads: bool) -> dict[str, Any]:
    fields = {"name": name, "lieutenant": leads or kit.lieutenant, "needs": _unique(kit.needs)}
    return fields | price(option.cost, option.swc) | kit.kit()


def _unique(needs: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(need[:LONGEST_KIT_NAME] for need in needs))[:MOST_NEEDS]
