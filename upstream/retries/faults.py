"""Goes once its last importers have moved."""

from ..faults import Fault as Fault
from ..faults import classify as classify
