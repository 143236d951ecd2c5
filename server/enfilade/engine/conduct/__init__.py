"""All that happens to a match beside its play: clocks, proposals, leaving and forks."""
