"""Finds the user's own modules that a file imports, however indirectly or late, by reading and never by running."""

import ast
import hashlib
import os
import pkgutil
import site
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_REACTQ = __name__.partition(".")[0]
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
_EVERY_MODULE = "*"  # ends a name that is only known at run time


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes

    @property
    def digest(self) -> str:
        """Line ends do not count."""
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
    has_late_imports: bool = False  # one of them is imported inside a function


@cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    folders += site.getsitepackages()
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)


def is_own_file(file: str) -> bool:
    """As opposed to one of Python's, or of an installed library."""
    path = os.path.join(os.path.realpath(file), "")
    if path.startswith(_library_folders()):
        return False
    return {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))


def find_own_modules(root: str | Path, home: Path, search_path: list[str]) -> OwnModules:
    """`root` is a file or a module's name. A module's own package counts even where it is installed.

    An import whose name is wholly made at run time may be of any module in `home`.
    """
    found = OwnModules()
    finder = _Finder(search_path, root.partition(".")[0] if isinstance(root, str) else None)
    if isinstance(root, str):
        wanted = [_Import(root, False)]
    else:
        found.sources[""] = Source(root, root.read_bytes())
        wanted = list(_imports(found.sources[""].content, ""))
    seen: set[_Import] = set()
    while wanted:
        if (each := wanted.pop()) in seen:
            continue
        seen.add(each)
        parent, _, last = each.name.rpartition(".")
        if parent:
            wanted.append(_Import(parent, each.is_late))
        if last == _EVERY_MODULE:
            folders = finder.folders(parent) if parent else [str(home)]
            for module in pkgutil.iter_modules(folders, f"{parent}." if parent else ""):
                wanted.append(_Import(module.name, each.is_late))
                wanted.append(_Import(f"{module.name}.{_EVERY_MODULE}", each.is_late))
        elif (spec := finder.find(each.name)) and spec.has_location and spec.origin:
            found.has_late_imports |= each.is_late
            if each.name not in found.sources:
                path = Path(spec.origin)
                found.sources[each.name] = source = Source(path, path.read_bytes())
                wanted += _imports(source.content, spec.parent or "")
    return found


class _Finder:
    """Finds modules as `import` would, but without running their packages."""

    def __init__(self, search_path: list[str], own_package: str | None) -> None:
        self._search_path = search_path
        self._own_package = own_package
        self._folders: dict[str, list[str]] = {}

    def folders(self, package: str) -> list[str]:
        if package not in self._folders:
            self.find(package)
        return self._folders[package]

    def find(self, name: str) -> ModuleSpec | None:
        """None unless it is the user's."""
        parent, _, last = name.rpartition(".")
        self._folders[name] = []
        if name == _REACTQ or name in sys.builtin_module_names or name == "__main__":
            return None
        # By its last part alone, since the finder looks a namespace package's parent up among the imported modules.
        spec = PathFinder.find_spec(last, self.folders(parent) if parent else self._search_path)
        if not spec and not parent:
            spec = _installed_in_place(name)
        if not spec:
            return None
        is_installed = name.partition(".")[0] == self._own_package
        folders = spec.submodule_search_locations or []
        self._folders[name] = [each for each in folders if is_installed or is_own_file(each)]
        if not spec.origin or not os.path.isfile(spec.origin) or not (is_installed or is_own_file(spec.origin)):
            return None
        spec.name = name
        return spec


def _installed_in_place(name: str) -> ModuleSpec | None:
    """`pip install -e` may add a finder of its own, which comes after the one for `sys.path`."""
    for finder in sys.meta_path[sys.meta_path.index(PathFinder) + 1 :]:
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, None)):
            return spec
    return None


@dataclass(frozen=True)
class _Import:
    name: str
    is_late: bool


@lru_cache(maxsize=1024)
def _imports(content: bytes, package: str) -> tuple[_Import, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(content)
    except (SyntaxError, ValueError):  # importing it will say what is wrong
        return ()
    functions = [node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS)]
    late = {node for function in functions for node in ast.walk(function)}
    return tuple(_Import(name, node in late) for node in ast.walk(tree) for name in _names(node, package) if name)


def _names(node: ast.AST, package: str) -> Iterator[str]:
    match node:
        case ast.Import(names=names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            if base := _absolute("." * level + (module or ""), package):
                yield from (f"{base}.{alias.name}" for alias in names)  # each may be a module
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"), args=[name, *_]
        ):
            yield _absolute(_spelt_out(name), package)


def _spelt_out(name: ast.expr) -> str:
    """The name that is given to `import_module`, as far as it can be read."""
    match name:
        case ast.Constant(value=str(whole)):
            return whole
        case (
            ast.JoinedStr(values=[ast.Constant(value=str(start)), *_]) | ast.BinOp(left=ast.Constant(value=str(start)))
        ):
            return start[: start.rfind(".") + 1] + _EVERY_MODULE
    return _EVERY_MODULE


def _absolute(name: str, package: str) -> str:
    level = len(name) - len(name.lstrip("."))
    if not level:
        return name
    parts = package.split(".") if package else []
    if level > len(parts):
        return ""
    return ".".join(filter(None, [*parts[: len(parts) - level + 1], name[level:]]))
