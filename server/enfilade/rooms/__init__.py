"""Live matches: their commands, their audiences and their clocks."""
