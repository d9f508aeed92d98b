"""The ways in which a model says that it does not have a value."""

import re
import unicodedata

from .shapes import Shape

_DRESSING = " \t\n*_`'\"“”‘’「」"
_PAIRS = {"**", "__", "``", "''", '""', "“”", "‘’", "「」"}
# Only width is folded. Unicode's own compatibility form would turn 10² into 102.
_FULL_WIDTH = range(ord("！"), ord("～") + 1)
_WIDTH_OFFSET = ord("！") - ord("!")
_NARROW = {code: code - _WIDTH_OFFSET for code in _FULL_WIDTH} | str.maketrans("\u3000\u00a0\u202f￥￡", "   ¥£")

_FOUND = r"(?:found|known|available|disclosed|stated|specified|provided|given|listed|mentioned|reported|published)"
_UNKNOWN = (
    rf"unknown|undisclosed|unspecified|undetermined|not[ _](?:publicly )?{_FOUND}|not sure|no idea"
    r"|(?:no|insufficient|not enough) (?:\w+ )?(?:information|data)(?: (?:is |was )?(?:available|found))?"
    r"|(?:i )?(?:do not|don't) know|(?:cannot|can't|could not|couldn't) be (?:found|determined)"
    r"|(?:unable to|cannot|could not) (?:find|determine)"
    r"|未知|不详|不詳|不明|不知道|不清楚|不确定|未(?:公开|披露|提供|提及)|[无無]法(?:确定|確定|得知|找到|获取)"
    r"|(?:(?:[没沒]有?|未能?)(?:找|查)到|[找查]不到|暂无)(?:相关)?(?:信息|数据|资料)?"
)
# This matches a whole text such as "not disclosed (private company)".
_SAYS_UNKNOWN = re.compile(rf"[<\[(]?(?:{_UNKNOWN})[>\])]?(?: in .{{1,60}}| ?\(.*\)| [-–—] .*)?")
# These mean unknown even where any text is allowed.
_PLAIN_WORD = re.compile(r"[<\[(]?(?:unknown|not known|n/a|未知|不详|不詳)[>\])]?")
# As text, each of these may be the value itself: no allergies, Namibia, a room that is unavailable.
_MAYBE_TEXT = ("", "-", "--", "–", "—", "?", "none", "nil", "na", "n.a", "nan", "tbd", "not applicable", "无", "没有")
_MAYBE_TEXT += ("null", "unavailable", "unclear", "uncertain", "unsure", "missing")

_CANNOT = r"(?:\bcan ?not|n't|\bnot|\bunable to|\bfailed to|\bno way to|\bimpossible to)"
# This matches within a clause such as "I could not find it".
_ADMISSION = re.compile(
    rf"{_CANNOT} (?:\w+ ){{0,3}}?(?:find|locate|determined?|verif(?:y|ied)|confirm(?:ed)?|know|tell|{_FOUND})\b"
    rf"|{_CANNOT} (?:\w+ ){{0,3}}?(?:information|data|say|sure|access|disclose|publish|mention|list|state|specify)\b"
    rf"|{_CANNOT} (?:\w+ ){{0,3}}?(?:give|provide|answer|establish|obtain|identify)\b|\bnothing\b|\bnone found"
    r"|\b(?:no|insufficient) (?:\w+ ){0,2}(?:information|data|records?|results?|sources?|figures?|idea)\b|\bfound no"
    r"|(?:\A|\b(?:is|are|was|remains?) |'s |: )(?:unknown|unavailable|unclear|undisclosed|indeterminate|n/a)\b"
    r"|未知(?!数)|不详|不知道|不清楚|不确定|不能确定|[无無]法|未能|暂无|未(?:公开|披露|提供|提及)|[没沒未]有?(?:找|查|搜索?)到"
    r"|[找查搜]不到|没有.{0,8}(?:信息|数据|资料)"
)
_ABOUT_KNOWING = re.compile(
    r"\bi\b|know|f(?:i|ou)nd|determin|verif|confirm|unclear|sure|information|data|answer|[知详找查]|确定|清楚|信息"
)
_CLAUSE_END = re.compile(r"[.,;!?](?!\d)|[。\n]|\b(?:but|though|although|however)\b|但|不过")
_GUESS = re.compile(r"\b(?:guess|estimate|probably|likely|typical|perhaps|maybe|might)|估计|可能|猜")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_YES_OR_NO = ("yes", "no", "true", "false", "是", "是的", "否", "不是")
_MOST_PAIRS = 8  # Marks are peeled off only this often, which keeps the time linear.
_LONGEST_ADMISSION = 2000  # A text of more characters is a piece of work, and says more than that it failed.

NOT_TEXT = Shape.of({"type": "null"})  # In this shape, every word for "nothing" counts.


def bare(text: str) -> str:
    """The text without its case, emphasis, quotation marks and full stop. A lone mark stays, as in A* or 6"."""
    text = unicodedata.normalize("NFC", text).translate(_NARROW).casefold()
    for _ in range(_MOST_PAIRS):
        text = text.strip().rstrip(".。!").strip()
        if len(text) < 2 or text[0] + text[-1] not in _PAIRS:
            break
        text = text[1:-1]
    return text


def is_word_for_unknown(text: str) -> bool:
    return bool(_SAYS_UNKNOWN.fullmatch(bare(text)))


def means_unknown(text: str, shape: Shape, question: str = "") -> bool:
    """Whether this text, written where a value of this shape belongs, says that there is none to give."""
    if len(text) > _LONGEST_ADMISSION:
        return False
    words = bare(text).replace("’", "'")
    if _PLAIN_WORD.fullmatch(words):
        return True
    if shape.takes_any_text:
        # "I could not find my parcel" may be a translation, and Null is a surname.
        return words == "null" and text.islower()
    if _SAYS_UNKNOWN.fullmatch(words):
        return True
    if words in _MAYBE_TEXT:
        may_mean_empty_list = "array" in shape.types and words in ("none", "无", "没有")
        return not may_mean_empty_list
    clauses = [clause.strip(_DRESSING) for clause in _CLAUSE_END.split(words)]
    others = [clause for clause in clauses if not _ADMISSION.search(clause)]
    has_admission = len(others) < len(clauses)
    if not has_admission:
        return False
    if "boolean" in shape.types and not _ABOUT_KNOWING.search(words):
        return False  # "It is not listed" may well mean no.
    # To ask again for what it has called a guess would turn the guess into a value.
    return bool(_GUESS.search(words)) or not any(_offers_value(clause, shape, question) for clause in others)


def _offers_value(clause: str, shape: Shape, question: str) -> bool:
    """Whether a clause beside an admission gives a value after all: a number, a yes or no, a field or a choice."""
    if any(not _YEAR.fullmatch(number) and number not in question for number in _NUMBER.findall(clause)):
        return True
    if "boolean" in shape.types and clause.removeprefix("so ").removeprefix("the answer is ") in _YES_OR_NO:
        return True
    if any(f"{bare(name)}{verb}" in clause for name in shape.names for verb in (" is ", ":", "是", "为")):
        return True
    choices = list(shape.choices)
    for name in shape.names:
        choices += shape.field(name).choices
    words = (re.escape(bare(str(choice))) for choice in choices)
    return any(re.search(rf"(?<![a-z]){word}(?![a-z])", clause) for word in words)
