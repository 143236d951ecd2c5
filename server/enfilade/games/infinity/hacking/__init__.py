"""Hacking: the devices, their programs, and the gear that carries or stops them."""
