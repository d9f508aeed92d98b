"""Tools as people write them: their arguments, docstrings and results, and the things that `@tool` is put on."""

import asyncio
import collections
import dataclasses
import datetime
import functools
import importlib
import itertools
import json
import random
import sqlite3
import uuid
from typing import Annotated, Literal

import jsonschema
import pytest
from pydantic import BaseModel, Field
from tool_calls import use

from reactq.agent.parsing.arguments import misfit
from reactq.agent.snapshot import ToolSpec
from reactq.errors import InputError
from reactq.tools import ToolError, tool
from reactq.tools.arguments.portable import portable
from reactq.tools.loading import BUILT_IN, load_tool
from reactq.tools.mcp.tool import McpTool
from reactq.tools.references import tool_reference
from reactq.tools.user import results
from reactq.tools.user.results import as_text
from reactq.tools.user.running import run_async, run_sync


class Line(BaseModel):
    item: str
    count: int = 1
    tags: list[str] = []


@tool
def order(
    lines: list[Line] | None = None,
    extra: dict[str, int] = {},  # noqa: B006
    note: str = "none",
    either: str | list[str] = "",
    size: Literal[1, 2] = 1,
    limit: int | None = 5,
    untyped=7,
): ...


@pytest.mark.parametrize(
    ("name", "written", "meant"),
    [
        ("lines", '[{"item": "pen", "count": 3}]', [Line(item="pen", count=3)]),
        ("lines", ['{"item": "pen", "tags": "[\\"a\\"]"}'], [Line(item="pen", tags=["a"])]),
        ("lines", [{"item": "[1]", "count": None}], [Line(item="[1]")]),
        ("lines", "null", None),
        ("extra", "{'a': 1}", {"a": 1}),
        ("extra", None, {}),
        ("note", '["a"]', '["a"]'),
        ("note", "null", "null"),
        ("note", None, "none"),
        ("either", '["a"]', '["a"]'),
        ("size", "2", 2),
        ("limit", None, None),
        ("untyped", None, 7),
        ("untyped", "[1]", "[1]"),
    ],
)
def test_an_argument_with_one_meaning_is_mended(name, written, meant):
    assert order.check({name: written})[name] == meant


@pytest.mark.parametrize(
    "args", [{"lines": '[{"item": "pen"}'}, {"lines": '{"item": "pen"}'}, {"lines": [{"item": None}]}]
)
def test_an_argument_with_no_clear_meaning_is_refused(args):
    with pytest.raises(ToolError, match="Bad arguments"):
        order.check(args)


def test_null_leaves_a_built_in_tools_argument_out():
    assert BUILT_IN["read_file"].check({"path": "a", "page": None, "keyword": None})["page"] == 1


def test_a_validator_that_crashes_is_a_bad_argument():
    from pydantic import AfterValidator

    @tool
    def pay(currency: Annotated[str, AfterValidator({"usd": "USD"}.__getitem__)]): ...

    with pytest.raises(ToolError, match="KeyError"):
        pay.check({"currency": "eur"})


def test_calls_are_compared_without_what_is_new_each_time():
    class Payment(BaseModel):
        amount: float
        id: uuid.UUID = Field(default_factory=uuid.uuid4)

    @tool
    def pay(payment: Payment, urgent: bool = False): ...

    first = pay.comparable({"payment": {"amount": 25}})
    assert first == pay.comparable({"payment": {"amount": "25.0"}, "urgent": False})
    assert first != pay.comparable({"payment": {"amount": 26}})


REFUND = {
    "type": "object",
    "properties": {
        "order": {"type": "string"},
        "amount": {"type": "number"},
        "notify": {"type": "boolean", "default": True},
        "lines": {"anyOf": [{"type": "array", "items": {"$ref": "#/$defs/Line"}}, {"type": "null"}]},
    },
    "required": ["order", "amount"],
    "$defs": {"Line": {"type": "object", "properties": {"count": {"type": "integer"}}}},
}


def test_an_mcp_tools_arguments_are_mended_by_its_schema():
    refund = McpTool(ToolSpec("refund", "", REFUND))
    written = {"order": 1001, "amount": "25", "notify": None, "lines": '[{"count": "2"}]'}
    assert refund.check(written) == {"order": "1001", "amount": 25, "lines": [{"count": 2}]}


def test_an_mcp_call_is_the_same_with_a_default_spelt_out():
    refund, args = McpTool(ToolSpec("refund", "", REFUND)), {"order": "1", "amount": 25}
    assert refund.comparable(args) == refund.comparable(args | {"notify": "true"})
    assert refund.comparable(args) != refund.comparable(args | {"notify": False})


