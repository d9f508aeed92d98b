"""A tool's identity covers the user's modules that it imports, and each project gets its own."""

import importlib
import shutil
import sys

import pytest
from simulated import calls, says

from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.tools import ToolError
from reactq.tools.loading import load_tool, load_tools
from reactq.tools.user.running import load_and_run

TOOL = "from reactq.tools import tool\n{}\n@tool(read_only=True)\ndef rate():\n    {}\n"
EAGER = TOOL.format("import helpers", "return helpers.RATE")
LATE = TOOL.format("", "import helpers; return helpers.RATE")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


LAYOUTS = {
    "at the top": ({"t.py": EAGER}, "helpers.py"),
    "late": ({"t.py": LATE}, "helpers.py"),
    "indirect": ({"t.py": LATE, "helpers.py": "from deep import RATE"}, "deep.py"),
    "package": ({"t.py": EAGER, "helpers/__init__.py": "from .deep import RATE"}, "helpers/deep.py"),
    "bare folder": ({"t.py": TOOL.format("from lib.sub import deep", "return deep.RATE")}, "lib/sub/deep.py"),
    "added path": ({"t.py": "import sys\nsys.path.insert(0, __file__[:-4] + 'lib')\n" + EAGER}, "lib/helpers.py"),
    "by name": ({"t.py": TOOL.format("import importlib", "return importlib.import_module('deep').RATE")}, "deep.py"),
    "made name": (
        {"t.py": TOOL.format("from importlib import import_module", "return import_module(f'lib.{\"uk\"}').RATE")},
        "lib/uk.py",
    ),
    "passed on": ({"t.py": "from impl import rate", "impl.py": EAGER}, "helpers.py"),
}


@pytest.mark.parametrize("reference", ["t.py:rate", "t:rate"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edited_module_makes_another_tool_and_a_copy_does_not(tmp_path, layout, reference):
    files, edited = LAYOUTS[layout]
    here = write(tmp_path / "here", files | {edited: "RATE = 1"})
    first = load_tool(reference, here)
    assert first.tool() == 1
    copy = shutil.copytree(here, tmp_path / "elsewhere")
    write(copy, {"unrelated.py": "x = 1"})
    assert load_tool(reference, copy).imports_digest == first.imports_digest

    write(copy, {edited: "RATE = 2"})  # the same size and second, so cached bytecode would pass for it
    second = load_tool(reference, copy)
    assert second.tool() == 2
    assert second.imports_digest != first.imports_digest
    assert second.source_digest == first.source_digest
    assert load_tool(reference, here).tool() == 1


def test_installed_libraries_are_not_covered(tmp_path):
    plain = load_tool("t.py:rate", write(tmp_path / "a", {"t.py": TOOL.format("", "pass")}))
    importing = load_tool("t.py:rate", write(tmp_path / "b", {"t.py": TOOL.format("import json, httpx", "pass")}))
    assert plain.imports_digest is not None
    assert importing.imports_digest == plain.imports_digest


def test_a_late_import_runs_what_was_digested(tmp_path):
    loaded = load_tool("t.py:rate", write(tmp_path, {"t.py": LATE, "helpers.py": "RATE = 1"}))
    write(tmp_path, {"helpers.py": "RATE = 22"})
    assert loaded.tool() == 1
    with pytest.raises(ToolError, match="was edited"):
        load_and_run("t.py:rate", tmp_path, (loaded.source_digest, loaded.imports_digest), {}, {}, {})


def test_a_notebooks_own_namesake_is_neither_used_nor_lost(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "notebook", {"my_rates.py": "RATE = 9"}))
    own = importlib.import_module("my_rates")
    project = write(tmp_path / "a", {"t.py": EAGER.replace("helpers", "my_rates"), "my_rates.py": "RATE = 1"})
    assert load_tool("t.py:rate", project).tool() == 1
    assert sys.modules.pop("my_rates") is own


def test_two_folders_of_one_project_each_get_their_own_module(tmp_path):
    write(tmp_path, {"a/t.py": EAGER, "a/helpers.py": "RATE = 1", "b/t.py": EAGER, "b/helpers.py": "RATE = 2"})
    references, settings = ["a/t.py:rate", "b/t.py:rate"], Settings(folder=tmp_path)
    assert [loaded.tool() for loaded in load_tools(references, settings)] == [1, 2]
    write(tmp_path, {"b/t.py": LATE})
    with pytest.raises(InputError, match="'helpers' could mean"):
        load_tools(references, settings)


def test_the_cache_holds_no_result_of_an_older_module(project, model):
    project.write("t.py", EAGER.replace("read_only=True", "read_only=True, provider='shop'"))
    project.configure('tools = ["t.py:rate"]', more="[providers.shop]")
    model.respond = lambda request: says(request.last) if request.turn else calls(("rate", {}))
    for rate in ("1", "2"):
        project.write("helpers.py", f"RATE = {rate}")
        project("run", project.questions(1), "-o", f"{rate}.csv", "--fresh")
        assert project.results(f"{rate}.csv")[0]["agent_answer"] == rate
