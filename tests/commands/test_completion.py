"""Shell completion, through click's own protocol and in a real bash."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from project import PATIENCE, REACTQ, clean_environment

from reactq.audit.checks import findings
from reactq.audit.scoring import scores
from reactq.commands.common import completion
from reactq.files.formats import FORMATS
from reactq.models.records import STATUSES

SETTINGS = '[agents.researcher]\n[agents."研究"]\n[agents."$(date)"]\n'


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("reactq.toml").write_text(SETTINGS, "utf-8")
    path = f"{Path(REACTQ).parent}{os.pathsep}{os.environ['PATH']}"
    yield clean_environment() | {"REACTQ_HOME": str(tmp_path / "home"), "PATH": path}
    assert not (tmp_path / "home").exists()


def run(command, env):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE, check=True)


def press_tab(line, env, shell="bash"):
    words = line.split(" ")
    place = words[-1] if shell == "fish" else str(len(words) - 1)
    return run([REACTQ], env | {"_REACTQ_COMPLETE": f"{shell}_complete", "COMP_WORDS": line, "COMP_CWORD": place})


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("reactq sta", "plain,stats plain,status"),
        ("reactq services sto", "plain,stop"),
        ("reactq run q.csv --max-c", "plain,--max-cost"),
        ("reactq run q", "file,q"),
        ("reactq run q.csv -o ", "file,"),
        ("reactq run q.csv --agent ", "plain,default plain,researcher plain,研究"),
        ("reactq run q.csv --answer-type n", "plain,number"),
        ("reactq run q.csv --answer-type firm", "file,firm"),
        ("reactq ask --protocol t", "plain,text"),
        ("reactq retry b1 --where unfinished --since soon --status c", "plain,cancelled"),
        ("reactq search --kind obs", "plain,observation"),
        ("reactq status ", ""),
    ],
)
def test_what_is_offered(env, line, offered):
    done = press_tab(line, env)
    assert (done.stdout.split(), done.stderr) == (offered.split(), "")


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_other_shells_get_a_script_and_the_same_words(env, shell):
    assert f"{shell}_complete" in run([REACTQ], env | {"_REACTQ_COMPLETE": f"{shell}_source"}).stdout
    assert "researcher" in press_tab("reactq ask -a r", env, shell).stdout


def test_bash_completes_with_the_line_from_the_manual(env):
    line = 'eval "$(_REACTQ_COMPLETE=bash_source reactq)"'
    assert line in (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
    tab = 'COMP_WORDS=(reactq ask -a r); COMP_CWORD=3; _reactq_completion reactq; echo "${COMPREPLY[@]}"'
    registered, offered = run(["bash", "--norc", "-c", f"{line}; complete -p reactq; {tab}"], env).stdout.splitlines()
    assert "_reactq_completion" in shlex.split(registered)
    assert offered == "researcher"


def test_agents_come_from_the_settings_in_use_and_bad_ones_are_passed_over(env):
    Path(".env").write_text("REACTQ_CONFIG=other.toml")
    for settings, offered in (("[agents.other]", ["plain,other"]), ("agents = 1", []), ("[agents.o", [])):
        Path("other.toml").write_text(settings)
        done = press_tab("reactq ask -a o", env)
        assert (done.stdout.split(), done.stderr) == (offered, "")


def test_help_and_completion_import_nothing_slow(env):
    timed = env | {"PYTHONPROFILEIMPORTTIME": "1"}
    for done in (run([sys.executable, REACTQ, "--help"], timed), press_tab("reactq ask -a ", timed)):
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert "click" in imported
        assert not imported & {"pydantic", "sqlalchemy", "rich", "reactq.client"}


def test_the_copied_lists_are_the_real_ones():
    assert (completion.STATUSES, completion.FORMATS) == (STATUSES, FORMATS)
    assert (set(completion.METRICS), completion.FINDINGS) == (set(scores.BUILT_IN), tuple(findings.KINDS))
