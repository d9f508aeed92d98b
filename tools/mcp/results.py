"""Reads an MCP server's result as text, or as the error that it stands for."""

import json
import re

from mcp.types import CallToolResult, EmbeddedResource, ResourceLink, TextContent, TextResourceContents

from ...agent.snapshot import ToolSpec
from ...trail.steps import Caveat
from ..outcomes import OutcomeUnknown, ToolError, weakened

LONGEST_RESULT = 2**20  # in characters
# MCP has one flag for a refusal and for a crash. The Python SDK reports a crash with no reason, and other SDKs pass
# on the exception's own words.
_CRASH_SIGNS = [
    r"\A(Error (executing|calling) tool [^\s:]+:?\s*)*\Z",
    r"output validation",
    r"timed ?out|timeout ?(error|exception|of|after|exceeded|expired)|deadline exceeded",
    r"connection (\w+ )?(reset|closed|lost|aborted|terminated|refused|error)|closed the connection|disconnected",
    r"socket hang up|fetch failed|broken pipe|\bE(CONN(RESET|REFUSED|ABORTED)|PIPE|NOSPC)\b",
    r"internal (server )?error|bad gateway|service unavailable|(status|status code|http|server error)\W{1,3}5\d\d\b",
    r"Traceback \(most|Cannot read propert|\bpanic(ked|:)",
]
_CRASH = re.compile("|".join(_CRASH_SIGNS), re.IGNORECASE)
_ABOUT_ARGUMENTS = re.compile(r"validation errors? for \w+Arguments|Input validation error")


def read_result(result: CallToolResult, spec: ToolSpec) -> str:
    text, caveats = _content(result)
    if len(text) > LONGEST_RESULT:
        text = f"{text[:LONGEST_RESULT]}\n[Cut at {LONGEST_RESULT:,} characters.]"
        caveats.add("cut")
    if result.is_error:
        reason = text or "The tool failed, and gave no reason."
        if not spec.read_only and _is_crash(text):
            raise OutcomeUnknown(reason)
        raise ToolError(reason)
    text = text or "The tool ran and returned nothing."
    return weakened(text, *sorted(caveats)) if caveats else text


def _content(result: CallToolResult) -> tuple[str, set[Caveat]]:
    pieces: list[str] = []
    caveats: set[Caveat] = set()
    has_text = False
    for block in result.content:
        match block:
            case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
                pieces.append(text)
                has_text = True
            case ResourceLink():
                pieces.append(f"{block.name}: {block.uri}")
            case _:
                pieces.append(f"[{block.type} content, which cannot be shown as text]")
                caveats.add("not_text")
    if not has_text and result.structured_content is not None:
        pieces.append(json.dumps(result.structured_content, ensure_ascii=False))
    return "\n".join(pieces), caveats


def _is_crash(text: str) -> bool:
    """A complaint about the arguments is no crash, though it quotes them and they may say anything."""
    return not _ABOUT_ARGUMENTS.search(text) and bool(_CRASH.search(text))
