"""Reads a roster as a player writes it, or pastes it."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from enfilade.engine.errors import Refusal

MOST_ROSTER_BYTES = 100_000

_ASSIGNMENT = re.compile(r'\s*\{?\s*"?[\w-]+"?\s*=')


@dataclass(frozen=True, slots=True)
class Doubt:
    """A pasted line that gave no trooper. `nearest` has entries that the roster could take."""

    line: int
    text: str
    reason: str
    nearest: tuple[dict[str, Any], ...] = ()

    def __str__(self) -> str:
        return f"Line {self.line}, {self.text!r}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Reading:
    """A roster of all that was understood, and what was not."""

    roster: dict[str, Any]
    doubts: tuple[Doubt, ...] = ()


def read_any(text: str, paste: Callable[[str], Reading] | None) -> Reading:
    """TOML or JSON or, for a game that can `paste`, any other text."""
    lines = [line for line in text.splitlines() if line.strip()]
    assignments = sum(bool(_ASSIGNMENT.match(line)) for line in lines)
    if paste is None or _is_json(text) or assignments >= min(2, len(lines)):
        return Reading(read_roster(text))
    return paste(text)


def read_roster(text: str) -> dict[str, Any]:
    """JSON if it opens with a brace, and otherwise TOML."""
    try:
        roster: dict[str, Any] = json.loads(text) if _is_json(text) else tomllib.loads(text)
    except ValueError as error:
        kind = "JSON" if _is_json(text) else "TOML"
        raise Refusal(f"The roster is not valid {kind}: {error}.", "malformed") from None
    except RecursionError:
        raise Refusal("The roster is nested too deeply.", "malformed") from None
    if not roster:
        raise Refusal("The roster is empty.", "malformed")
    return roster


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")
