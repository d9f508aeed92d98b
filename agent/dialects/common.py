"""Goes once its last importers have moved."""

from ..json_values import objects as objects
