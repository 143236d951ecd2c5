"""Who stands where, among what, and in which phase: what orders and wounds leave as it was."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scene:
    """A table hands its scene on to the next, until its terrain, smoke, phase or roll call changes
    or somebody moves. What depends on nothing else is kept by the scene's identity: see `memos`.

    It adds nothing to a table, so all are equal.
    """
