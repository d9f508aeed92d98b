"""Goes once its last importers have moved."""

from ..provider_checks import check_key as check_key
