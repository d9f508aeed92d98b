"""Imports a user's file or module so that what runs is what was digested.

Python would keep the first `helpers` that it met, whichever project that came from and however it was edited since.
So this module remembers what it has imported, and forgets it all when the project or any of the files changes.
"""

import contextlib
import hashlib
import importlib
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

import psutil

from ...trail.redaction import Redactor
from ..printing import printing_redacted
from .own_modules import REACTQ, ROOT_FILE, OwnModules, Source, find_own_modules, is_own_file

CLOCK_SLACK_SECONDS = 2  # A file's time and that of a process's start are each known only to about a second.
PATH_DIGEST_LENGTH = 8  # This is enough to tell a project's files of one name apart.


@dataclass(frozen=True)
class Imported:
    module: ModuleType
    own: OwnModules  # including the module itself


class _Loader(SourceFileLoader):
    """Compiles the bytes that were digested. The file may have changed since, and cached bytecode can be stale."""

    def __init__(self, name: str, source: Source) -> None:
        super().__init__(name, str(source.path))
        self._content = source.content

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self._content, self.path)


def _spec(name: str, source: Source) -> ModuleSpec:
    spec = spec_from_file_location(name, source.path, loader=_Loader(name, source))
    assert spec
    return spec


@dataclass(eq=False)
class _Project:
    """What has been imported for one folder. As a finder on `sys.meta_path`, it serves late imports too."""

    folder: Path
    sources: dict[str, Source] = field(default_factory=dict)
    tool_folders: set[str] = field(default_factory=set)
    added_paths: list[str] = field(default_factory=list)  # what this module or the user's have added to `sys.path`
    search_paths: dict[str, list[str]] = field(default_factory=dict)  # by place: `sys.path` after its first import
    is_importing: bool = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if target:
            return None  # This is a notebook's own reload.
        if self.is_importing:
            return self._find_and_remember(name, path)
        return self._find_remembered(name, path)

    def _find_and_remember(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """The tool's file may have changed `sys.path`, so the module is looked for as usual."""
        found = PathFinder.find_spec(name, path)
        file = found.origin if found else None
        if not file or not file.endswith(".py") or not _is_users(name, file):
            return None
        self.sources[name] = Source.read(Path(file))
        return _spec(name, self.sources[name])

    def _find_remembered(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """This is a tool's late import, unless it is a notebook's own import of another file of that name."""
        source = self.sources.get(name)
        if not source or source.path.suffix != ".py":
            return None
        found = PathFinder.find_spec(name, path)
        if found and found.origin != str(source.path):
            return None
        return _spec(name, source)

    def forget(self) -> None:
        for name in self.sources:
            if _is_ours(sys.modules.get(name)):
                module = sys.modules.pop(name)
                # A folder with no __init__.py stays imported, and `from folder import module` would find it there.
                parent, _, last = name.rpartition(".")
                if getattr(sys.modules.get(parent), last, None) is module:
                    delattr(sys.modules[parent], last)
        # The lists are replaced, as another thread may be part of the way through the old ones.
        sys.path = [each for each in sys.path if each not in self.added_paths]
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]


_lock = threading.RLock()
_project = _Project(Path())


def import_place(place: str, folder: Path, redactor: Redactor | None = None) -> Imported:
    """`place` is FILE.py, relative to the folder, or package.module. `redactor` is for what the import prints."""
    global _project
    folder = folder.resolve()
    with _lock:
        if folder != _project.folder or not all(source.is_current for source in _project.sources.values()):
            _project.forget()
            _project = _Project(folder)
        if _project not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), _project)
        importlib.invalidate_caches()
        return _import(_project, place, redactor)


