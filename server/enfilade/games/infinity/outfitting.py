"""From the names on a unit's list to the weapons, rules and brackets of its profile."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from enfilade.engine.hooks import Adjust
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.notation import ATTACK, ROLL, WEAPON, Printed, read_note
from enfilade.games.infinity.profiles import Bracket, Profile, Weapon
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.spelling import folded, hint, spelled

BRACKETS = RULES.define("Brackets", "The notes in brackets on its profile.")

FITTED: Adjust[Profile, None, Profile] = Adjust()
"""A profile as its rules have it before play. One that it does not suit raises `ValueError`."""

_PAIR = "2"
_ATTACKS = {"BS Attack": "BS", "CC Attack": "CC", "Forward Observer": "WIP"}
_ROLLS = {
    **dict.fromkeys(("Change Facing", "Dodge", "Engage"), "PH"),
    **dict.fromkeys(("Discover", "Intuitive Attack", "Reset"), "WIP"),
    "Speculative Fire": "BS",
}
_SPECIAL_ROLLS = {
    **dict.fromkeys(("AutoMediKit", "Combat Jump", "Infiltration", "Regeneration"), "PH"),
    **dict.fromkeys(("Deactivator", "Doctor", "Engineer", "Sensor"), "WIP"),
    "MediKit": "BS",
}
_COMMON = ("BS Attack", "CC Attack", *_ROLLS)
_IMPOSING = (
    "Camouflage",
    "Mimetism",
    "ODD",
    "Surprise Attack",
    "Surprise Shot L1",
    "TO Camouflage",
)
_IMMUNITIES = {"pos": "Possession", "possession": "Possession", "shock": "Shock", "total": "Total"}


@dataclass
class Outfit:
    """What has been read so far."""

    arsenal: Mapping[str, Weapon] = field(default_factory=armoury)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    brackets: list[Bracket] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def fit(
        self, bare: Profile, weapons: Iterable[str], skills: Iterable[str], equipment: Iterable[str]
    ) -> Profile:
        """The profile with this kit added. It is of no use if there are `faults` afterwards."""
        self._each(weapons, self._arm)
        known, carried = (self._each(names, self._learn) for names in (skills, equipment))
        levels = [each.subject for each in self.brackets if each.kind == "Level"]
        waived = {low for level in levels for low in self._levels(level.rpartition(" ")[0])}
        rules = RULES.expand((*known, *carried, *bare.rules))
        rules = tuple(name for name in rules if name in known + carried or name not in waived)
        profile = bare.changed(
            weapons=tuple(self.weapons.values()),
            skills=known,
            equipment=carried,
            rules=rules + (BRACKETS.name,) * bool(self.brackets),
            brackets=tuple(dict.fromkeys(self.brackets)),
        )
        try:
            return FITTED([profile], None, profile)
        except ValueError as fault:
            self.faults.append(str(fault))
            return profile

    def _each(self, names: Iterable[str], read: Callable[[str], list[str]]) -> tuple[str, ...]:
        found = []
        for name in names:
            try:
                found += read(name)
            except ValueError as fault:
                self.faults.append(str(fault))
        return tuple(dict.fromkeys(found))

    def _arm(self, text: str) -> list[str]:
        """One named twice, or as "Pistol (2)", is a pair."""
        printed = Printed(text) if spelled(text, self.arsenal) else Printed.read(text)
        if (name := spelled(printed.name, self.arsenal)) is None:
            near = hint(printed.name, self.arsenal)
            raise ValueError(f"There is no weapon called {printed.name!r}.{near}")
        weapon = self.weapons.get(name) or self.arsenal[name].changed(copies=0)
        for note in (each for each in printed.notes if each != _PAIR):
            bracket = read_note(name, note, WEAPON, _rolled_with(weapon))
            self.brackets.append(bracket)
            weapon = _altered(weapon, bracket)
        self.weapons[name] = weapon.changed(copies=weapon.copies + 1 + (_PAIR in printed.notes))
        return [name]

    def _learn(self, text: str) -> list[str]:
        """The rules that a listed skill or piece of equipment stands for."""
        if name := spelled(text, RULES.listable):
            return [name]
        base, notes = Printed.read(text)
        if notes and folded(base) == "immunity":
            return [self._immunity(note) for note in notes]
        if notes and folded(base) == "ecm":
            self.brackets += [read_note("ECM", note, ["ECM"]) for note in notes]
            return []
        if len(notes) == 1 and (levels := self._levels(base)):
            return self._at_level(levels, base, notes[0])
        if not notes or (name := spelled(base, (*_COMMON, *RULES.listable))) is None:
            near = hint(base, RULES.listable)
            raise ValueError(f"{base!r} is not implemented as a skill or equipment.{near}")
        self.brackets += [_on_skill(name, note) for note in notes]
        return [] if name in _COMMON else [name]

    def _immunity(self, note: str) -> str:
        if folded(note) not in _IMMUNITIES:
            raise ValueError(f"Immunity ({note}) is not known. There are: POS, Shock, Total.")
        return f"Immunity: {_IMMUNITIES[folded(note)]}"

    def _levels(self, family: str) -> list[str]:
        names = (name.rpartition(" L") for name in RULES.listable)
        return [f"{a}{b}{c}" for a, b, c in names if len(c) == 1 and folded(a) == folded(family)]

    def _at_level(self, levels: Sequence[str], family: str, note: str) -> list[str]:
        """The highest Level brings the others, of which its user picks one each time."""
        if folded(note) == "total":
            numbered = [level for level in levels if level[-1].isdigit()]
            return [*sorted(numbered)[-1:], *(level for level in levels if level not in numbered)]
        if (level := spelled(family + note, levels)) is None:
            raise ValueError(f"({note}) is neither a Level of {family} nor Total.")
        self.brackets.append(Bracket(level, "Level"))
        return [level]


def _on_skill(name: str, note: str) -> Bracket:
    if name in _ATTACKS:
        return read_note(name, note, ATTACK, [_ATTACKS[name]])
    if attribute := (_ROLLS | _SPECIAL_ROLLS).get(name):
        return read_note(name, note, ROLL, [attribute])
    bracket = read_note(name, note, ["MOD"] if name in _IMPOSING else [])
    if bracket.value > 0:
        raise ValueError(f"({note}) does not apply to {name}, which only hinders enemies.")
    return bracket


def _rolled_with(weapon: Weapon) -> set[str]:
    in_place = {"CC": "CC", "Technical Weapon": "WIP", "Throwing Weapon": "PH"}
    return {"BS", *(in_place[t] for mode in weapon.modes for t in mode.traits if t in in_place)}


def _altered(weapon: Weapon, bracket: Bracket) -> Weapon:
    """Damage and ammunition are the weapon's own, so a mine or a looted gun keeps them."""
    modes = weapon.modes
    if bracket.kind == "PS":
        damage = D20 - bracket.value
        modes = tuple(m.changed(damage=damage, adds_ph=False, adds_wip=False) for m in modes)
    elif bracket.kind == "Ammunition":
        modes = tuple(mode.loaded_with(bracket.word) for mode in modes)
    return weapon.changed(modes=modes)


