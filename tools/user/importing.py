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
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

import psutil

from ...trail.redaction import Redactor
from ..printing import printing_redacted
from .own_modules import OwnModules, Source, find_own_modules, is_own_file

CLOCK_SLACK_SECONDS = 2  # between a file's time and that of a process's start


@dataclass(frozen=True)
class Imported:
    module: ModuleType
    own: OwnModules  # with itself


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
    homes: set[str] = field(default_factory=set)  # the folders of its tools
    added_paths: list[str] = field(default_factory=list)  # to `sys.path`, here or by its modules
    search_paths: dict[str, list[str]] = field(default_factory=dict)  # by place, as its first import left them
    is_importing: bool = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if target:
            return None  # a notebook's own reload
        if self.is_importing:  # the file may have changed `sys.path`, so it is found as usual
            found = PathFinder.find_spec(name, path)
            if not (found and found.origin and found.origin.endswith(".py") and _is_users(name, found.origin)):
                return None
            self.sources[name] = Source(Path(found.origin), Path(found.origin).read_bytes())
        source = self.sources.get(name)
        if not source or source.path.suffix != ".py":
            return None
        # Late, and perhaps the notebook's own import of a namesake.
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
        # New lists, as another thread may be part of the way through the old ones.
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
    root = (project.folder / os.path.expanduser(place)).resolve() if place.endswith(".py") else place
    home = root.parent if isinstance(root, Path) else project.folder
    homes = list(dict.fromkeys([str(home), str(project.folder)]))
    project.homes.update(homes)
    original_path = sys.path
    sys.path = list(project.search_paths.get(place) or _search_path(homes))
    set_aside: dict[str, ModuleType] = {}
    was_importing, project.is_importing = project.is_importing, True
    try:
        set_aside = _set_aside_strangers(find_own_modules(root, home, sys.path))
        # Named by its path too, as two tools' files may have one name.
        name = f"{root.stem}_{hashlib.sha256(bytes(root)).hexdigest()[:8]}" if isinstance(root, Path) else root
        if name not in sys.modules:
            with printing_redacted(redactor) if redactor else contextlib.nullcontext():
                if isinstance(root, Path):
                    _run_file(project, name, root)
                else:
                    importlib.import_module(name)
        module = sys.modules[name]
        # Again, as it may have added to `sys.path`. A worker has other tools' folders there, and a submitter may not.
        search_path = project.search_paths.setdefault(place, list(sys.path))
        search_path = [each for each in search_path if each in homes or each not in project.homes]
        own = find_own_modules(root, home, search_path)
        project.sources |= {name: source for name, source in own.sources.items() if name}
        return Imported(module, own)
    finally:
        project.is_importing = was_importing
        added = [each for each in sys.path if each not in original_path]
        project.added_paths += added
        original_path += added
        sys.path = original_path
        sys.modules.update({name: module for name, module in set_aside.items() if not _is_ours(module)})


def _search_path(homes: list[str]) -> list[str]:
    """The same in a notebook as in a worker. A tool finds its neighbours, and they shadow no library."""
    named = [os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    libraries = [each for each in sys.path if each and (each in named or not is_own_file(each))]
    return list(dict.fromkeys([*libraries, *homes, *filter(None, sys.path)]))


def _run_file(project: _Project, name: str, path: Path) -> None:
    source = project.sources[name] = Source(path, path.read_bytes())
    sys.modules[name] = module_from_spec(_spec(name, source))
    try:
        _Loader(name, source).exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise


def _set_aside_strangers(own: OwnModules) -> dict[str, ModuleType]:
    """Take out of `sys.modules` the namesakes and the outdated copies of the modules that are about to be imported."""
    present = {name: sys.modules[name] for name in own.sources if name in sys.modules}
    wrong = {name for name, module in present.items() if not _is_faithful(module, own.sources[name])}
    if not wrong:
        return {}
    # The notebook's other modules may hold what they took from those.
    wrong |= {name for name, module in present.items() if not _is_ours(module)}
    packages = {name.partition(".")[0] for name in wrong}
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}


def _is_faithful(module: ModuleType, source: Source) -> bool:
    file = getattr(module, "__file__", None)
    if not file or os.path.realpath(file) != os.path.realpath(source.path):
        return False
    if _is_ours(module) or not is_own_file(file):
        return True
    return source.path.stat().st_mtime < psutil.Process().create_time() - CLOCK_SLACK_SECONDS


def _is_ours(module: ModuleType | None) -> bool:
    return isinstance(getattr(module, "__loader__", None), _Loader)


def _is_users(name: str, file: str) -> bool:
    return name.partition(".")[0] != __name__.partition(".")[0] and is_own_file(file)
