"""Loads a user's tool by its reference, `file.py:function` or `package.module:function`, and takes its digests."""

import hashlib
import inspect
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from types import MethodType
from typing import Any

from ...config.suggestions import suggest
from ...errors import InputError
from ...trail.encoding import encode
from ...trail.redaction import Redactor
from ..arguments import callables
from ..definition import LoadedTool
from ..function_tool import FunctionTool
from .importing import Imported, import_place
from .own_modules import ROOT_FILE, OwnModules, Source


@dataclass(frozen=True)
class LoadedUserTool(LoadedTool):
    tool: FunctionTool
    own_modules: OwnModules = field(default_factory=OwnModules, compare=False, repr=False)


def load_user_tool(reference: str, folder: Path, redactor: Redactor | None = None) -> LoadedUserTool:
    place, _, name = reference.rpartition(":")
    try:
        imported = import_place(place, folder, redactor)
        found = _attribute(imported.module, name)
        if isinstance(found, FunctionTool):
            _ = found.schema  # A parameter that has no schema is reported now, and not at the first call.
            source_digest, imports_digest = _digests(found, imported)
            return LoadedUserTool(found, reference, source_digest, imports_digest, imported.own)
    except (Exception, SystemExit) as error:
        where = _line_of(error, place)
        raise InputError(f"Cannot load the tool {reference}{where}: {type(error).__name__}: {error}") from None
    if found is not None:
        raise InputError(not_a_tool(reference, found))
    tools = [key for key, value in vars(imported.module).items() if isinstance(value, FunctionTool)]
    raise InputError(f"{place} has no {name!r}. {suggest(name, tools)}")


def not_a_tool(name: str, given: Any) -> str:
    """Tells the user how to make a tool of what they gave."""
    problem = None if isinstance(given, str) else callables.why_not_a_tool(given)
    advice = problem or "Put @tool above it (from reactq.tools import tool)."
    return f"{name} is not a tool yet. {advice}"


def check_namesakes(tools: list[LoadedUserTool]) -> None:
    """Two tools may each import a `helpers` of their own as they load. Later, a name stands for only one module."""
    for loaded in tools:
        if loaded.own_modules.has_late_imports:
            for other in tools:
                _check_late_imports(loaded, other)


def _check_late_imports(loaded: LoadedUserTool, other: LoadedUserTool) -> None:
    for name, theirs in other.own_modules.sources.items():
        mine = loaded.own_modules.sources.get(name)
        if name != ROOT_FILE and mine and mine.path != theirs.path:
            raise InputError(
                f"{loaded.reference} imports inside a function, where {name!r} could mean {mine.path} or "
                f"{theirs.path}. Rename one of them, or move its imports to the top of their files."
            )


def _attribute(module: Any, name: str) -> Any:
    """The name may have dots, as a method's has."""
    found = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if inspect.ismethod(found) and isinstance(found.__func__, FunctionTool):  # It has @classmethod above @tool.
        unbound = found.__func__
        return unbound.bound(MethodType(unbound.function, found.__self__))
    return found


def _line_of(error: BaseException, place: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(place)]
    return f" (line {frames[-1].lineno})" if frames else ""


def _digests(tool: FunctionTool, imported: Imported) -> tuple[str, str]:
    """The digest of the whole file that holds the tool's function, and that of the user's other modules with it."""
    path = _source_file(tool, imported)
    others = {name: source.digest for name, source in imported.own.sources.items() if source.path.resolve() != path}
    return Source.read(path).digest, hashlib.sha256(encode(sorted(others.items()))).hexdigest()


def _source_file(tool: FunctionTool, imported: Imported) -> Path:
    try:
        file = inspect.getsourcefile(callables.underlying(tool.function))
    except TypeError:  # It is not written in Python.
        file = None
    if not file or not Path(file).is_file():
        file = imported.module.__file__ or ""
    return Path(file).resolve()
