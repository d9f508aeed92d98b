"""The Python API. All that the command line does goes through `Client`."""

from ..audit.proof.bundles import Bundle
from ..config.loading import load_settings
from ..config.settings import Settings
from ..errors import Conflict, InputError, NotFound, ReactqError
from ..models.records import Batch, Job
from ..operations.auditing.proving import verify_bundle
from ..operations.exporting.reports import report_bundle
from .api import Client
from .bundle_reader import BundleReader
from .conversation import Conversation

__all__ = [
    "Batch",
    "Bundle",
    "BundleReader",
    "Client",
    "Conflict",
    "Conversation",
    "InputError",
    "Job",
    "NotFound",
    "ReactqError",
    "Settings",
    "load_settings",
    "report_bundle",
    "verify_bundle",
]
