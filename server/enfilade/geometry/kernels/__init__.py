"""The hot loops. Each module loads on first use, since importing numba takes half a second."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["headroom", "legs", "search", "sight", "standing"]

if TYPE_CHECKING:
    from enfilade.geometry.kernels import headroom, legs, search, sight, standing
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
