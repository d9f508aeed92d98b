"""Read a model's reply as calls, an answer or a problem. It never raises, and takes linear time.

Slips of form are forgiven. Nothing is guessed: what may be incomplete or may mean two things goes back to the model.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..argument_names import with_own_names
from ..dialects import endings
from ..json_values import as_object
from ..snapshot import Protocol, ToolSpec
from .arguments import MAX_CHARACTERS, OVER_THE_LIMIT, from_json
from .channels import split_channels
from .coded_calls import read_coded_calls
from .control_tokens import is_about_markup, leaked_tokens, strip_tokens
from .labels import Section, split
from .leaked_calls import Leak, find_leak
from .stray_markup import find_stray
from .text_protocol import Intent, names_tool, read_action, read_answer, read_intent
from .think_blocks import split_reasoning
from .written_calls import ParsedCall, ParsedReply, WrittenCall, check_call, find_tool, finish_text, is_finish

_EMPTY = "The reply has no tool call and its answer is empty; call a tool or give the answer."
_OPEN_THINKING = "The reasoning block was never closed, so the reply has no tool call and no answer."
_BROKEN_MARKUP = "The tool call could not be read; send it again, complete and with valid JSON arguments."
_NO_NATIVE_INTENT = "The reply has neither a tool call nor an answer; call a tool or give the answer."
_STRAY_MARKUP = (
    "The reply holds control tokens, or a tool call in markup that could not be read; leave them out of an answer, "
    "or put them in backticks if they belong to it."
)
_LOST_CALL = "The reply ended as if it called a tool, but no call arrived; send the call again, or give the answer."
_NOT_YOURS = "Only a tool can give a tool's response; call the tool or give the answer."

_INVENTED_RESULT = re.compile(r"^<tool_(response|result)>", re.MULTILINE)
_MARKUP = re.compile(r"[:：<\[{(*#◁【`=]")  # Text without any of these is plain prose.
_BARE_OPENINGS = ("analysis", "commentary", "assistantfinal", "thought\n")  # These are channels without tokens.
_VISIBLE = re.compile(r"[^\s\x00\u200b-\u200d\ufeff]")
# Llama writes a call as [search(query="...")].
_PYTHON_CALL = re.compile(r"(?P<list>\[)?(?P<call>[\w.-]++\(\w++=.*\))(?(list)\])")


@dataclass(frozen=True)
class _Setting:
    """What a reply's text is read against."""

    tools: Sequence[ToolSpec]
    native: bool
    cut_off: str | None  # why the reply is not whole
    question: str
    is_typed: bool  # The agent has an answer_type.
    announces_call: bool  # The finish reason says that a tool was called.


def read_reply(
    message: dict[str, Any],
    finish_reason: str | None,
    protocol: Protocol,
    tools: Sequence[ToolSpec],
    question: str = "",
    is_typed: bool = False,
) -> ParsedReply:
    """Read a message in the form of chat completions. The question tells markup that was asked about from a leak."""
    native = protocol == "native"
    cut_off = endings.problem(finish_reason)
    thoughts, text = _contents(message)
    if len(text) > MAX_CHARACTERS:
        return ParsedReply(_join(thoughts), problem=OVER_THE_LIMIT)
    plain = not _MARKUP.search(text) and not text.startswith(_BARE_OPENINGS)
    unclosed = False
    if not plain:
        channels, text = split_channels(text)
        blocks, text, unclosed = split_reasoning(text)
        thoughts += channels + blocks
        text = strip_tokens(text, question)

    if entries := message.get("tool_calls") or message.get("function_call"):
        calls, repaired = _native_calls(entries, tools, native, cut_off)
        said, lead_in = (text, [text]) if plain else _lead_in(text, tools)
        return ParsedReply(_join(thoughts + lead_in), calls, said=said, repaired=repaired or said != text)
    if unclosed:
        return ParsedReply(_join(thoughts), problem=cut_off or _OPEN_THINKING, said=text)
    if not _VISIBLE.search(text):
        return ParsedReply(_join(thoughts), problem=cut_off or _EMPTY, said=text)
    announces_call = endings.announces_call(finish_reason)
    if plain and native and not (cut_off or announces_call):
        return ParsedReply(_join(thoughts), answer=text, said=text)
    reading = _read_text(text, thoughts, _Setting(tools, native, cut_off, question, is_typed, announces_call))
    # What came before a length limit is sound. Of any other bad ending, that is not known.
    if reading.calls and cut_off and not endings.is_at_length_limit(finish_reason):
        return ParsedReply(reading.thought, problem=cut_off, said=reading.said)
    return reading


