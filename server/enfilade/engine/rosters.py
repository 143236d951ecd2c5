"""Reads a roster as a player writes it."""

import json
import tomllib
from typing import Any

from enfilade.engine.errors import Refusal

MOST_ROSTER_BYTES = 100_000


def read_roster(text: str) -> dict[str, Any]:
    """JSON if it opens with a brace, and otherwise TOML."""
    is_json = text.lstrip().startswith("{")
    try:
        roster: dict[str, Any] = json.loads(text) if is_json else tomllib.loads(text)
    except ValueError as error:
        kind = "JSON" if is_json else "TOML"
        raise Refusal(f"The roster is not valid {kind}: {error}.", "malformed") from None
    except RecursionError:
        raise Refusal("The roster is nested too deeply.", "malformed") from None
    if not roster:
        raise Refusal("The roster is empty.", "malformed")
    return roster
