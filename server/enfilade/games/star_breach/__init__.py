"""Star Breach: a skirmish game of order dice for two to six warbands."""
