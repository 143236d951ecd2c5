"""One module for each warband: its own rules, and those of its soldiers and gear."""
