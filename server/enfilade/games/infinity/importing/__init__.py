"""Real armies: the community's MayaNet files, read into an installation's own catalogue."""
