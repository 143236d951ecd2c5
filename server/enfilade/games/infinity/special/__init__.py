"""Special skills, ammunition and scenario rules. Each joins the rulebook when it is imported."""
