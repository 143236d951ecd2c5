"""Special skills, ammunition and scenario rules. Each joins the rulebook when it is imported."""

from enfilade.games.infinity.special import ammunition, camouflage, stealth, surprise, turn_to_face

__all__ = ["ammunition", "camouflage", "stealth", "surprise", "turn_to_face"]
