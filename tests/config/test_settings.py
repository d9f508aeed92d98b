"""Settings, presets and the commands that set things up."""

import os
import subprocess
import sys

import pytest

from reactq.client import Settings, load_settings
from reactq.errors import InputError
from reactq.operations.agent_setup.snapshots import build_snapshot
from reactq.trail.redaction import Redactor
from reactq.upstream.providers.provider import find_provider


def snapshot(**agent):
    return build_snapshot(Settings(agents={"default": agent}), "default", Redactor({}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[agents.default]\nmax_step = 3", "agents.default: unknown key 'max_step'. Did you mean 'max_steps'"),
        ("[agent.default]", "Did you mean 'agents'"),
        ("[providers.lab]\nrpm = 0", "providers.lab.rpm"),
        ("[providers.lab]\napi_key = 'sk-123456789'", "Did you mean 'api_key_env'"),
        ("[prices.'a:b']\ninput = 1", "both input and output"),
        ("model = ", "line 1|end of document"),
        ("model = “a:b”", "line 1.*straight quotes"),
        ('home = "C:\\Users\\me"', "backslashes"),
        ("home = '~no-one/x'", "at home: ~no-one is nobody's home"),
        ("[tools.files]\nfolder = ''", "tools.files.folder: a path cannot be empty"),
        ("lease_seconds = 1e300", "lease_seconds.*86400"),
        ("[providers.lab]\ncache_seconds = true", "cache_seconds: give a number"),
        ("[agents.default]\nthinking = 'max'", "at agents.default.thinking: .*'medium'"),
        ("[agents.default]\nexamples = [{question = 'a'}]", "examples.0.answer: Field required"),
        ("[agents.default]\nextra_body = {day = 2027-01-01}", "extra_body: .*date 2027-01-01. Put it in quotes"),
        pytest.param("model = " + "[" * 5000, "nested over 64", id="arrays"),
        pytest.param(f"[agents.default.extra_body{'.a' * 99}]", "nested over 64", id="tables"),
    ],
)
def test_a_bad_setting_is_named(folder, text, message):
    (folder / "reactq.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory, and an environment that `.env` may change."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return tmp_path


@pytest.mark.parametrize("name", ["reactq.toml", ".env"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused(folder, name, encoding):
    (folder / name).write_text("model = 'a:b'" + "# é" * (encoding == "cp1252"), encoding)
    with pytest.raises(InputError, match=f"{name} is not UTF-8"):
        load_settings()


@pytest.mark.parametrize("line", ['A="secret', "A: secret", "set A=secret", '$env:A="secret"', "A=“secret”"])
def test_no_line_of_dotenv_is_skipped_or_shown(folder, line):
    (folder / ".env").write_text(f"B=1\n\n{line}\n")
    with pytest.raises(InputError, match="line 3: write it as NAME=value") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


def test_variables_are_trimmed_and_blamed_for_their_own_faults(folder):
    (folder / ".env").mkdir()
    os.environ["REACTQ_MODEL"] = "a:b\r"
    assert load_settings().model == "a:b"
    os.environ["REACTQ_LEASE_SECONDS"] = "-1"
    with pytest.raises(InputError, match=r"in the environment or \.env, at lease_seconds"):
        load_settings()
    os.environ["reactq_home"] = "x"  # noqa: SIM112
    with pytest.raises(InputError, match="Did you mean REACTQ_HOME"):
        load_settings()


def test_paths_in_the_file_do_not_depend_on_the_working_directory(folder):
    (folder / "project").mkdir()
    (folder / "project/reactq.toml").write_text("folder = 'work'\nhome = 'data'")
    settings = load_settings("project/reactq.toml")
    assert (settings.folder, settings.home) == (folder / "project/work", folder / "project/work/data")
    os.environ["REACTQ_HOME"] = "typed"
    assert load_settings("project/reactq.toml").home == folder / "typed"


def test_flags_outrank_the_environment_which_outranks_the_file(project):
    def model(*flags, **env):
        return project.json("submit", project.questions(1), "--dry-run", *flags, env=env)["model"]

    assert model() == "lab:m"
    project.write(".env", "\ufeffREACTQ_MODEL=lab:dotenv\r\n")
    assert (model(), model(REACTQ_MODEL="lab:env"), model("--model", "lab:flag")) == (
        "lab:dotenv",
        "lab:env",
        "lab:flag",
    )
    assert "REACTQ_DATABASE_URL" in project("status", code=2, env={"REACTQ_DATABSE_URL": "x"}).stderr


def test_no_model_is_chosen_silently():
    with pytest.raises(InputError, match=r"(?s)No model is chosen.*dashscope:qwen.*deepseek:deepseek-flash.*local:"):
        snapshot()
    with pytest.raises(InputError, match="Did you mean 'deepseek'"):
        snapshot(model="deepsek:x")


def test_presets_spell_parameters_their_own_way():
    def parameters(model, **more):
        return snapshot(model=model, max_output_tokens=9, **more).models[0].parameters

    assert parameters("openai:gpt-6-luna") == {"max_completion_tokens": 9, "reasoning_effort": "none"}
    assert parameters("deepseek:d", thinking=False) == {"max_tokens": 9, "thinking": {"type": "disabled"}}
    assert parameters("dashscope:q", thinking=True) == {"max_tokens": 9, "enable_thinking": True}
    assert snapshot(model="ollama:qwen3:8b").models[0].name == "qwen3:8b"


def test_a_presets_key_goes_to_no_other_provider(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-real")
    settings = Settings(providers={"lab": {"like": "openai", "base_url": "http://127.0.0.1:1/v1"}})
    assert (find_provider(settings, "lab").api_key, find_provider(settings, "openai").api_key) == ("", "sk-real")


def test_init_doctor_and_tools(project, model, durable_postgres):
    assert [check["ok"] for check in project.json("doctor")] == [True] * 3
    assert "exists already" in project("init", code=2).stderr
    (project.folder / "reactq.toml").unlink()
    project("init")
    assert "No model is chosen" in project("doctor", code=1).stdout
    assert {tool["name"]: tool["agents"] for tool in project.json("tools")}["wikipedia"] == ["default"]
    project("doctor", "--worker", code=1)


def test_help_imports_nothing_heavy():
    script = "import sys, reactq.cli; print(*{'sqlalchemy', 'celery', 'pydantic', 'httpx', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", script], text=True) == "\n"
