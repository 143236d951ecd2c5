"""Every special skill, state, ammunition and scenario rule, by name."""

from collections.abc import Iterable
from typing import Literal

from enfilade.engine.hooks import Rule, Rulebook


class Rules(Rulebook):
    """A unit may list those in `listable`. The rest are states, ammunition and the like."""

    def __init__(self) -> None:
        super().__init__()
        self.listable: dict[str, Literal["skill", "equipment"]] = {}

    def skill(self, name: str, summary: str, *, grants: Iterable[Rule] = ()) -> Rule:
        self.listable[name] = "skill"
        return self.define(name, summary, grants=grants)

    def equipment(self, name: str, summary: str, *, grants: Iterable[Rule] = ()) -> Rule:
        self.listable[name] = "equipment"
        return self.define(name, summary, grants=grants)


RULES = Rules()
