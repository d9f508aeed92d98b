"""Goes once its last importers have moved."""

from .connections import Upstream

Outside = Upstream
