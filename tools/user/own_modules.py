"""Finds the user's own modules that a file imports, however indirectly or late, by reading and never by running."""

import hashlib
import os
import pkgutil
import site
import sys
import sysconfig
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Self

from .import_statements import EVERY_MODULE, Import, imports_in

REACTQ = __name__.partition(".")[0]
ROOT_FILE = ""  # A tool's file is listed under this, since it has no module name of its own.


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, path.read_bytes())

    @property
    def digest(self) -> str:
        """Line ends do not count, since a checkout on Windows changes them."""
        return hashlib.sha256(self.content.replace(b"\r\n", b"\n")).hexdigest()

    @property
    def is_current(self) -> bool:
        try:
            return self.path.read_bytes() == self.content
        except OSError:
            return False


@dataclass
class OwnModules:
    sources: dict[str, Source] = field(default_factory=dict)  # by the module's name
    has_late_imports: bool = False  # One of them is imported inside a function.


@cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    folders += site.getsitepackages()
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)


def is_own_file(file: str) -> bool:
    """Whether it is the user's, and not Python's or an installed library's."""
    path = os.path.join(os.path.realpath(file), "")
    if path.startswith(_library_folders()):
        return False
    return {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))


def find_own_modules(root: str | Path, home: Path, search_path: list[str]) -> OwnModules:
    """`root` is a file or a module's name. A module's own package counts even where it is installed.

    An import whose name is wholly made at run time may be of any module in `home`.
    """
    found = OwnModules()
    if isinstance(root, str):
        finder = _Finder(search_path, own_package=root.partition(".")[0])
        to_visit = [Import(root, is_late=False)]
    else:
        finder = _Finder(search_path, own_package=None)
        source = Source.read(root)
        found.sources[ROOT_FILE] = source
        to_visit = list(imports_in(source.content, package=""))
    visited: set[Import] = set()
    while to_visit:
        wanted = to_visit.pop()
        if wanted not in visited:
            visited.add(wanted)
            to_visit += _visit(wanted, finder, home, found)
    return found


def _visit(wanted: Import, finder: "_Finder", home: Path, found: OwnModules) -> list[Import]:
    """Add the module to `found` if it is the user's. Returns the imports that it leads to."""
    package, _, last = wanted.name.rpartition(".")
    further = [Import(package, wanted.is_late)] if package else []
    if last == EVERY_MODULE:
        folders = finder.folders(package) if package else [str(home)]
        prefix = f"{package}." if package else ""
        for module in pkgutil.iter_modules(folders, prefix):
            further.append(Import(module.name, wanted.is_late))
            further.append(Import(f"{module.name}.{EVERY_MODULE}", wanted.is_late))
        return further
    spec = finder.find(wanted.name)
    if spec and spec.has_location and spec.origin:
        if wanted.is_late:
            found.has_late_imports = True
        if wanted.name not in found.sources:
            source = Source.read(Path(spec.origin))
            found.sources[wanted.name] = source
            further += imports_in(source.content, spec.parent or "")
    return further


class _Finder:
    """Finds modules as `import` would, but without running their packages."""

    def __init__(self, search_path: list[str], own_package: str | None) -> None:
        self._search_path = search_path
        self._own_package = own_package
        self._folders: dict[str, list[str]] = {}

    def folders(self, package: str) -> list[str]:
        """Where the user's modules in a package are."""
        if package not in self._folders:
            self.find(package)
        return self._folders[package]

    def find(self, name: str) -> ModuleSpec | None:
        """The module's spec, or None unless it is the user's."""
        parent, _, last = name.rpartition(".")
        self._folders[name] = []
        if name == REACTQ or name in sys.builtin_module_names or name == "__main__":
            return None
        search_path = self.folders(parent) if parent else self._search_path
        # Given a dotted name, the finder would look a namespace package's parent up among the imported modules.
        spec = PathFinder.find_spec(last, search_path)
        if not spec and not parent:
            spec = _installed_in_place(name)
        if not spec:
            return None
        folders = spec.submodule_search_locations or []
        self._folders[name] = [folder for folder in folders if self._is_users(name, folder)]
        if not spec.origin or not os.path.isfile(spec.origin) or not self._is_users(name, spec.origin):
            return None
        spec.name = name
        return spec

    def _is_users(self, name: str, path: str) -> bool:
        return name.partition(".")[0] == self._own_package or is_own_file(path)


def _installed_in_place(name: str) -> ModuleSpec | None:
    """`pip install -e` may add a finder of its own, which comes after the one for `sys.path`."""
    later_finders = sys.meta_path[sys.meta_path.index(PathFinder) + 1 :]
    for finder in later_finders:
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, None)):
            return spec
    return None
