"""Which of a faction's options a line means. If it could mean two, it means neither."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from enfilade.games.infinity.catalogue import Faction, Kit, Loadout, Unit
from enfilade.games.infinity.importing.glossary import also_printed
from enfilade.games.infinity.installation import IMPORTED
from enfilade.games.infinity.pasting.lines import Printed, terms

MOST_NEAREST = 3
MOST_WORDS = 16
LIKENESS = 0.75


@dataclass(frozen=True, slots=True)
class Candidate:
    """`calling` are the words of its unit's names, and `vocabulary` all that may describe it.

    `marks` are those of the kit that some other option of the unit lacks.
    """

    unit: Unit
    option: Loadout
    calling: frozenset[str]
    vocabulary: frozenset[str]
    marks: frozenset[str]

    @property
    def swc(self) -> str:
        return f"+{self.option.extra_swc:g}" if self.option.extra_swc else f"{self.option.swc:g}"

    def __str__(self) -> str:
        return f"{self.unit.name}, {self.option.name} ({self.swc} | {self.option.cost})"

    def is_described_by(self, line: Printed) -> bool:
        leads = "lieutenant" in line.terms or not self.option.lieutenant
        return line.terms[0] in self.calling and set(line.terms) <= self.vocabulary and leads

    def is_named_by(self, line: Printed) -> bool:
        return set(line.terms) - self.calling == set(terms(self.option.name)) - self.calling

    def costs(self, line: Printed) -> bool:
        """Several troopers on a line may be priced each, or together."""
        figures = self.option.cost, self.option.extra_swc or self.option.swc
        return any(
            Counter(line.figures) <= Counter(times * figure for figure in figures)
            for times in (1, line.count)
        )


@dataclass(frozen=True, slots=True)
class Unclear:
    reason: str
    nearest: tuple[Candidate, ...]


class Muster:
    """One faction's options, ready to be matched."""

    def __init__(self, faction: Faction) -> None:
        self.name = faction.name
        long_names = IMPORTED.long_names.get(faction.name, {})
        self._candidates = [
            each for unit in faction.units for each in _of(unit, long_names.get(unit.name, ""))
        ]
        self._callings = {word for each in self._candidates for word in each.calling}
        self._vocabulary = {word for each in self._candidates for word in each.vocabulary}

    def describes(self, line: Printed) -> bool:
        return any(each.is_described_by(line) for each in self._candidates)

    def resembles(self, line: Printed) -> bool:
        """Whether it may be meant for a trooper, as opposed to a title."""
        return 2 * len(self._meant(line)) > len(line.terms[:MOST_WORDS])

    def match(self, line: Printed) -> Candidate | Unclear:
        described = [each for each in self._candidates if each.is_described_by(line)]
        if not described:
            return Unclear(f"{self.name} has no such trooper.", self._nearest(line))
        priced = [each for each in described if each.costs(line)]
        if not priced:
            return Unclear("The catalogue has another price.", _ranked(line.terms, described))
        if len(likeliest := _likeliest(line, priced)) == 1:
            return likeliest[0]
        return Unclear("It could be more than one option.", _ranked(line.terms, likeliest))

    def _meant(self, line: Printed) -> list[str]:
        """The faction's words that the line has, or nearly has."""
        alike = partial(get_close_matches, possibilities=self._vocabulary, n=1, cutoff=LIKENESS)
        said = line.terms[:MOST_WORDS]
        return [w for word in said for w in ([word] if word in self._vocabulary else alike(word))]

    def _nearest(self, line: Printed) -> tuple[Candidate, ...]:
        meant = self._meant(line)
        first = get_close_matches(line.terms[0], self._callings, n=1, cutoff=LIKENESS)
        called = [each for each in self._candidates if each.calling & set(first)]
        called = called or [each for each in self._candidates if each.calling & set(meant)]
        return _ranked([*first, *meant], sorted(called, key=lambda each: not each.costs(line)))


def _likeliest(line: Printed, fitting: list[Candidate]) -> list[Candidate]:
    """A line is not taken to mean more than it says: a longer name, or kit that it leaves out."""
    said = set(line.terms)
    named = [each for each in fitting if set(terms(each.unit.name)) <= said]
    longest = max((len(terms(each.unit.name)) for each in named), default=0)
    fitting = [each for each in named if len(terms(each.unit.name)) == longest] or fitting
    fitting = [each for each in fitting if each.marks <= said] or fitting
    return [each for each in fitting if each.is_named_by(line)] or fitting


def _ranked(said: Sequence[str], candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    def distance(each: Candidate) -> tuple[int, bool, bool]:
        stranger = set(terms(each.unit.name)).isdisjoint(said)
        unsaid = each.marks | {"lieutenant"} if each.option.lieutenant else each.marks
        return len(set(said) - each.vocabulary), stranger, bool(unsaid - set(said))

    return tuple(sorted(candidates, key=distance)[:MOST_NEAREST])


def _of(unit: Unit, long_name: str) -> list[Candidate]:
    calling = frozenset(terms(f"{unit.name} {long_name}"))
    kits = [_words_of(option) for option in unit.options]
    common, standard = frozenset.intersection(*kits), calling | _words_of(unit)
    return [
        Candidate(
            unit,
            option,
            calling,
            standard | kit | _other_words(unit, option),
            kit - common,
        )
        for option, kit in zip(unit.options, kits, strict=True)
    ]


def _other_words(unit: Unit, option: Loadout) -> set[str]:
    role = "Lieutenant" * option.lieutenant
    return set(terms(" ".join((option.name, role, *also_printed(_names(unit, option))))))


def _words_of(kit: Kit) -> frozenset[str]:
    return frozenset(terms(" ".join(_names(kit))))


def _names(*kits: Kit) -> list[str]:
    return [name for kit in kits for name in (*kit.weapons, *kit.skills, *kit.equipment)]
