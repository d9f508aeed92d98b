"""`reactq init`."""

import json
from pathlib import Path

import click

from ..errors import InputError
from .views import output

STARTER_FILE = Path(__file__).with_name("starter.toml")
EXAMPLE_MODEL_LINE = '# model = "deepseek:deepseek-flash"'


@click.command()
@click.option("--model", "-m", metavar="PROVIDER:MODEL", help="The model to write into the settings.")
def init(model: str | None) -> None:
    """Write a commented reactq.toml in this folder."""
    text = STARTER_FILE.read_text("utf-8")
    if model:
        text = text.replace(EXAMPLE_MODEL_LINE, f"model = {json.dumps(model)}")
    try:
        with open("reactq.toml", "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError("reactq.toml exists already, and is left as it is.") from None
    choose = "" if model else "Choose a model in it. "
    output.say(f"Wrote reactq.toml. {choose}Put its key in .env, then run `reactq doctor`.")
