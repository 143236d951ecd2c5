"""The fault run: three nodes, a crowd of players, and an audit of what each was told."""
