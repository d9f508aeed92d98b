"""Imports point down the table in docs/architecture.md, and the built wheel works away from the checkout."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import redis
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from project import PATIENCE

ROOT = Path(__file__).parents[1]
LAYERS = ["cli", "commands", "client", "tasks", "operations", "files", "audit", "worker", "tools", "upstream"]
LAYERS += ["models", "migrations", "agent", "trail", "local", "config", "errors"]
HIDING = """
import sys

class Hider:
    def find_spec(self, name, *_):
        if name in {hidden!r}:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, Hider())
"""


def sources():
    for layer in LAYERS:
        for path in ROOT.glob(f"{layer}.py") if (ROOT / f"{layer}.py").exists() else (ROOT / layer).rglob("*.*"):
            if "__pycache__" not in path.parts:
                yield layer, path.relative_to(ROOT)


def test_imports_point_down_and_form_no_circle():
    linted = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), "--no-cache"], cwd=ROOT, capture_output=True
    )
    assert linted.returncode == 0, linted.stdout.decode()


def test_the_architecture_page_names_only_files_that_exist():
    named = re.findall(r"`([a-z]+/[a-z_/.]*)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert len(named) > 50
    paths = [f"/{path}" for _, path in sources()] + [f"/{path.relative_to(ROOT)}" for path in ROOT.glob("tests/*/*")]
    assert [name for name in named if not any(f"/{name}" in path for path in paths)] == []


def test_celery_leaves_the_import_path_alone(monkeypatch, servers):
    from reactq.worker.broker import wake_workers

    monkeypatch.setattr(sys, "path", tuple(sys.path))
    with redis.Redis.from_url(servers.redis_url).pubsub() as listener:
        listener.psubscribe("*reactq.pidbox")
        listener.get_message(timeout=PATIENCE)
        wake_workers(servers.redis_url)
        assert listener.get_message(timeout=PATIENCE)["type"] == "pmessage"


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    declared = {canonicalize_name(Requirement(line).name) for line in project["dependencies"] + extras}
    imported = set()
    for path in (path for _, path in sources() if path.suffix == ".py"):
        for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    owners = metadata.packages_distributions()
    libraries = imported - sys.stdlib_module_names
    assert "click" in libraries
    assert [name for name in libraries if declared.isdisjoint(map(canonicalize_name, [name, *owners[name]]))] == []


@pytest.mark.blank_database
def test_the_wheel_holds_everything_and_runs_a_batch(project, tmp_path_factory):
    copy, site = tmp_path_factory.mktemp("copy"), tmp_path_factory.mktemp("site")
    for path in [*(path for _, path in sources()), "pyproject.toml", "README.md", "LICENSE"]:
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, copy / path)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", copy], check=True, capture_output=True)
    with zipfile.ZipFile(next(copy.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == {
            f"reactq/{path}" for _, path in sources()
        }
        wheel.extractall(site)

    project.env["PYTHONPATH"] = str(site)
    script = "import reactq.client; print(reactq.client.__file__)"
    assert str(site) in subprocess.check_output([sys.executable, "-P", "-c", script], env=project.env, text=True)
    assert project("run", project.questions(1)).stdout.splitlines()[1].startswith("00000,q0,1,answered")


@pytest.mark.blank_database
def test_a_batch_runs_with_only_the_declared_dependencies(project, tmp_path_factory):
    """The test tools bring libraries of their own, which would hide a missing one."""
    declared, todo = set(), [Requirement("reactq")]
    while todo:
        wanted = todo.pop()
        for extra in ("", *wanted.extras):
            if (key := (canonicalize_name(wanted.name), extra)) not in declared:
                declared.add(key)
                needs = map(Requirement, metadata.requires(wanted.name) or [])
                todo += [each for each in needs if not each.marker or each.marker.evaluate({"extra": extra})]
    owners = metadata.packages_distributions().items()
    hidden = [module for module, names in owners if not any((canonicalize_name(n), "") in declared for n in names)]
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text(HIDING.format(hidden=hidden))
    project.env["PYTHONPATH"] = str(site)
    project("run", project.questions(1), "-o", "out.xlsx", "--answer-type", "integer")
    assert "pytest" in hidden
    assert "intact" in project("verify").stdout
