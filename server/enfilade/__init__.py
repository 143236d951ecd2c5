"""An online referee for miniatures wargames."""
