"""Odds away from a table: an exchange given as bare figures, or in a player's words."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.odds import Defence, Volley, fates, state_chances, wounds_at_least
from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.sequence.saves import Hit, Save, saves_against
from enfilade.games.infinity.special.ammunition import AMMUNITION
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

MOST_BURST = 10
WOUNDS_TOLD = 3
EVASIONS = ("dodge", "smoke")

_Figure = Annotated[int, Field(ge=-40, le=40)]
_ORDINARY = Profile("", ph=10)


class Figures(BaseModel):
    """One side's roll. `armor` is all that the enemy adds to its saves, after any halving.

    `bts` replaces it in BTS Rolls, and `ph` is the enemy's PH against Adhesive.
    """

    target: _Figure
    ammo: tuple[str, ...] = ("N",)
    burst: Annotated[int, Field(ge=0, le=MOST_BURST)] = 1
    damage: _Figure | None = None
    armor: _Figure = 0
    bts: _Figure | None = None
    ph: _Figure = _ORDINARY.ph

    @field_validator("ammo", mode="before")
    @classmethod
    def _read_ammunition(cls, written: Any) -> tuple[str, ...]:
        """Empty for an evasion."""
        known = {_key(name): name for name in AMMUNITION} | {"normal": "N", "adh": "Adhesive"}
        if _key(str(written)) in EVASIONS:
            return ()
        keys = [_key(part) for part in str(written).split("+")]
        if not all(key in known for key in keys):
            choices = ", ".join((*AMMUNITION, *EVASIONS))
            raise ValueError(f"{str(written)[:20]!r} is not one of {choices}")
        return tuple(dict.fromkeys(known[key] for key in keys))

    @model_validator(mode="after")
    def _need_damage(self) -> Self:
        if self.damage is None and set(self.ammo) - {"Adhesive", "K1", "Monofilament"}:
            raise ValueError("an attack needs its damage")
        return self

    def volleys(self) -> list[Volley]:
        if not self.ammo:
            return []
        victim = Trooper("", 0, 0, _ORDINARY.changed(w=WOUNDS_TOLD))
        hit = Hit(victim, Mode("", ammunition=self.ammo), self.damage or 0)
        added = {
            "ARM": self.armor,
            "BTS": self.armor if self.bts is None else self.bts,
            "PH": self.ph,
        }

        def saves(hit: Hit) -> tuple[Save, ...]:
            return tuple(
                save.changed(armour=Modifier(label=save.on, value=added[save.on]))
                for save in saves_against(hit)
            )

        return [Volley(self.target, self.burst, saves(hit), saves(hit.changed(critical=True)))]


class Exchange(BaseModel):
    active: Figures
    reactive: Figures | None = None

    def odds(self) -> dict[str, Any]:
        """Each side's chances of at least 1, 2 and 3 wounds, and of any states that it inflicts."""
        told: dict[str, Any] = {}
        states = {}
        for name, side, enemy in (
            ("active", self.active, self.reactive),
            ("reactive", self.reactive, self.active),
        ):
            volleys = side.volleys() if side else []
            defences = [Defence(enemy.burst, (enemy.target,))] if enemy else []
            told[name] = wounds_at_least(volleys, defences, WOUNDS_TOLD)
            if inflicted := state_chances(volleys, defences):
                states[name] = inflicted
        return told | {"states": states} if states else told


@dataclass(frozen=True)
class Fighter:
    """One who attacks with a `mode`, or else Dodges if it has an `attribute`, or else stands."""

    profile: Profile
    mode: Mode | None = None
    attribute: int | None = None
    dice: int = 1
    cover: bool = False

    @classmethod
    def read(cls, words: str, *, active: bool) -> "Fighter":
        """Reads such as "HMG on 15, ARM 3, W 2, cover". Raises `Refusal` for what it cannot."""
        fighter, burst = cls(_ORDINARY), None
        for phrase in filter(None, (each.strip().lower() for each in words.split(","))):
            if match := re.fullmatch(r"(?:b|burst) *(\d|10)", phrase):
                burst = int(match[1])
            else:
                fighter = fighter._with(phrase)
        mode = fighter.mode
        if fighter.attribute is None and mode and not mode.direct_template:
            raise Refusal(f'Give the final Attribute, as in "{mode.name} on 14".')
        if fighter.attribute is not None and mode and mode.direct_template:
            raise Refusal(f"{mode.name} is a Direct Template, and makes no roll.")
        printed = mode.burst if mode and active else 1
        return replace(fighter, dice=printed if burst is None else burst)

    def fates_against(self, enemy: "Fighter") -> dict[str, float]:
        """The chance of each thing that the enemy may do to it."""
        if enemy.mode is None:
            return {}
        mode, victim = enemy.mode, Trooper("", 0, 0, self.profile)
        cover = self.cover and not (mode.direct_template or mode.impact_template)
        hit = Hit(victim, mode, enemy.profile.damage_with(mode), cover)
        critical = hit.changed(critical=True)
        volley = Volley(enemy.attribute, enemy.dice, saves_against(hit), saves_against(critical))
        opposes = self.mode is None or enemy.attribute is not None
        defences = [Defence(self.dice, (self.attribute,))] if self.attribute and opposes else []
        return fates([volley], defences, left=self.profile.w, deadly=self.profile.w + 1)

    def _with(self, phrase: str) -> "Fighter":
        changes: dict[str, Any]
        if phrase == "cover":
            return replace(self, cover=True)
        if phrase in ("hi", "rem", "tag"):
            changes = {"type": phrase.upper()}
        elif match := re.fullmatch(r"(arm|bts|ph|wip) *(\d\d?)|(w|str) *([1-9])", phrase):
            changes = {match[1]: int(match[2])} if match[1] else {"w": int(match[4])}
            changes |= {"structure": True} if match[3] == "str" else {}
        elif self.mode or self.attribute is not None:
            known = "ARM, BTS, PH, WIP, W, STR or B with its value; cover; HI, REM or TAG"
            raise Refusal(f"{phrase[:40]!r} is none of these: {known}.")
        else:
            return self._doing(phrase)
        return replace(self, profile=self.profile.changed(**changes))

    def _doing(self, phrase: str) -> "Fighter":
        match = re.fullmatch(r"(.+?) +on +(-?\d\d?)", phrase)
        name, attribute = (match[1], int(match[2])) if match else (phrase, None)
        if _key(name) not in EVASIONS:
            return replace(self, mode=_find_mode(name), attribute=attribute)
        if attribute is None:
            raise Refusal('Give the final Attribute, as in "Dodge on 11".')
        return replace(self, attribute=attribute)


def _find_mode(name: str) -> Mode:
    """A weapon's name alone means its first mode."""
    weapons = armoury().values()
    modes = {_key(weapon.name): weapon.modes[0] for weapon in weapons}
    modes |= {_key(mode.name): mode for weapon in weapons for mode in weapon.modes}
    if _key(name) not in modes:
        near = dict.fromkeys(modes[key].name for key in get_close_matches(_key(name)[:40], modes))
        advice = f" Did you mean {' or '.join(near)}?" if near else ""
        raise Refusal(f"There is no weapon called {name[:40]!r}.{advice}")
    mode = modes[_key(name)]
    if "Targetless" in mode.traits:
        raise Refusal(f'{mode.name} harms nobody. For a Special Dodge, write "Smoke on 14".')
    # The odds of D-Charges are those of planting them and then detonating them.
    return mode.changed(traits=()) if "Deployable" in mode.traits else mode


def _key(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