def _contents(message: dict[str, Any]) -> tuple[list[str], str]:
    """The message's reasoning and its text, however the provider shaped them."""
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    thoughts = [_text_of(reasoning)] if reasoning else []
    content = message.get("content")
    if "commentary" in message and "final" in message:  # Responses tells them apart.
        thoughts.append(_text_of(message["commentary"]))
        content = message["final"]
    if isinstance(content, list):
        thoughts += [_text_of(part.get("thinking") or part.get("text")) for part in content if _is_reasoning(part)]
        content = [part for part in content if not _is_reasoning(part)]
    return thoughts, _text_of(content).removeprefix("\ufeff").strip()


def _is_reasoning(part: Any) -> bool:
    return isinstance(part, dict) and (part.get("type") in ("thinking", "reasoning") or part.get("thought") is True)


def _text_of(content: Any) -> str:
    if isinstance(content, str):
        return content
    parts = content if isinstance(content, list) else [content]
    values = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "".join(str(value) for value in values if type(value) in (str, int, float))


def _join(thoughts: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, thoughts)))


def _native_calls(
    entries: Any, tools: Sequence[ToolSpec], native: bool, cut_off: str | None
) -> tuple[tuple[ParsedCall, ...], bool]:
    """The calls, and whether any needed repair. The older field `function_call` holds one entry, and no list."""
    if not isinstance(entries, list):
        entries = [entries]
    calls: list[ParsedCall] = []
    any_repaired = False
    for entry in map(as_object, entries):
        function = entry["function"] if isinstance(entry.get("function"), dict) else entry
        name = _text_of(function.get("name"))
        call_id = _text_of(entry.get("id"))
        call, repaired = check_call(name, function.get("arguments"), _native_arguments, tools, native, call_id)
        calls.append(replace(call, problem=cut_off) if cut_off else call)
        any_repaired = any_repaired or repaired
    return tuple(calls), any_repaired


def _native_arguments(written: Any, tool: ToolSpec) -> tuple[dict[str, Any], bool]:
    args, repaired = from_json(written, tool)
    has_only_own_names = args.keys() <= tool.parameters.get("properties", {}).keys()
    if not has_only_own_names:
        args = with_own_names(args, tool)
    return args, repaired


def _lead_in(text: str, tools: Sequence[ToolSpec]) -> tuple[str, list[str]]:
    """The text beside native calls, up to where it repeats them or invents their results, and its thoughts."""
    if leak := find_leak(text, tools):
        text = text[: leak.start]
    sections = split(text)
    end = next((section.start for section in sections if section.kind not in ("prose", "thought")), len(text))
    return text[:end].rstrip(), _thoughts(sections, end)


def _thoughts(sections: list[Section], end: int) -> list[str]:
    return [section.body for section in sections if section.kind in ("prose", "thought") and section.start < end]


def _read_text(text: str, thoughts: list[str], setting: _Setting) -> ParsedReply:
    """Read a reply that has no native calls, and may hold calls or labels in its text."""
    tools = setting.tools
    intent, in_protocol = _find_intent(text, setting)
    lacks_announced_call = setting.announces_call and not intent.actions
    if intent.actions and is_finish(intent.actions[0].name, tools):
        intent = Intent(intent.start, intent.end, answer=finish_text(intent.actions[0]))
    if not setting.cut_off and (instead := _intent_for_stray_markup(text, intent, setting)):
        intent = instead
        in_protocol = False

    lead_in = text[: intent.start]
    thought = _join(thoughts + _thoughts(split(lead_in), intent.start))
    said = text[: intent.end].rstrip()
    repaired = not in_protocol or said != text
    if intent.actions:
        calls, any_repaired = _checked_calls(intent.actions, setting)
        if setting.native:  # The history repeats the calls as native ones, so their text is left out.
            said, _ = _lead_in(lead_in, tools)
        return ParsedReply(thought, calls, said=said, repaired=repaired or any_repaired)
    if intent.answer and lacks_announced_call:
        return ParsedReply(thought, problem=_LOST_CALL, said=said)
    if intent.answer and _VISIBLE.search(intent.answer.replace("```", "")) and not setting.cut_off:
        return ParsedReply(thought, answer=intent.answer, said=said, repaired=repaired, conclusion=intent.conclusion)

    problem = _NO_NATIVE_INTENT if setting.native and intent.is_missing else intent.problem
    if setting.native and (leak := find_leak(said, tools)):
        said = said[: leak.start].rstrip()
    return ParsedReply(thought, problem=setting.cut_off or problem or _EMPTY, said=said)


def _checked_calls(actions: list[WrittenCall], setting: _Setting) -> tuple[tuple[ParsedCall, ...], bool]:
    """The calls, and whether any needed repair. A Finish after them cannot know their results, and is dropped."""
    calls: list[ParsedCall] = []
    any_repaired = False
    for action in actions:
        if not is_finish(action.name, setting.tools):
            call, repaired = check_call(action.name, action.input, action.reader, setting.tools, setting.native)
            calls.append(call)
            any_repaired = any_repaired or repaired
    return tuple(calls), any_repaired


