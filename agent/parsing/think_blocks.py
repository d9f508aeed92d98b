"""Separate a model's reasoning from its reply, leaving alone a reply that only talks about the tags."""

import re

_NAME = r"(?:\w{1,12}:|longcat_)?(?:think|thinking|thought|reasoning)"
_OPEN = rf"<{_NAME}>|\[THINK\]|◁think▷|<\|channel>thought|<\|(?:begin_of_thought|START_THINKING)\|>"
_CLOSE = rf"</{_NAME}>|\[/THINK\]|◁/think▷|<channel\|>|<\|(?:end_of_thought|END_THINKING)\|>"
_TAG = re.compile(rf"(?P<open>{_OPEN})|(?P<close>{_CLOSE})|```", re.IGNORECASE)
# The rest tell a tag that is used from one that is talked about, by the text around it.
_NEARBY = 20  # This many characters before a tag are enough to see a label such as "Thought:".
_BEFORE_OPENING = re.compile(r"(?:^|Thought:|思考：)[ \t]*\Z", re.MULTILINE)
_ENDS_LINE = re.compile(r"[ \t\r]*+\n")
_IN_SENTENCE = re.compile(r"""[\w`"'“]\ ?\Z""")
_STARTS_REPLY = re.compile(r"[ \t\r]*+(?:\n|[A-Z<{*]|思考|行动|动作|最终)")


def split_reasoning(content: str) -> tuple[list[str], str, bool]:
    """The reasoning blocks, the text outside them, and whether a block was left open."""
    blocks: list[str] = []
    kept: list[str] = []
    position = 0  # The text up to here has gone to `blocks` or to `kept`.
    last_fence = content.rfind("```")
    inside = False  # a reasoning block
    fenced = False
    mentioned = False  # An opening tag has been talked about, so a closing one will be too.
    for tag in _TAG.finditer(content):
        before = content[max(position, tag.start() - _NEARBY) : tag.start()]
        if inside:
            is_quoted = before.endswith("`") and content.startswith("`", tag.end())
            if tag["close"] and not is_quoted:
                blocks.append(content[position : tag.start()])
                position = tag.end()
                inside = False
                fenced = False
        elif tag["open"]:
            ends_line = _ENDS_LINE.match(content, tag.end()) and not _IN_SENTENCE.search(before)
            if not fenced and (ends_line or _BEFORE_OPENING.search(before)):
                kept.append(content[position : tag.start()])
                position = tag.end()
                inside = True
            else:
                mentioned = True
        elif tag["close"]:
            # Some chat templates write the opening tag themselves, so all that came before is reasoning.
            in_sentence = _IN_SENTENCE.search(before) and not _STARTS_REPLY.match(content, tag.end())
            if not (mentioned or fenced or in_sentence):
                blocks += [*kept, content[position : tag.start()]]
                position = tag.end()
                kept = []
        else:
            fenced = not fenced and tag.start() < last_fence  # A fence that never closes hides nothing.
    if inside:
        blocks.append(content[position:])
    else:
        kept.append(content[position:])
    return blocks, "".join(kept).strip(), inside
