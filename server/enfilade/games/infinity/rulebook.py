"""Every special skill, state, ammunition and scenario rule, by name."""

from enfilade.engine.hooks import Rulebook

RULES = Rulebook()
