"""Splits a docstring into the tool's description and its parameters' notes, and loses none of its text."""

import re
from collections.abc import Collection

import docstring_parser

# Google's, NumPy's, Sphinx's and Epydoc's ways to begin a parameter's entry.
_ENTRY = re.compile(r"(?:[:@](?:param|parameter|arg|argument|key|keyword)\s[^:]*?)?\b(\w+)\s*(?:\(.*?\)\s*)?(?::|$)")
_TYPE_ENTRY = re.compile(r"[:@]type\s+(\w+)\s*:")
_HEADING = re.compile(r"^ *(?:Args|Arguments|Parameters|Params)(?::|\n *-{3,}) *\n(?=\0)", re.MULTILINE)
_UNDERLINE = re.compile(r"(?<=\w)\n *-{3,} *$", re.MULTILINE)
_TAKEN_OUT = "\0"  # marks where an entry was, so that the heading above it can go too


def split_docstring(docstring: str, parameters: Collection[str]) -> tuple[str, dict[str, str]]:
    """The parser passes over what it does not know, so the description is all that did not become a note."""
    try:
        parsed = docstring_parser.parse(docstring).params
    except (docstring_parser.ParseError, ValueError, IndexError):
        parsed = []
    notes = {each.arg_name: each.description for each in parsed if each.description and each.arg_name in parameters}

    lines = docstring.splitlines()
    kept: list[str] = []
    while lines:
        length = _entry_length(lines)
        if _is_note(lines[:length], notes):
            kept.append(_TAKEN_OUT)
            del lines[:length]
        else:
            kept.append(lines.pop(0))
    description = _HEADING.sub("", "\n".join(kept)).replace(_TAKEN_OUT, "")
    return _on_one_line(_UNDERLINE.sub(":", description)), notes


def _entry_length(lines: list[str]) -> int:
    """The first line, and those that are indented under it."""
    for index, line in enumerate(lines[1:], 1):
        if line.strip() and _indent(line) <= _indent(lines[0]):
            return index
    return len(lines)


def _is_note(entry: list[str], notes: dict[str, str]) -> bool:
    first_line = entry[0].strip()
    if typed := _TYPE_ENTRY.match(first_line):
        return typed[1] in notes
    named = _ENTRY.match(first_line)
    if not named or named[1] not in notes:
        return False
    # A note may run on over lines that are not indented, and those then stay in the description too.
    note = _on_one_line(notes[named[1]])
    whole = _on_one_line("\n".join(entry))
    return whole.endswith(note) or note.startswith(whole[named.end() :].strip() or _TAKEN_OUT)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
