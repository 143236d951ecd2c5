"""The special rules that several warbands share."""
