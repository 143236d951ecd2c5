"""The community's names for skills, equipment and weapons, matched with the rulebook's."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from unicodedata import normalize

SHORTEST_MISSPELT = 7
LEAST_LIKENESS = 0.88

_FAMILIES = re.compile(r"^(CH|V|AD): ", re.IGNORECASE)
_SYNONYMS = {
    "360o": "360",
    "ccw": "cc weapon",
    "g": "ghost",
    "hmc": "hyperrapid magnetic cannon",
    "lt": "lieutenant",
    "pos": "possession",
}
_RENAMED = {
    "Autocannon": ("Portable Autocannon",),
    "Explode L1": ("Explode",),
    "Hacking Device: UPGRADE: Stop!": ("Hacking Device", "Stop!"),
    "Meta-Agility (Climbing Plus, Super-Jump)": ("Climbing Plus", "Super-Jump"),
    "Multiterrain (Mountain and Jungle)": ("Mountain Terrain", "Jungle Terrain"),
    "Not Hackable": ("Non-Hackable",),
    "ODD: Optical Disruptor": ("ODD",),
    "ODD: Optical Disruptor Device": ("ODD",),
    "Tinbot A (Deflector L1)": ("TinBot A",),
    "Tinbot B (Deflector L2)": ("TinBot B",),
    "Veteran L2 (V: No Wound Incapacitation, Sixth Sense L2)": ("Veteran L2",),
    "Zero-G": ("Zero-G Terrain",),
}

Words = tuple[str, ...]


def words(text: str) -> Words:
    """Without case, accents, punctuation or abbreviations."""
    plain = re.sub(r"[\u0300-\u036f'’-]|(?<=\b\w)\.(?=\w\b)", "", normalize("NFKD", text))
    spelt = (_SYNONYMS.get(word, word) for word in re.findall(r"[^\W_]+", plain.casefold()))
    return tuple(" ".join(spelt).split())


def _key(name: str) -> Words:
    """Order does not matter: "Shock Immunity" is "Immunity: Shock"."""
    return tuple(sorted(words(name)))


_RENAMED_BY_KEY = {_key(printed): names for printed, names in _RENAMED.items()}


def parts(printed: str) -> list[str]:
    """The names in one entry of a profile, such as "AD: Combat Jump / Multiterrain"."""
    pieces = (each.strip() for each in re.split(r" [/+] (?![^(]*\))", printed))
    names = (_FAMILIES.sub("", piece) for piece in pieces if piece)
    return [each for name in names for each in _RENAMED_BY_KEY.get(_key(name), (name,))]


def also_printed(names: Collection[str]) -> list[str]:
    """How the community prints those of the names that it prints otherwise."""
    return [printed for printed, ours in _RENAMED.items() if all(each in names for each in ours)]


@dataclass(slots=True)
class Glossary:
    """`corrected` gathers the misspellings that were put right, for the report."""

    known: dict[Words, str]
    corrected: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, names: Iterable[str]) -> "Glossary":
        return cls({_key(name): name for name in names})

    def exactly(self, printed: str) -> str | None:
        return self.known.get(_key(printed))

    def find(self, printed: str) -> str | None:
        if name := self.exactly(printed) or self.corrected.get(printed):
            return name
        key = _key(printed)
        near = [name for known, name in self.known.items() if _is_misspelt(key, known)]
        if len(near) != 1:
            return None
        return self.corrected.setdefault(printed, near[0])


def _is_misspelt(printed: Words, known: Words) -> bool:
    """Only a letter of one long word may differ, so no Level or variant passes for another."""
    wrong, right = set(printed) - set(known), set(known) - set(printed)
    if len(wrong) != 1 or len(right) != 1:
        return False
    (one,), (other,) = wrong, right
    long = len(other) >= SHORTEST_MISSPELT
    return long and SequenceMatcher(None, one, other).ratio() >= LEAST_LIKENESS
