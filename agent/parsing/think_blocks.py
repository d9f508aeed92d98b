"""Separate a model's reasoning from its reply, leaving alone a reply that only talks about the tags."""

import re

_NAME = r"(?:\w{1,12}:|longcat_)?(?:think|thinking|thought|reasoning)"
_OPEN = rf"<{_NAME}>|\[THINK\]|◁think▷|<\|channel>thought|<\|(?:begin_of_thought|START_THINKING)\|>"
_CLOSE = rf"</{_NAME}>|\[/THINK\]|◁/think▷|<channel\|>|<\|(?:end_of_thought|END_THINKING)\|>"
_TAG = re.compile(rf"(?P<open>{_OPEN})|(?P<close>{_CLOSE})|```", re.IGNORECASE)
_BEFORE_OPENING = re.compile(r"(?:^|Thought:|思考：)[ \t]*\Z", re.MULTILINE)
_ENDS_LINE = re.compile(r"[ \t\r]*+\n")
_IN_SENTENCE = re.compile(r"""[\w`"'“]\ ?\Z""")
_STARTS_REPLY = re.compile(r"[ \t\r]*+(?:\n|[A-Z<{*]|思考|行动|动作|最终)")


def split_reasoning(content: str) -> tuple[list[str], str, bool]:
    """The reasoning blocks, the text outside them, and whether a block was left open."""
    blocks: list[str] = []
    kept: list[str] = []
    position = 0
    last_fence = content.rfind("```")
    inside = fenced = mentioned = False
    for tag in _TAG.finditer(content):
        before = content[max(position, tag.start() - 20) : tag.start()]
        if inside:
            if tag["close"] and not (before.endswith("`") and content.startswith("`", tag.end())):
                blocks.append(content[position : tag.start()])
                position, inside, fenced = tag.end(), False, False
        elif tag["open"]:
            ends_line = _ENDS_LINE.match(content, tag.end()) and not _IN_SENTENCE.search(before)
            if not fenced and (ends_line or _BEFORE_OPENING.search(before)):
                kept.append(content[position : tag.start()])
                position, inside = tag.end(), True
            else:
                mentioned = True
        elif tag["close"]:
            # Some chat templates write the opening tag themselves, so all that came before is reasoning.
            in_sentence = _IN_SENTENCE.search(before) and not _STARTS_REPLY.match(content, tag.end())
            if not (mentioned or fenced or in_sentence):
                blocks += [*kept, content[position : tag.start()]]
                position, kept = tag.end(), []
        else:
            fenced = not fenced and tag.start() < last_fence  # a fence that never closes hides nothing
    (blocks if inside else kept).append(content[position:])
    return blocks, "".join(kept).strip(), inside
