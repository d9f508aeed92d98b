"""Find a model's files: in the user's folder, in the Hugging Face cache, or on the hub."""

import json
from importlib.util import find_spec
from pathlib import Path

from ..errors import InputError, ReactqError
from .daemon import Say

# Repositories often hold the same weights in other formats too, mostly in subfolders.
NEEDED = ["*config.json", "tokenizer.json", "chat_template.*", "model*.safetensors", "model.safetensors.index.json"]


def find_weights(model: str, say: Say) -> Path:
    """Return the folder that holds `model`, fetching it if need be."""
    if not (find_spec("mistralrs") and find_spec("huggingface_hub")):
        raise InputError(
            "Running a model on this machine needs reactq's extra `local`. Install reactq again with it: "
            'in a checkout, pip install ".[local]"'
        )
    folder = Path(model)
    if not folder.is_absolute():
        folder = _cached(model) or _download(model, say)
    elif not folder.is_dir():
        raise InputError(f"There is no model folder {folder}.")
    if missing := _missing_files(folder):
        raise InputError(
            f"{model} lacks {', '.join(missing)}. It must be a chat model in the Hugging Face safetensors format."
        )
    return folder


def _missing_files(folder: Path) -> list[str]:
    weights = ["model.safetensors"]
    index = folder / "model.safetensors.index.json"
    if index.exists():
        try:
            weights = sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
        except (ValueError, KeyError) as error:
            raise InputError(f"{index} is not a list of weight files.") from error
    names = ["config.json", "tokenizer.json", "tokenizer_config.json", *weights]
    return [name for name in names if not (folder / name).exists()]


def _cached(model: str) -> Path | None:
    """Return a complete copy in the cache. The hub is not asked, so a model works offline and never changes."""
    from huggingface_hub import snapshot_download  # It is an optional extra.

    try:
        folder = Path(snapshot_download(model, allow_patterns=NEEDED, ignore_patterns="*/*", local_files_only=True))
    except (OSError, ValueError):
        return None
    return None if _missing_files(folder) else folder


def _download(model: str, say: Say) -> Path:
    from huggingface_hub import errors, snapshot_download

    say(f"Fetching {model} (once)")
    try:
        return Path(snapshot_download(model, allow_patterns=NEEDED, ignore_patterns="*/*"))
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        raise InputError(
            f"{model!r} is neither a folder nor a Hugging Face model that you can read. "
            "An id looks like HuggingFaceTB/SmolLM2-360M-Instruct. A gated or private model needs HF_TOKEN."
        ) from error
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        reason = str(error).strip().partition("\n")[0]
        raise ReactqError(
            f"Could not fetch {model}: {reason}\n"
            "Check the name and the network (HF_ENDPOINT names a mirror), or give a folder that holds the model."
        ) from error
