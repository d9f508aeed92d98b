"""Splits a docstring into the tool's description and its parameters' notes, and loses none of its text."""

import re
from collections.abc import Collection

import docstring_parser

# The start of a parameter's entry, in Google's, NumPy's, Sphinx's or Epydoc's style.
_ENTRY = re.compile(
    r"""
    (?: [:@] (?:param|parameter|arg|argument|key|keyword) \s [^:]*? )?  # ":param int " or "@param "
    \b (?P<name> \w+ ) \s*
    (?: \( .*? \) \s* )?  # "(int)"
    (?: : | $ )
    """,
    re.VERBOSE,
)
_TYPE_ENTRY = re.compile(r"[:@]type\s+(?P<name>\w+)\s*:")
_TAKEN_OUT = "\0"  # This marks where an entry was, so that the heading above it can go too.
_EMPTIED_HEADING = re.compile(r"^ *(?:Args|Arguments|Parameters|Params)(?::|\n *-{3,}) *\n(?=\0)", re.MULTILINE)
_UNDERLINE = re.compile(r"(?<=\w)\n *-{3,} *$", re.MULTILINE)


def split_docstring(docstring: str, parameters: Collection[str]) -> tuple[str, dict[str, str]]:
    """The parser passes over what it does not know, so the description is all that did not become a note."""
    notes = _notes(docstring, parameters)
    lines = docstring.splitlines()
    kept: list[str] = []
    while lines:
        length = _entry_length(lines)
        if _is_note(lines[:length], notes):
            kept.append(_TAKEN_OUT)
            del lines[:length]
        else:
            kept.append(lines.pop(0))
    description = _EMPTIED_HEADING.sub("", "\n".join(kept)).replace(_TAKEN_OUT, "")
    return _on_one_line(_UNDERLINE.sub(":", description)), notes


def _notes(docstring: str, parameters: Collection[str]) -> dict[str, str]:
    try:
        entries = docstring_parser.parse(docstring).params
    except (docstring_parser.ParseError, ValueError, IndexError):
        return {}
    return {each.arg_name: each.description for each in entries if each.description and each.arg_name in parameters}


def _entry_length(lines: list[str]) -> int:
    """An entry is the first line, and those that are indented under it."""
    for index, line in enumerate(lines[1:], 1):
        if line.strip() and _indent(line) <= _indent(lines[0]):
            return index
    return len(lines)


def _is_note(entry: list[str], notes: dict[str, str]) -> bool:
    first_line = entry[0].strip()
    if typed := _TYPE_ENTRY.match(first_line):
        return typed["name"] in notes
    named = _ENTRY.match(first_line)
    if not named or named["name"] not in notes:
        return False
    note = _on_one_line(notes[named["name"]])
    whole = _on_one_line("\n".join(entry))
    if whole.endswith(note):
        return True
    # A note may run on over lines that are not indented, and those then stay in the description too.
    text_after_name = whole[named.end() :].strip()
    return bool(text_after_name) and note.startswith(text_after_name)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
