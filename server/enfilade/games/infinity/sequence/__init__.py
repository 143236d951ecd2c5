"""The sequence of play, from Initiative to Victory Points. It names no special rule."""
