"""What can happen in a battle. Events carry results, and hold no rule."""
