"""Read calls that are written as code and not as JSON: Gemma's own notation, and Python, as Gemini and Llama write."""

import ast
import json
import re

from .arguments import from_json
from .loose_json import parse_whole
from .written_calls import WrittenCall

_GEMMA_CALL = re.compile(
    r"\s*+(?:<\|tool_call>|<start_function_call>)\s*+call:(?P<name>[\w.:-]++)(?P<input>\{.*?\})\s*+"
    r"(?:<tool_call\|>|<end_function_call>)",
    re.DOTALL,
)
_GEMMA_STRING = re.compile(r'(<\|"\|>|<escape>)(?P<text>.*?)\1', re.DOTALL)
# Only the end of the text, or a result that the model has made up, may follow its calls.
_GEMMA_RESULT = re.compile(r"\s*+(?:\Z|<\|tool_response>|<start_function_response>)")
_PYTHON = re.compile(
    r"(?:```tool_code\s|<tool_code>|<\|python_start\|>)(.*)(?:```|</tool_code>|<\|python_end\|>)", re.S
)
_LONGEST_PYTHON = 100_000  # in characters; Python's parser is not made for hostile input


def read_coded_calls(markup: str) -> list[WrittenCall]:
    """The calls that fill this text. There are none if any part of it is something else."""
    python = _PYTHON.fullmatch(markup)
    if python and len(markup) <= _LONGEST_PYTHON:
        try:
            return _python_calls(python[1].strip())
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return []
    return _gemma_calls(markup)


def _gemma_calls(markup: str) -> list[WrittenCall]:
    calls = []
    position = 0
    while call := _GEMMA_CALL.match(markup, position):
        args = parse_whole(_GEMMA_STRING.sub(lambda string: json.dumps(string["text"]), call["input"]))
        if not isinstance(args, dict):
            return []
        calls.append(WrittenCall(call["name"], args, from_json))
        position = call.end()
    return calls if _GEMMA_RESULT.match(markup, position) else []


def _python_calls(code: str) -> list[WrittenCall]:
    """The code is only parsed, and its arguments must be literals."""
    calls = []
    for statement in ast.parse(code).body:
        if not isinstance(statement, ast.Expr):
            raise ValueError("It is more than a call.")
        value = statement.value
        if isinstance(value, ast.Call) and ast.unparse(value.func) == "print" and len(value.args) == 1:
            value = value.args[0]  # Gemini wraps its calls in print().
        nodes = value.elts if isinstance(value, ast.List) else [value]
        calls += [_python_call(node) for node in nodes]
    return calls


def _python_call(node: ast.expr) -> WrittenCall:
    if not isinstance(node, ast.Call) or node.args or not all(keyword.arg for keyword in node.keywords):
        raise ValueError("It is not a call with named arguments.")
    args = {keyword.arg: ast.literal_eval(keyword.value) for keyword in node.keywords}
    return WrittenCall(ast.unparse(node.func), json.dumps(args), from_json)
