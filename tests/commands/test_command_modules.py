"""Whoever looks for a command finds it in a module of its name, and needs no other command to understand it."""

import ast
import inspect

import pytest

from reactq.cli import main


@pytest.mark.parametrize("name", main.commands)
def test_a_command_is_in_the_module_of_its_name(name):
    assert main.commands[name].callback.__module__ == f"reactq.commands.{name}"


@pytest.mark.parametrize("name", main.commands)
def test_a_command_imports_no_other_command(name):
    source = inspect.getsource(inspect.getmodule(main.commands[name].callback))
    siblings = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            siblings |= {node.module} if node.module else {alias.name for alias in node.names}
    assert siblings.isdisjoint(main.commands)
