"""The check for the libraries of an optional extra."""

import importlib.util
from collections.abc import Sequence

from ..errors import InputError


def require(libraries: Sequence[str], purpose: str) -> None:
    """Raise unless all are installed. They are named as pip knows them."""
    missing = [name for name in libraries if not importlib.util.find_spec(name.replace("-", "_"))]
    if missing:
        raise InputError(f"{purpose} needs more libraries. Run: pip install {' '.join(missing)}")
