"""Settings, presets and the commands that set things up."""

import subprocess
import sys

import pytest

from reactq.client.agents import build_snapshot
from reactq.config import Settings, load_settings
from reactq.errors import InputError
from reactq.trail.redaction import Redactor
from reactq.upstream.providers import find_provider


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
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, message):
    (tmp_path / "reactq.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings(tmp_path / "reactq.toml")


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
    with pytest.raises(
        InputError, match=r"(?s)No model is chosen.*dashscope:qwen-plus.*deepseek:deepseek-flash.*local:"
    ):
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


def test_init_doctor_and_tools(project, model):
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