def with_rules(
    profile: Profile, skills: Sequence[str] = (), equipment: Sequence[str] = ()
) -> Profile:
    """The profile of a trooper that gains these in play."""
    return profile.changed(
        skills=tuple(dict.fromkeys((*profile.skills, *skills))),
        equipment=tuple(dict.fromkeys((*profile.equipment, *equipment))),
        rules=tuple(dict.fromkeys(profile.rules + RULES.expand((*skills, *equipment)))),
    )


def with_weapon(profile: Profile, weapon: Weapon) -> Profile:
    """A second of the same kind makes a pair."""
    weapons = {each.name: each for each in profile.weapons}
    own = weapons.get(weapon.name)
    weapons[weapon.name] = own.changed(copies=own.copies + 1) if own else weapon.changed(copies=1)
    return profile.changed(weapons=tuple(weapons.values()))


def without(profile: Profile, item: str) -> Profile:
    """The profile of a trooper that loses a weapon or a rule, and what only that rule granted."""
    skills, equipment = (
        tuple(n for n in each if n != item) for each in (profile.skills, profile.equipment)
    )
    gone = (
        set(RULES.expand([item])) - set(RULES.expand(skills + equipment))
        if item in profile.rules
        else set()
    )
    return profile.changed(
        skills=skills,
        equipment=equipment,
        rules=tuple(name for name in profile.rules if name not in gone),
        weapons=tuple(weapon for weapon in profile.weapons if weapon.name != item),
    )


def require_alternate(profile: Profile, rule: str, what: str) -> Profile:
    if profile.alternate is None:
        raise ValueError(f"{rule} needs an `alternate` profile: {what}.")
    return profile
