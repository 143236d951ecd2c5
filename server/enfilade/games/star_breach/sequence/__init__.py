"""The sequence of play. It publishes hooks, and names no special rule."""
