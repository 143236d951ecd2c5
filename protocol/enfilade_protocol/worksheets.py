"""A roster as a form: the one shape in which every game describes its catalogue.

The client changes a roster only by setting the keys that `Blank`s name, and by adding and removing
lines. Every roster keeps its name under "name".
"""

from typing import Annotated

from pydantic import Field

from enfilade_protocol.base import Document, Model, Sent
from enfilade_protocol.rosters import RosterReview
from enfilade_protocol.views import CardView


class RosterDraft(Sent):
    """`POST /api/games/{game}/worksheet`: a `roster`, or the `text` of one. With neither, a new
    roster is begun."""

    roster: Document | None = None
    text: Annotated[str, Field(max_length=100_000)] | None = None


class Filling(Model):
    value: str | int
    label: str
    price: str = ""
    detail: str = ""


class Blank(Model):
    """A key to fill in. With `slots` it holds a list of up to so many values, and otherwise one.

    A change to a blank that `clears` takes every line off the roster.
    """

    key: str
    label: str
    fillings: tuple[Filling, ...]
    chosen: tuple[str | int, ...]
    slots: int | None = None
    optional: bool = False
    clears: bool = False


class Enlisted(Model):
    """One line of the roster. It has no `card` if it names nothing that the catalogue has."""

    title: str
    summary: str = ""
    price: str = ""
    blanks: tuple[Blank, ...] = ()
    card: CardView | None = None


class Enlistment(Model):
    """A way to take a unit, and the `line` that it adds to the roster. If it is `barred`, why."""

    label: str
    detail: str = ""
    price: str = ""
    line: Document
    barred: str = ""


class CatalogueUnit(Model):
    """A unit of the catalogue."""

    heading: str
    card: CardView
    enlistments: tuple[Enlistment, ...]


class Example(Model):
    name: str
    summary: str
    roster: Document


class Misreading(Model):
    """A pasted line that gave no unit, and what it may have meant."""

    reason: str
    nearest: tuple[Enlistment, ...]


class Worksheet(Model):
    """`lines` describes the list that the `roster` has under `lines_key`, in the same order.

    `scenario` and `players` name a match of the roster's size, if there is one.
    """

    roster: Document
    review: RosterReview
    blanks: tuple[Blank, ...]
    lines_key: str
    lines: tuple[Enlisted, ...]
    catalogue: tuple[CatalogueUnit, ...]
    examples: tuple[Example, ...]
    scenario: str | None
    players: int
    misreadings: tuple[Misreading, ...] = ()
