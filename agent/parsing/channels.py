"""Read gpt-oss's channels, where a server has left them in the text. Only the final channel can hold an answer."""

import re

from .control_tokens import without_code

# A header names its channel. That of a call also names the tool, before the channel or after it.
_HEADER = re.compile(
    r"(?:<\|start\|>\s*+assistant|\Aassistant)?(?: ?to=(?P<early_to>[\w.-]++))?\s?"
    r"<\|channel\|>\s*+(?P<channel>\w++)(?: to=(?P<to>[\w.-]++))?(?:[^<{\n]{0,20}+<\|constrain\|>)?[^<{\n]{0,20}+"
    r"<\|message\|>"
)
# A server that drops special tokens leaves the words between them: "analysisIt is 4.assistantfinal4".
_BARE_HEADER = re.compile(
    r"(?:\A|assistant)(?P<early_to>)(?P<channel>analysis|commentary|final)(?: to=(?P<to>[\w.-]++)(?: ?(?:json|code))?)?"
)
_BARE_REPLY = re.compile(r"(?:analysis|commentary).*?assistant(?:final|commentary|analysis)|assistantfinal", re.DOTALL)
_FINAL = re.compile(r"<\|end\|><\|start\|>assistant<\|channel\|>final")
_MESSAGE_END = re.compile(r"<\|(?:end|return|call)\|>\Z")


def split_channels(content: str) -> tuple[list[str], str]:
    """The reasoning, and the text that is left to read: the first calls, or else the final channel."""
    headers = _headers(content)
    if not headers:
        return [], content
    thoughts = [_body(content[: headers[0].start()])]
    finals: list[str] = []
    calls: list[str] = []
    ends = [header.start() for header in headers[1:]] + [len(content)]
    for header, end in zip(headers, ends, strict=True):
        body = _body(content[header.end() : end])
        if tool := header["to"] or header["early_to"]:
            calls.append(f"<|channel|>commentary to={tool}<|message|>{body}<|call|>")
        elif calls:
            break  # What follows calls was written without seeing their results.
        elif header["channel"] == "final":
            finals.append(body)
        else:
            thoughts.append(body)
    if calls:
        return thoughts + finals, "".join(calls)
    if len(set(finals)) > 1:
        return thoughts, content  # Neither is the answer. The markup that is left in the text sends the reply back.
    return thoughts, finals[0] if finals else ""


def _headers(content: str) -> list[re.Match[str]]:
    if _BARE_REPLY.match(content):
        return list(_BARE_HEADER.finditer(content))
    if "<|message|>" not in content:
        return []
    headers = list(_HEADER.finditer(_without_quoted_headers(content)))
    if not headers:
        return []
    # The chat template may have written the first header. After any other text, a header is only talked about.
    before = content[: headers[0].start()].rstrip()
    if before and not _MESSAGE_END.search(before):
        return []
    return headers


def _without_quoted_headers(content: str) -> str:
    """A backtick that the reasoning leaves open must not hide the final channel."""
    final = _FINAL.search(content) if _HEADER.match(content) else None
    start = final.end() if final else 0
    return content[:start] + without_code(content[start:])


def _body(text: str) -> str:
    return _MESSAGE_END.sub("", text.strip()).strip()
