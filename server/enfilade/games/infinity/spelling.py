"""Names as players type them: letter case and spaces do not matter."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, get_args
from unicodedata import normalize

from pydantic import BeforeValidator, model_validator

from enfilade_protocol.base import Model

MOST_LISTED = 8


def folded(name: str) -> str:
    return "".join(normalize("NFKC", name).split()).casefold()


def spelled(name: str, known: Iterable[str]) -> str | None:
    """The known name that was meant, if any."""
    meant = folded(name)
    return next((each for each in known if folded(each) == meant), None)


def hint(name: str, known: Iterable[str]) -> str:
    """The sentence that follows a name which is not known, with its leading space."""
    names = {folded(each): each for each in known}
    if close := get_close_matches(folded(name), names, n=3, cutoff=0.7):
        return f" Did you mean {' or '.join(names[each] for each in close)}?"
    return f" There are: {', '.join(names.values())}." if 0 < len(names) <= MOST_LISTED else ""


def any_case(literal: object) -> BeforeValidator:
    """Lets a field of this `Literal` type be typed in any way."""
    words = get_args(literal)
    return BeforeValidator(lambda word: (isinstance(word, str) and spelled(word, words)) or word)


class Typed(Model):
    """A table in a player's file, whose keys may be in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        fields = {folded(key): value for key, value in table.items()}
        if len(fields) < len(table):
            raise ValueError("a key is given twice")
        return fields
