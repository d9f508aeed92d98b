"""A model that runs on this machine, behind an OpenAI-style API on a private Unix socket."""

import sys
from pathlib import Path

from . import lifecycle
from .daemon import Daemon, Say, say_nothing
from .folders import Folders, short_hash
from .weights import find_weights

SERVER_MODULE = f"{__package__}.model_server"


def start_model(home: Path, model: str, say: Say = say_nothing) -> Path:
    """Return the socket of a running server for `model`, a Hugging Face id or an absolute folder.

    The server exits when it has been idle for ten minutes, so call this again when the socket refuses a connection.
    """
    daemon = EmbeddedModel(Folders(home), model)
    if not daemon.answers():
        lifecycle.start(daemon, say)
    return daemon.socket


def known_models(folders: Folders) -> list[Daemon]:
    """Return every model that has been started from these folders. `prepare` leaves a file with each one's name."""
    return [EmbeddedModel(folders, file.read_text("utf-8")) for file in folders.data.glob("model-*.name")]


class EmbeddedModel(Daemon):
    def __init__(self, folders: Folders, model: str) -> None:
        name = f"model-{short_hash(model)}"
        super().__init__(folders, name, f"{name}.sock")
        self.model = model
        self.title = f"The model {model}"
        self.arguments = ["-P", "-m", SERVER_MODULE, str(self.socket)]

    def answers(self) -> bool:
        return self.exchange(b"GET /health HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.0 200")

    def prepare(self, say: Say) -> list[str]:
        folder = find_weights(self.model, say)
        self.log.with_suffix(".name").write_text(self.model, "utf-8")
        say(f"Loading {self.model}")
        return [sys.executable, *self.arguments, str(folder), self.model]

    def is_main(self, arguments: list[str]) -> bool:
        # Any Python will do: another virtual environment may have started it.
        return arguments[1 : len(self.arguments) + 1] == self.arguments
