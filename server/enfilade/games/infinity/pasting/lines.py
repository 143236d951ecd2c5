"""What a pasted line says, before any catalogue is consulted."""

import html
import re
from dataclasses import dataclass
from unicodedata import normalize

from enfilade.games.infinity.importing.glossary import words

LONGEST_LINE = 400

_MARKUP = re.compile(
    r"\[img[^\]\[]*\][^\[]*\[/img\]|!\[[^\]\[]*\]\([^()]*\)|https?://[^\s\])]+"
    r"|\[/?(?:[biu*]|url|img|color|size|font|list|quote|code|spoiler|center|hr)(?:=[^\]\[]*)?\]"
    r"|</?[a-z][^<>]*>|\x1b\[[\d;]*m|[*_`\ufeff\u200b]",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-–•·>#]+|\d{1,2}[.)](?=\s))\s*")
_FIGURE = r"[+-]?\d{1,4}(?:[.,]\d)?"
_PAIR = re.compile(
    rf"[(\[]\s*(?:swc)?\s*({_FIGURE})\s*(?:swc|pts|points)?\s*[|/]"
    rf"\s*({_FIGURE})\s*(?:swc|pts|points)?\s*[)\]]",
    re.IGNORECASE,
)
_POINTS = re.compile(r"\b(\d{1,4})\s*(?:pts?|points?)\b|\b(?:pts|points):?\s*([\d/ ]+)", re.I)
_SWC = re.compile(rf"({_FIGURE})\s*swc\b", re.IGNORECASE)
_COUNT = re.compile(r"^(\d{1,2})\s*[x×]?\s+(?=\D)|\s[x×]\s?(\d{1,2})\b", re.IGNORECASE)
_GROUP = re.compile(r"^\W*(?:combat )?group\W*(\d{1,2})\b", re.IGNORECASE)
_TALLY = {"total", "swc", "pts", "pt", "point", "points", "model", "models", "order", "orders"}
_FILLER = {"ad", "and", "ch", "v", "weapon", "with"}


def terms(text: str) -> tuple[str, ...]:
    """The words that tell troopers apart, in the singular."""
    singular = (word.removesuffix("s") if len(word) > 3 else word for word in words(text))
    return tuple(word for word in singular if word not in _FILLER)


@dataclass(frozen=True, slots=True)
class Printed:
    """One line without its markup. `figures` are its Cost and SWC, in whichever order."""

    number: int
    text: str
    terms: tuple[str, ...]
    figures: tuple[float, ...]
    count: int

    @property
    def group(self) -> int | None:
        """The Combat Group that it is the heading of."""
        heading = _GROUP.match(self.text)
        return int(heading[1]) if heading else None

    @property
    def is_furniture(self) -> bool:
        """Whether it is a rule, a total, a count of Orders or a link."""
        said = {word for word in words(self.text) if not word[0].isdigit()}
        tally = _TALLY | {"regular", "irregular", "impetuous", "of", "cost"}
        return said <= tally or words(self.text)[:2] == ("open", "in")

    @property
    def points(self) -> list[int]:
        """The figures that it gives as Army Points."""
        given = " ".join(part for found in _POINTS.findall(self.text) for part in found)
        return [int(figure) for figure in re.findall(r"\d{1,4}", given)]


def read_line(number: int, raw: str) -> Printed:
    plain = _MARKUP.sub(" ", normalize("NFKC", html.unescape(raw)))
    text = _BULLET.sub("", " ".join(plain.split()))[:LONGEST_LINE]
    if pair := _PAIR.search(text):
        rest, printed = _PAIR.sub(" ", text), list(pair.groups())
    else:
        printed = [*(a for a, _ in _POINTS.findall(text) if a), *_SWC.findall(text)]
        rest = _SWC.sub(" ", _POINTS.sub(" ", text))
    times = _COUNT.search(rest)
    count = int(times[1] or times[2]) if times else 1
    figures = tuple(abs(float(each.replace(",", "."))) for each in printed)
    return Printed(number, text, terms(_COUNT.sub(" ", rest, count=1)), figures, count)
