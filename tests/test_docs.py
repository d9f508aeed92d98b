"""The manual's settings are valid and its commands parse. Its pages on batches, Python and backups are run."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import openpyxl
import pytest
from project import PATIENCE, REACTQ
from simulated import calls, says

from reactq.cli import main
from reactq.config.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_settings_commands_and_links_are_real(page):
    for block in blocks(page, "toml"):
        Settings.model_validate(tomllib.loads(block))
    for line in re.findall(r"^(?:.*\| )?reactq ([^|>&\n]*)", "\n".join(blocks(page, "sh")), re.MULTILINE):
        name, *arguments = shlex.split(line, comments=True)
        main.commands[name].make_context(name, arguments, click.Context(main))
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_reference_names_every_command_and_setting():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    schema = Settings.model_json_schema()
    keys = {key for table in (schema, *schema["$defs"].values()) for key in table["properties"]}
    assert [name for name in (*main.commands, *keys) if not re.search(rf"[`\[.]{name}\b", reference)] == []


@pytest.mark.blank_database
def test_the_page_on_batches_runs(project, model):
    project.write("questions.csv", "question,answer\nOne?,1\nTwo?,2\n")
    project.write("firm.json", blocks(ROOT / "docs/batches.md", "json")[0])
    firms = openpyxl.Workbook()
    for row in (["Company", "City"], ["Acme", "Wuhan"]):
        firms.active.append(row)
    firms.save(project.folder / "firms.xlsx")
    model.respond = lambda request: says('{"sector": "retail", "staff": 7}' if "Acme" in request.question else "1")
    output = ""
    for line in "".join(blocks(ROOT / "docs/batches.md", "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "reactq"
        output += project(*arguments).stdout
    assert "numeric       50.0%" in output
    assert [row["agent_answer"] for row in project.results("results.csv")] == ["1"] * 2
    assert list(openpyxl.load_workbook(project.folder / "enriched.xlsx").active.values)[1][-2:] == ("retail", 7)


def test_the_page_on_python_runs(project, model, client, capsys, monkeypatch):
    def respond(request):
        if "order_status" in request.raw.decode():
            return says(request.last) if request.turn else calls(("order_status", {"order_id": "A-101"}))
        return says('{"name": "Wuhan", "population": 13}' if "JSON Schema" in request.messages[0]["content"] else "42")

    model.respond = respond
    project.write("shop.py", blocks(ROOT / "docs/agents.md", "python")[0])
    project.write("page.py", "\n".join(blocks(ROOT / "docs/python.md", "python")))
    monkeypatch.syspath_prepend(project.folder)
    runpy.run_path("page.py")
    del sys.modules["shop"]
    output = capsys.readouterr().out
    assert "Wuhan 13" in output
    assert "A-101 has shipped" in output
    assert project.count("answered") == 9


def test_a_backup_restores_on_another_machine(private_project, tmp_path):
    project, other_home = private_project, tmp_path / "other"
    setting_up, backup, restore = blocks(ROOT / "docs/deployment.md", "sh")[-3:]
    project("run", project.questions(3), "-o", "out.csv")

    def run(script):
        env = project.env | {"PATH": f"{Path(REACTQ).parent}:{project.env['PATH']}"}
        options = {"cwd": project.folder, "env": env, "text": True, "timeout": PATIENCE}
        return subprocess.check_output(["sh", "-ec", setting_up + script], **options)

    run(backup)
    project.env["REACTQ_HOME"] = str(other_home)
    try:
        assert "intact" in run(restore)
        project("run", "q.csv", "-o", "again.csv")
    finally:
        project("services", "stop")
    assert project.results("again.csv") == project.results()
    assert len(project.model.requests) == 9
