"""Scenery Structures: profiles for buildings, and what troopers can do with them."""
