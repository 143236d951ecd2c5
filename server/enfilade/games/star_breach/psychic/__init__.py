"""Psychic abilities: casting, Block and Counter, and one module for each school."""
