"""Find the marks of a chat template in a reply's text, and tell those that leaked from those that it talks about.

Tokens are known by their shape, so that those of a model family that comes later are caught too.
"""

import re
from collections.abc import Iterator

_NAME = r"/?[A-Za-z][\w▁:./=-]{2,60}+"  # A shorter name may be mathematics, as in <|x|>.
_CALL_WORDS = r"(?:tool|function|func|api)[_▁-]?(?:call|use|code|request|invocation|response|result|output)"
# Line by line, these are: tokens with bars, tokens that open or end something, think tags, other special tokens, and
# three spellings of the tags around calls.
_TOKEN = re.compile(
    rf"""<[|｜]{_NAME}(?:[|｜]{_NAME})?[|｜]?>|<{_NAME}[|｜]>|<\|"\|>|◁{_NAME}▷|<[|｜]DSML[|｜]
    | <(?:(?:start|begin|end)_(?:of_)?(?:turn|text|sentence|thought|image|function_\w++)|(?:seed:)?[be]os)>
    | </?(?:[a-z]{{1,12}}:)?think>|<tool\ name=
    | <(?:pad|unk|escape|(?:unused|ctrl|extra_id_|SPECIAL_)\d++)>|<</?SYS>>|\[/?INST\]|\[e~\[|\]~!?b[\]\[]
    | </?(?:[a-z]{{1,12}}[:_]){{0,2}}(?:{_CALL_WORDS}|(?:use|call|invoke)_(?:mcp_)?tool)[a-z_]{{0,20}}+(?:>|\ \w++=)
    | [<\[]/?(?:[A-Z]{{1,12}}_)?{_CALL_WORDS.upper()}[A-Z_]{{0,20}}+[>\]]
    | \[/?{_CALL_WORDS}s?(?:\](?!\()|:)""",
    re.VERBOSE,
)
# These end a message, so nothing is lost with them when they stand last.
_END_OF_MESSAGE = re.compile(
    r"<[|｜](?:im_end|eot_id|eom_id|eot|eom|eos|endoftext|end_of_text|end|return|user|observation|endofturn|end_of_turn"
    r"|end▁of▁sentence|END_OF_TURN_TOKEN)[|｜]>|<turn\|>|<end_of_turn>|<(?:seed:)?eos>|\[e~\["
)
_SENTENCE_MARKS = re.compile(r"\A<s>|(?<!</s>)(?:</s>)++\Z")
# These stand around an answer, or a part of it, and say nothing themselves.
_WRAPPER = re.compile(r"<\|(?:(?:begin|end)_of_(?:box|solution)|(?:START|END)_(?:RESPONSE|TEXT))\|>")

# A closing fence is tried only where a run of marks begins, or a long run would take quadratic time.
_CODE = re.compile(
    r"(?<!`)(`{3,}+)(?P<fenced>.*?)(?:(?<!`)\1|(?P<unclosed>\Z))|^(~{3,}+).*?(?:^\4|\Z)"
    r"|(?<!`)(`{1,2}+)[^`\n]++\5|<(code|pre)>.*?(?:</\6>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_ABOUT_MARKUP = re.compile(
    r"\b(?:tokens?|tokeni[sz]ers?|tags?|templates?|markup|markers?|delimiters?|syntax|chatml)\b"
    r"|\b(?:call|prompt|chat) format|标记|标签|模板|词元",
    re.IGNORECASE,
)
# The rest tell whether a token stands in a sentence or a list, where it is talked about.
_QUOTES = ('""', "''", "“”", "‘’", "「」", "()", "（）", "**", "$$")
_WORD_BEFORE = re.compile(r"(?:[^\W\d]|,) \Z")
_WORD_AFTER = re.compile(r" [a-z(=–—-]|[.,;:?)](?:\s|\Z)")
_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_LIST_ITEM = re.compile(r"^ *(?:[-*•|]|\d++\.) \Z", re.MULTILINE)
_NEARBY = 12  # This many characters before a token are enough to see a list's mark.


def without_code(text: str) -> str:
    """The text with its code blanked, so that every position stays. A fence that never closes hides nothing."""
    return _CODE.sub(_blanked, text)


def _blanked(code: re.Match[str]) -> str:
    if code["unclosed"] is not None:
        return code[0]
    return "\0" * len(code[0])


def is_about_markup(text: str, question: str) -> bool:
    return bool(_ABOUT_MARKUP.search(question) or _TOKEN.search(question) or _ABOUT_MARKUP.search(without_code(text)))


def leaked_tokens(text: str, question: str) -> Iterator[re.Match[str]]:
    """The tokens that are not in code, in quotation marks, in the question, or words of a sentence."""
    if not _TOKEN.search(text):
        return
    about_markup = is_about_markup(text, question)
    was_asked = bool(_ABOUT_MARKUP.search(question))
    in_question = set(_TOKEN.findall(question))
    for token in _TOKEN.finditer(without_code(text)):
        is_the_answer = was_asked and token[0] == text  # It may answer "Which token ends GPT-2's texts?".
        if token[0] in in_question or is_the_answer:
            continue
        # A wrapper has leaked even where it stands inside a sentence.
        is_wrapper = not about_markup and _WRAPPER.fullmatch(token[0])
        if is_wrapper or not _is_mentioned(text, token, about_markup):
            yield token


def _is_mentioned(text: str, token: re.Match[str], about_markup: bool) -> bool:
    before = text[max(0, token.start() - _NEARBY) : token.start()]
    after = text[token.end() : token.end() + 1]
    if before[-1:] + after in _QUOTES:
        return True
    follows_word = bool(_WORD_BEFORE.search(before))
    leads_to_word = bool(_WORD_AFTER.match(text, token.end()))
    follows_chinese = bool(_CHINESE.match(before[-1:]))
    if follows_word and leads_to_word:
        return True
    if follows_chinese and _CHINESE.match(after) and "|" not in token[0]:
        return True
    # Weaker signs will do in a text that is about markup.
    if not about_markup:
        return False
    opens_word = before.endswith(" ") and after.isalpha()
    in_chinese = follows_chinese and not after.isascii()
    return follows_word or leads_to_word or opens_word or in_chinese or bool(_LIST_ITEM.search(before))


def strip_tokens(text: str, question: str) -> str:
    """The text without the tokens that are known to say nothing. Any other stays, and keeps it from being an answer."""
    if ("<s>" in text) != ("</s>" in text):  # As a pair, they are HTML.
        text = _SENTENCE_MARKS.sub("", text).strip()
    kept: list[str] = []  # the pieces of the text, last first
    end = len(text)
    at_the_end = True
    for token in reversed(list(leaked_tokens(text, question))):
        following = text[token.end() : end]
        at_the_end = at_the_end and not following.strip()
        if _WRAPPER.fullmatch(token[0]) or (at_the_end and _END_OF_MESSAGE.fullmatch(token[0])):
            kept.append(following)
            end = token.start()
        else:
            at_the_end = False
    kept.append(text[:end])
    return "".join(reversed(kept)).strip()