def random_schema(rng, depth=0):
    names = rng.sample("abcd", rng.randint(0, 3))
    schema = {
        "type": "object",
        "properties": {name: {"type": "string" if name in "ab" else "integer"} for name in names},
    }
    schema["required"] = rng.sample(names, rng.randint(0, len(names)))
    for key in ("anyOf", "oneOf", "allOf"):
        if depth < 2 and rng.random() < 0.4:
            schema[key] = [random_schema(rng, depth + 1) for _ in range(rng.randint(1, 2))]
    return schema


def test_a_flattened_schema_is_a_plain_object_that_takes_every_right_call():
    rng, right_calls = random.Random(1), 0
    for _ in range(150):
        schema = random_schema(rng)
        flat = portable({"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema)
        assert flat.keys() <= {"type", "properties", "required", "description"}
        spec = ToolSpec("t", "", flat)
        for _ in range(10):
            args = {name: "x" if name in "ab" else 1 for name in flat["properties"] if rng.random() < 0.7}
            if jsonschema.Draft202012Validator(schema).is_valid(args):
                right_calls += 1
                assert jsonschema.Draft202012Validator(flat).is_valid(args)
                assert misfit(args, spec) is None
                assert McpTool(spec).check(args) == args
    assert right_calls > 300


def test_an_argument_keeps_the_type_that_each_form_gives_it():
    forms = [{"properties": {"id": {"type": kind}}, "required": ["id"]} for kind in ("integer", "string")]
    flat = portable({"oneOf": forms})
    assert (flat["properties"], flat["required"]) == (
        {"id": {"anyOf": [{"type": "integer"}, {"type": "string"}]}},
        ["id"],
    )


def test_references_survive_flattening():
    by_id = {"properties": {"id": {"type": "integer"}}, "required": ["id"]}
    by_parent = {"properties": {"parent": {"$ref": "#/anyOf/0/properties/id"}}, "required": ["parent"]}
    flat = portable({"anyOf": [by_id, {"$ref": "#/$defs/ByParent"}], "$defs": {"ByParent": by_parent}})
    assert flat["description"] == "Give one of these sets of arguments: (id) or (parent)."
    assert jsonschema.Draft202012Validator(flat).is_valid({"parent": 1})
    assert not jsonschema.Draft202012Validator(flat).is_valid({"parent": "x"})


DOCSTRINGS = {
    "google": "Args:\n    account (str): The account's\n        code.\n\n"
    "Returns:\n    In cents.\n\nNote:\n    Upper case.",
    "numpy": "Parameters\n----------\naccount : str\n    The account's code.\n\n"
    "Returns\n-------\nint\n    In cents.\n\n"
    "Notes\n-----\nUpper case.",
    "sphinx": ":param str account: The account's code.\n:returns: In cents.\n\n.. note:: Upper case.",
    "epydoc": "@param account: The account's code.\n@type account: str\n@return: In cents.\n@note: Upper case.",
    "text after": "Args:\n    account: The account's code.\n\nIn cents.\nUpper case.",
    "unknown": "参数：\n    account：The account's code.\n返回：\n    In cents.\n## Mind\nUpper case.",
    "stranger": "Args:\n    account: The account's code.\n    unit: In cents.\n\nExample:\n    account: Upper case.",
    "malformed": "Args:\n    account - The account's code.\nRaises:\n    In cents.\n    Upper case.",
}


@pytest.mark.parametrize("style", DOCSTRINGS)
def test_all_of_a_docstring_reaches_the_model_once(style):
    def balance(account: str): ...

    balance.__doc__ = f"Look up a balance.\n\n{DOCSTRINGS[style]}"
    made = tool(balance)
    shown = made.description + " ".join(made.schema["properties"]["account"].get("description", "").split())
    assert [shown.count(text) for text in ("a balance.", "The account's code.", "In cents.", "Upper case.")] == [1] * 4


def test_tables_and_arrays_are_shown_whole():
    import numpy
    import pandas
    import polars
    import pyarrow

    data = {"sku": [f"SKU-{n:04}" for n in range(1100)], "advice": ["keep it dry " * 9 + "and cool"] * 1100}
    frame = pandas.DataFrame(data)
    tables = [frame, frame.set_index("sku"), frame.set_index("sku")["advice"], {("a", 1): frame}, frame.to_numpy()]
    tables += [polars.DataFrame(data), polars.LazyFrame(data), pyarrow.table(data), numpy.array(list(data.values()))]
    for table in tables:
        text = as_text(table)
        assert (text.count("SKU-"), text.count("and cool")) == (1100, 1100), type(table)
        json.loads(text)
    gaps = pandas.DataFrame({"on": pandas.to_datetime(["2027-01-02", None]), "n": [1.5, None]})
    assert json.loads(as_text(gaps))["rows"] == [["2027-01-02T00:00:00", 1.5], [None, None]]
    assert as_text([numpy.int64(3), numpy.array(["2027-01-02"], "datetime64[ns]")]).startswith('[3, ["2027-01-02')


def test_rows_and_objects_are_shown_with_their_names():
    import sqlalchemy

    class Plain:
        def __init__(self):
            self.n, self._hidden = 1, 2

    connection = sqlite3.connect(":memory:")
    connection.row_factory = sqlite3.Row
    rows = [connection.execute("SELECT 1 AS n"), connection.execute("SELECT 1 AS n").fetchall(), [Plain()]]
    rows += [[collections.namedtuple("Row", "n")(1)], [dataclasses.make_dataclass("Row", "n")(1)]]
    with sqlalchemy.create_engine("sqlite://").connect() as other:
        rows += [other.exec_driver_sql("SELECT 1 AS n").all(), other.exec_driver_sql("SELECT 1 AS n")]
        assert [as_text(each) for each in rows] == ['[{"n": 1}]'] * 7
    connection.close()
    assert as_text({datetime.date(2027, 1, 2): (n for n in range(2))}) == '{"2027-01-02": [0, 1]}'


class Unprintable:
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize("result", [object(), b"\xff\xd8", Unprintable()])
def test_a_result_that_cannot_be_shown_is_no_failure_and_says_so(result):
    assert run_sync(tool(lambda: result), {}).caveats == ["not_text"]


def test_a_result_that_is_too_long_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(results, "LARGEST_RESULT", 100)
    assert run_sync(tool(lambda: "x" * 101), {}).caveats == ["cut"]
    assert run_sync(tool(read_only=True)(lambda: itertools.count()), {}).caveats == ["cut"]


def test_generators_run_to_their_end():
    @tool
    def steps():
        yield "paid"
        yield {"n": 1}
        return "done"

    @tool
    async def later():
        await asyncio.sleep(0)
        yield "paid"

    assert run_sync(steps, {}) == '["paid", {"n": 1}, "done"]'
    assert later.is_async
    assert asyncio.run(run_async(later, {})) == '["paid"]'
    assert run_sync(tool(functools.wraps(later.function)(lambda: later())), {}) == '["paid"]'


OBJECTS = '''
import functools
from reactq.tools import tool

class Rates:
    factor = 2

    def __init__(self, rate=2):
        self.rate = rate

    @tool
    def convert(self, amount: float):
        """Convert."""
        return amount * self.rate

    @tool
    async def later(self, amount: float):
        """Convert."""
        return amount * self.rate

    @classmethod
    @tool
    def above(cls, amount: float):
        """Convert."""
        return amount * cls.factor

    @tool
    @classmethod
    def below(cls, amount: float):
        """Convert."""
        return amount * cls.factor

    @tool
    @staticmethod
    def static(amount: float):
        """Convert."""
        return amount * 2

    async def __call__(self, amount: float):
        """Convert."""
        return amount * self.rate

def scale(key: str, amount: float, rate: float):
    """Convert."""
    return amount * rate

class Foreign:
    args_schema = None

rates = Rates()
bound = rates.convert
other = Rates(3).convert
instance = tool(rates)
partial = tool(functools.partial(scale, "key", rate=2))
foreign = Foreign()
'''


@pytest.mark.parametrize(
    "name",
    ["bound", "rates.convert", "rates.later", "Rates.above", "Rates.below", "Rates.static", "instance", "partial"],
)
def test_methods_objects_and_partials_are_tools(tmp_path, name):
    (tmp_path / "t.py").write_text(OBJECTS)
    made = load_tool(f"t.py:{name}", tmp_path).tool
    assert (made.description, list(made.schema["properties"])) == ("Convert.", ["amount"])
    assert run_sync(made, made.check({"amount": "12"})) == "24.0"


@pytest.mark.parametrize(
    ("line", "name", "advice"),
    [
        ("", "Rates.convert", "a method, so list it on an instance"),
        ("", "foreign", "Wrap it in a function"),
        ("made = tool(foreign)", "made", "Wrap it in a function"),
        ("@tool('text')\ndef made(): ...", "made", r'Write @tool\(name="text"\)'),
    ],
)
def test_what_cannot_be_a_tool_is_refused_with_the_fix(tmp_path, line, name, advice):
    (tmp_path / "t.py").write_text(OBJECTS + line)
    with pytest.raises(InputError, match=advice):
        load_tool(f"t.py:{name}", tmp_path)


def test_a_method_that_is_given_as_an_object_is_found_again(tmp_path, monkeypatch):
    (tmp_path / "rate_objects.py").write_text(OBJECTS)
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("rate_objects")
    for given in (module.rates.later, module.Rates.below, module.Rates.static, module.partial, module.instance):
        assert run_sync(load_tool(tool_reference(given), tmp_path).tool, {"amount": 12}) == "24"
    assert load_tool(tool_reference(module.other), tmp_path).tool(12) == 36
    with pytest.raises(InputError, match="the object that has the method convert"):
        tool_reference(module.Rates(5).convert)


def test_the_sandbox_says_when_it_has_cut_the_output():
    assert asyncio.run(use(BUILT_IN["python"], code="print('x' * 200_000)")).caveats == ["cut"]
