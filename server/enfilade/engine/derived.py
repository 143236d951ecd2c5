"""Values that are worked out once from something that never changes, and kept with it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["derived"]

if TYPE_CHECKING:
    from functools import cached_property as derived
else:

    class derived:  # noqa: N801
        """A `cached_property` without the lock that trebles its cost in Python 3.11."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self._name = work_out, work_out.__name__
            self.__doc__ = work_out.__doc__

        def __get__(self, instance: object, owner: type) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self._work_out(instance)
            return value
