"""What is known of each model provider: its address, its key, its dialect and its published limits.

The parameters in which providers differ are in `agent/dialects/`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    base_url: str | None = None
    api_key_env: str | None = None
    rpm: float | None = None
    concurrency: int | None = None
    timeout: float = 600  # in seconds; a model that reasons can take minutes over one reply
    free: bool = False
    # The rest is for model providers.
    dialect: str = "chat"
    example_model: str | None = None
    price_list: str | None = None  # its id in genai-prices
    states_cost: bool = False  # Its replies say what they were charged, in dollars.
    quota_counts_output_cap: bool = False  # Its token quota counts a request's cap as if it were all used.
    takes_seed: bool = True


def _dashscope(host: str) -> Preset:
    url = f"https://{host}.aliyuncs.com/compatible-mode/v1"
    return Preset(url, "DASHSCOPE_API_KEY", example_model="qwen3.8-flash")


MODEL_PRESETS = {
    "dashscope": _dashscope("dashscope"),
    "dashscope-intl": _dashscope("dashscope-intl"),
    "deepseek": Preset(
        "https://api.deepseek.com",
        "DEEPSEEK_API_KEY",
        timeout=900,  # It may queue a request for ten minutes.
        example_model="deepseek-flash",
        price_list="deepseek",
    ),
    "openai": Preset(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        example_model="gpt-6-luna",
        price_list="openai",
        quota_counts_output_cap=True,
    ),
    "anthropic": Preset(
        "https://api.anthropic.com/v1",
        "ANTHROPIC_API_KEY",
        dialect="anthropic",
        example_model="claude-haiku-5-5",
        price_list="anthropic",
    ),
    "azure": Preset(
        None, "AZURE_OPENAI_API_KEY", example_model="DEPLOYMENT", price_list="azure", quota_counts_output_cap=True
    ),
    "gemini": Preset(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        example_model="gemini-3.8-flash",
        price_list="google",
        takes_seed=False,
    ),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        example_model="VENDOR/MODEL",
        price_list="openrouter",
        states_cost=True,
    ),
    "groq": Preset(
        "https://api.groq.com/openai/v1", "GROQ_API_KEY", example_model="openai/gpt-oss-120b", price_list="groq"
    ),
    "vllm": Preset("http://localhost:8000/v1", example_model="MODEL"),
    "ollama": Preset("http://localhost:11434/v1", concurrency=8, example_model="TAG"),
    "llamacpp": Preset("http://localhost:8080/v1", concurrency=16, example_model="MODEL"),
    "local": Preset("http://localhost/v1", concurrency=2, free=True, example_model="HUB_ID_OR_FOLDER"),
}
