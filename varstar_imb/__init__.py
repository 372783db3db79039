"""Classify periodic variable stars, including the rare kinds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each public name and its module, which is imported on first use to keep start-up quick.
_HOMES = {
    "InputError": "files",
    "LightCurves": "curves",
}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:
    pass


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