def _import(project: _Project, place: str, redactor: Redactor | None) -> Imported:
    root: Path | str = place
    home = project.folder
    if place.endswith(".py"):
        root = (project.folder / os.path.expanduser(place)).resolve()
        home = root.parent
    folders = list(dict.fromkeys([str(home), str(project.folder)]))
    project.tool_folders.update(folders)
    with _importing(project, project.search_paths.get(place) or _search_path(folders)):
        set_aside = _set_aside_namesakes(find_own_modules(root, home, sys.path))
        try:
            module = _module(project, root, redactor)
            # Its imports are read again, as it may have added to `sys.path`. Other tools' folders are left out,
            # since a worker has them there and a submitter may not.
            search_path = project.search_paths.setdefault(place, list(sys.path))
            search_path = [each for each in search_path if each in folders or each not in project.tool_folders]
            own = find_own_modules(root, home, search_path)
        finally:
            sys.modules.update({name: other for name, other in set_aside.items() if not _is_ours(other)})
    project.sources |= {name: source for name, source in own.sources.items() if name != ROOT_FILE}
    return Imported(module, own)


@contextlib.contextmanager
def _importing(project: _Project, search_path: list[str]) -> Iterator[None]:
    """Use this `sys.path` meanwhile. Its new entries then stay, at the end, for the tool's late imports."""
    original_path = sys.path
    was_importing = project.is_importing
    sys.path = list(search_path)
    project.is_importing = True
    try:
        yield
    finally:
        project.is_importing = was_importing
        added = [each for each in sys.path if each not in original_path]
        project.added_paths += added
        original_path.extend(added)
        sys.path = original_path


def _search_path(tool_folders: list[str]) -> list[str]:
    """It is the same in a notebook as in a worker. A tool finds its neighbours, and they shadow no library."""
    python_path = [os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    current = [each for each in sys.path if each]
    libraries = [each for each in current if each in python_path or not is_own_file(each)]
    return list(dict.fromkeys([*libraries, *tool_folders, *current]))


def _module(project: _Project, root: Path | str, redactor: Redactor | None) -> ModuleType:
    """Import a file, or a module by its name, unless it is imported already."""
    name = _module_name(root) if isinstance(root, Path) else root
    if name not in sys.modules:
        with printing_redacted(redactor) if redactor else contextlib.nullcontext():
            if isinstance(root, Path):
                _run_file(project, name, root)
            else:
                importlib.import_module(name)
    return sys.modules[name]


def _module_name(file: Path) -> str:
    """A digest of the path is part of it, since two tools' files may have one name."""
    digest = hashlib.sha256(bytes(file)).hexdigest()
    return f"{file.stem}_{digest[:PATH_DIGEST_LENGTH]}"


def _run_file(project: _Project, name: str, path: Path) -> None:
    source = Source.read(path)
    project.sources[name] = source
    sys.modules[name] = module_from_spec(_spec(name, source))
    try:
        _Loader(name, source).exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise


def _set_aside_namesakes(own: OwnModules) -> dict[str, ModuleType]:
    """Take out of `sys.modules` the namesakes and the outdated copies of the modules that are about to be imported."""
    present = {name: sys.modules[name] for name in own.sources if name in sys.modules}
    wrong = {name for name, module in present.items() if not _was_made_from(module, own.sources[name])}
    if not wrong:
        return {}
    # The notebook's other modules may hold what they took from those.
    wrong |= {name for name, module in present.items() if not _is_ours(module)}
    packages = {name.partition(".")[0] for name in wrong}
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def _was_made_from(module: ModuleType, source: Source) -> bool:
    file = getattr(module, "__file__", None)
    if not file or os.path.realpath(file) != os.path.realpath(source.path):
        return False
    if _is_ours(module) or not is_own_file(file):
        return True
    # Something else has imported it, at an unknown time. So the file must be older than this process.
    return source.path.stat().st_mtime < psutil.Process().create_time() - CLOCK_SLACK_SECONDS


def _is_ours(module: ModuleType | None) -> bool:
    """Whether it was imported here, and not by the program that uses reactq."""
    return isinstance(getattr(module, "__loader__", None), _Loader)


def _is_users(name: str, file: str) -> bool:
    return name.partition(".")[0] != REACTQ and is_own_file(file)
