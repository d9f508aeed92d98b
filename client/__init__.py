"""The Python API. All that the command line does goes through `Client`."""

from ..config import Settings, load_settings
from ..errors import InputError, ReactqError
from ..models.records import Batch, Job
from .api import Client
from .conversation import Conversation

__all__ = ["Batch", "Client", "Conversation", "InputError", "Job", "ReactqError", "Settings", "load_settings"]
