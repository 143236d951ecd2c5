"""Short ways to set a scene. Every argument is in tenths of a millimetre."""

from enfilade.geometry import Cylinder, Prism, Terrain, rectangle


def trooper(x, y, z=0):
    return Cylinder((x, y, z), 125, 400)


def block(left, near, right, far, height=700, base=0, kind="wall"):
    return Prism(rectangle(left, near, right, far), base, height, kind)


def table(*prisms, ladders=(), areas=()):
    return Terrain(6000, 6000, prisms, ladders, areas)
