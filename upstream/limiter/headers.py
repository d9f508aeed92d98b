"""Goes once its last importers have moved."""

from ..rate_headers import retry_after as retry_after
from ..rate_headers import seconds as seconds
from ..rate_headers import stated_rates as stated_rates
