"""Reads from a module's source which modules it may import, without running it."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

EVERY_MODULE = "*"  # This is the last part of a name that is only known at run time.
REMEMBERED_SOURCES = 1024  # Each tool's imports are read several times, and tools often share their modules.
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@dataclass(frozen=True)
class Import:
    name: str  # absolute
    is_late: bool  # It is inside a function, so it runs only when that is called.


@lru_cache(maxsize=REMEMBERED_SOURCES)
def imports_in(content: bytes, package: str) -> tuple[Import, ...]:
    """`package` is the one that the module is in, for its relative imports."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(content)
    except (SyntaxError, ValueError):  # Importing it will say what is wrong.
        return ()
    functions = [node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS)]
    inside_functions = {node for function in functions for node in ast.walk(function)}
    imports: list[Import] = []
    for node in ast.walk(tree):
        is_late = node in inside_functions
        imports += [Import(name, is_late) for name in _imported_names(node, package) if name]
    return tuple(imports)


def _imported_names(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name
    elif isinstance(node, ast.ImportFrom):
        base = _absolute("." * node.level + (node.module or ""), package)
        if base:
            for alias in node.names:  # Each of them may be a module.
                yield f"{base}.{alias.name}"
    elif isinstance(node, ast.Call) and node.args and _is_import_function(node.func):
        yield _absolute(_readable_name(node.args[0]), package)


def _is_import_function(function: ast.expr) -> bool:
    if isinstance(function, ast.Name):
        return function.id in ("import_module", "__import__")
    return isinstance(function, ast.Attribute) and function.attr == "import_module"


def _readable_name(name: ast.expr) -> str:
    """The name that is given to `import_module`, as far as it can be read."""
    match name:
        case ast.Constant(value=str(whole)):
            return whole
        case ast.JoinedStr(values=[ast.Constant(value=str(start)), *_]):  # f"plugins.{name}"
            return _every_module_beside(start)
        case ast.BinOp(left=ast.Constant(value=str(start))):  # "plugins." + name
            return _every_module_beside(start)
        case _:
            return EVERY_MODULE


def _every_module_beside(start_of_name: str) -> str:
    package, dot, _ = start_of_name.rpartition(".")
    return package + dot + EVERY_MODULE


def _absolute(name: str, package: str) -> str:
    """It is empty if a relative name leads out of the package."""
    without_dots = name.lstrip(".")
    level = len(name) - len(without_dots)
    if not level:
        return name
    parts = package.split(".") if package else []
    if level > len(parts):
        return ""
    parts = parts[: len(parts) - level + 1]
    if without_dots:
        parts.append(without_dots)
    return ".".join(parts)