def _intent_for_stray_markup(text: str, intent: Intent, setting: _Setting) -> Intent | None:
    """The calls or the problem that take the place of an intent that holds markup."""
    for action in intent.actions:
        is_bare = isinstance(action.input, str) and not action.input.startswith(("{", '"'))
        if is_bare and any(leaked_tokens(action.input, setting.question)):
            return Intent(intent.start, intent.start, problem=_STRAY_MARKUP)
    looked_at = text if intent.is_missing else intent.answer
    if not looked_at:
        return None
    place = find_stray(looked_at, setting.question, setting.tools, setting.is_typed)
    if place is None:
        return None
    if looked_at != text:
        return Intent(intent.start, intent.start, problem=_STRAY_MARKUP)
    if calls := read_coded_calls(text[place:]):
        return Intent(place, len(text), calls)
    return Intent(place, place, problem=_STRAY_MARKUP)


def _find_intent(text: str, setting: _Setting) -> tuple[Intent, bool]:
    """What the text asks for, and whether it was written as this protocol asks."""
    tools = setting.tools
    native = setting.native
    cut_off = setting.cut_off
    sections = split(text, plain_answers=not native)
    leak = find_leak(text, tools)
    if leak and _is_shown_as_example(text, leak, setting.question):
        leak = None
    if leak and not any(_decides_before(section, leak.start, leak.tagged) for section in sections):
        if cut_off or not leak.calls:
            return Intent(leak.start, leak.end, problem=_BROKEN_MARKUP), False
        return Intent(leak.start, leak.end, leak.calls), False
    python = _PYTHON_CALL.fullmatch(text)
    if python and not cut_off:
        actions = read_action(python["call"], None, tools)
        if find_tool(actions[0].name, tools):
            return Intent(0, len(text), actions), False
    if not native or _is_text_protocol(text, sections, tools):
        return read_intent(text, sections, tools, bool(cut_off)), not native
    if _INVENTED_RESULT.search(text) and "```" not in text:
        return Intent(0, len(text), problem=_NOT_YOURS), False
    if sections[-1].kind == "answer" and not sections[-1].fenced:
        return _read_concluded(text, sections, tools)
    return Intent(0, len(text), answer=text), True


def _read_concluded(text: str, sections: list[Section], tools: Sequence[ToolSpec]) -> tuple[Intent, bool]:
    """A native reply that ends in a Final Answer. What leads up to it is written for the reader too."""
    labelled = read_answer(text, sections[-1], tools)
    thinks = any(section.kind == "thought" for section in sections)
    prose, *before_answer, _ = sections
    is_protocol = not prose.body and (thinks or len(before_answer) <= 1)
    if is_protocol or labelled.answer == "" or labelled.also_acts:
        return labelled, False
    return Intent(0, len(text), answer=text, conclusion=labelled.answer), True


def _is_shown_as_example(text: str, leak: Leak, question: str) -> bool:
    """Whether a call stands in a block of code, with an explanation of markup before and after it."""
    is_fenced = leak.start > 0 and text.startswith("```", leak.start)
    return is_fenced and not text.endswith("```") and is_about_markup(text, question)


def _decides_before(section: Section, position: int, tagged: bool) -> bool:
    """Whether this section has already made an action or an answer of the reply, before the markup at `position`."""
    if section.kind == "action" and tagged:  # In "Action: <tool_call>", the label only announces the markup.
        return section.start < position and not section.body.startswith(("<", "[TOOL"))
    return section.start < position and section.kind in ("action", "answer")


def _is_text_protocol(text: str, sections: list[Section], tools: Sequence[ToolSpec]) -> bool:
    """Whether a reply in native mode follows the text protocol, and is not prose with lines that look like it."""
    prose, *labelled = sections
    if not labelled:
        return False
    first = labelled[0]
    is_quoted_example = prose.body and first.fenced and not text.endswith("```")
    if is_quoted_example:
        return False
    declines = first.kind == "action" and first.body.partition("\n")[0].strip().lower() in ("none", "n/a", "无")
    if not prose.body and (first.kind in ("thought", "answer") or declines):
        return True
    actions = [read_action(section.body, None, tools)[0] for section in labelled if section.kind == "action"]
    has_input = any(section.kind == "input" and not section.plain for section in labelled)
    finishes = any(is_finish(action.name, tools) and (action.input or action.name == "Finish") for action in actions)
    return bool(actions) and (has_input or finishes or names_tool(sections, tools))
