"""A whole pasted list: its title, faction, size and Combat Groups."""

import re
from collections.abc import Sequence
from typing import Any

from enfilade.engine.errors import Refusal
from enfilade.engine.rosters import Doubt, Reading
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.pasting.lines import Printed, read_line, terms
from enfilade.games.infinity.pasting.matching import Candidate, Muster, Unclear
from enfilade.games.infinity.rosters import MOST_TROOPERS
from enfilade.games.infinity.scenarios import SIZES

MOST_LINES = 200
MOST_WORDED = MOST_TROOPERS + 10
MOST_POINTS = 1000
POINTS_STEP = 50

_ARMY_CODE = re.compile(r"(?=.*[A-Z])(?=.*[a-z])[A-Za-z0-9+/%=_-]{32,}")


def read_pasted(text: str) -> Reading:
    """Raises `Refusal` if it is no list at all, or if its faction cannot be told."""
    rows = [(number, row) for number, row in enumerate(text.splitlines(), 1) if row.strip()]
    if len(rows) > MOST_LINES:
        raise Refusal(f"A pasted list may have {MOST_LINES} lines, not {len(rows)}.", "malformed")
    lines = [read_line(number, row[:4000]) for number, row in rows]
    worded = [each for each in lines if each.terms and not each.is_furniture and not each.group]
    if len(worded) > MOST_WORDED:
        reason = (
            f"A list may have {MOST_TROOPERS} troopers, and this has {len(worded)} lines of text."
        )
        raise Refusal(reason, "malformed")
    muster = _faction_of(worded, text)
    opening = next((each.number for each in lines if each.group == 1), 0)
    headings = _headings(muster, worded, opening)
    troopers, doubts, group, spent = [], [], 1, 0
    for line in lines:
        group = line.group or group
        if line not in worded or line in headings:
            continue
        match muster.match(line):
            case Unclear() as unclear:
                doubts.append(_doubt(line, unclear, group))
            case found:
                troopers.append(_entry(found, line, group))
                spent += found.option.cost * line.count
    stated = [each for each in lines if each in headings or each.is_furniture]
    name = headings[0].text[:32] if headings and headings[0].text.isprintable() else "Pasted list"
    roster = {"name": name, "faction": muster.name, "points": _size(stated, spent)}
    return Reading({"version": 1, **roster, "troopers": troopers}, tuple(doubts))


def _faction_of(lines: Sequence[Printed], text: str) -> Muster:
    """The one that has most of its troopers. A title settles a tie."""
    musters = [Muster(faction) for faction in factions().values()]
    merits = [
        (sum(map(each.describes, lines)), any(_names(each, line) for line in lines))
        for each in musters
    ]
    best = [each for each, merit in zip(musters, merits, strict=True) if merit == max(merits)]
    if max(merits) == (0, False):
        raise Refusal(_why_not(text), "malformed")
    if len(best) > 1:
        names = " or ".join(each.name for each in best)
        raise Refusal(f"The list could be {names}: put its faction on the first line.", "malformed")
    return best[0]


def _why_not(text: str) -> str:
    if any(_ARMY_CODE.fullmatch(word) for word in re.split(r"\s|/list/|#", text)):
        return (
            "This looks like an Army code, which holds a list for a later edition of Infinity. "
            "Enfilade plays N3: paste the list as text, a trooper a line."
        )
    return (
        f"No line is a trooper of a known faction: {', '.join(factions())}. "
        "Real armies are known once `enfilade catalog import` has brought them in."
    )


def _names(muster: Muster, line: Printed) -> bool:
    return set(terms(muster.name)) <= set(line.terms) and not muster.describes(line)


def _headings(muster: Muster, lines: Sequence[Printed], opening: int) -> list[Printed]:
    """The lines before the first that looks like a trooper. `opening` is where Group 1 starts."""
    headings = []
    for line in lines:
        priced = len(line.figures) > 1 and not line.points
        title = _names(muster, line) or line.number < opening
        if priced or (not title and muster.resembles(line)):
            break
        headings.append(line)
    return headings


def _entry(found: Candidate, line: Printed, group: int) -> dict[str, Any]:
    names = {"unit": found.unit.name, "option": found.option.name}
    return names | {"count": line.count, "group": group}


def _doubt(line: Printed, unclear: Unclear, group: int) -> Doubt:
    nearest = f" Nearest: {'; '.join(map(str, unclear.nearest))}." if unclear.nearest else ""
    entries = tuple(_entry(each, line, group) for each in unclear.nearest)
    return Doubt(line.number, line.text[:120], unclear.reason + nearest, entries)


def _size(stated: Sequence[Printed], spent: int) -> int:
    """A round figure that the list gives, or else the smallest game that it fits."""
    figures = (points for line in stated for points in line.points)
    limits = [each for each in figures if 0 < each <= MOST_POINTS and each % POINTS_STEP == 0]
    return max(limits, default=next((size for size in SIZES if size >= spent), SIZES[-1]))
