"""Reading the notes in brackets after a name: "BS Attack (+1B)", "Mimetism (-6)", "HMG (PS=5)"."""

import re
from collections.abc import Collection
from typing import NamedTuple

from enfilade.games.infinity.profiles import Bracket, BracketKind
from enfilade.games.infinity.rolls import D20, MAXIMUM_BURST, MAXIMUM_MOD
from enfilade.games.infinity.spelling import folded, spelled

MOST_SPECIAL_DICE = 3
ADDED_AMMUNITION = (
    "AP", "Breaker", "DA", "DT", "E/M", "EXP", "Fire", "K1", "Monofilament", "Nanotech", "Shock",
)  # fmt: skip

ROLL: tuple[BracketKind, ...] = ("MOD", "Special Die", "ReRoll", "Attribute")
ATTACK: tuple[BracketKind, ...] = (*ROLL, "Burst", "Ammunition")
WEAPON: tuple[BracketKind, ...] = (*ATTACK, "PS")

_PRINTED = re.compile(r"([^()]+)((?:\([^()]+\)\s*)+)")
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


class Printed(NamedTuple):
    name: str
    notes: tuple[str, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Printed":
        """Notes may share their brackets: "(+1B, AP)" is "(+1B) (AP)"."""
        if not (match := _PRINTED.fullmatch(text.strip())):
            return cls(text)
        notes = re.findall(r"[^(),]+", match[2])
        return cls(match[1].strip(), tuple(filter(None, map(str.strip, notes))))


def read_note(
    subject: str, note: str, kinds: Collection[BracketKind], attributes: Collection[str] = ()
) -> Bracket:
    """`attributes` are those that the subject rolls. Raises `ValueError`, naming the note."""
    bracket = _parse(subject, note)
    if bracket is None:
        raise ValueError(f"{subject}: ({note}) is not a notation that Enfilade knows.")
    if bracket.kind not in kinds or (
        bracket.kind == "Attribute" and bracket.word not in attributes
    ):
        raise ValueError(f"({note}) does not apply to {subject}.")
    return bracket


def explain(bracket: Bracket) -> tuple[str, str]:
    """The note as it is printed, and what it does."""
    value, word = bracket.value, bracket.word
    match bracket.kind:
        case "MOD":
            return f"{value:+}", f"{'Its roll' if value > 0 else 'The enemy'} has a {value:+} MOD."
        case "Burst":
            return f"{value:+}B", f"{value:+} Burst in its Active Turn."
        case "Special Die":
            return f"{value:+}SD", f"Rolls {value} more, and discards as many of the worst dice."
        case "ReRoll":
            return "ReRoll", "One failed die is rolled again."
        case "Ammunition":
            return word, f"Adds {word} to the ammunition."
        case "Attribute":
            return f"{word}={value}", f"Rolls as if its {word} were {value}."
        case "PS":
            return f"PS={value}", f"Damage {D20 - value} in every mode."
        case "ECM":
            return f"{word} {value:+}", f"{word} attacks on it have a {value:+} MOD."
        case "Level":
            return "alone", "It may not use the lower Levels."


def _parse(subject: str, note: str) -> Bracket | None:
    text = folded(note).translate(_DASHES)
    if text == "reroll":
        return Bracket(subject, "ReRoll")
    if ammunition := spelled(text, ADDED_AMMUNITION):
        return Bracket(subject, "Ammunition", word=ammunition)
    if not (match := re.fullmatch(r"([a-z]*)([-+=])([0-9]{1,2})([a-z]*)", text)):
        return None
    before, sign, value, after = match[1], match[2], int(match[3]), match[4]
    match before, sign, after:
        case "", "+" | "-", "" if 0 < value <= MAXIMUM_MOD:
            return Bracket(subject, "MOD", value if sign == "+" else -value)
        case "", "+", "b" if 0 < value < MAXIMUM_BURST:
            return Bracket(subject, "Burst", value)
        case "", "+", "sd" | "specialdie" | "specialdice" if 0 < value <= MOST_SPECIAL_DICE:
            return Bracket(subject, "Special Die", value)
        case "bs" | "cc" | "ph" | "wip", "=", "" if 0 < value <= 30:
            return Bracket(subject, "Attribute", value, before.upper())
        case "ps", "=", "" if value < D20:
            return Bracket(subject, "PS", value)
        case "hacking" | "guided", "-", "" if 0 < value <= MAXIMUM_MOD:
            return Bracket(subject, "ECM", -value, before.title())
    return None
