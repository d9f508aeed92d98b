"""Goes once its last importers have moved."""

from ..provider_checks import check_model as check_model
