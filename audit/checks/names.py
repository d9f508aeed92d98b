"""Finds the names in an answer that its sources do not hold. Where there is doubt, nothing is reported."""

import re
import unicodedata

STEM_LETTERS = 5  # Words are compared by this many letters, so that "Colombia" supports "Colombian".
ROOT_LETTERS = 4  # A word that has lost its ending is compared by fewer, so that "China" supports "Chinese".
SHORT_ANSWER_WORDS = 4  # An answer this short may hold no word that shows its language.
LOOK_BEHIND = 20  # This many characters before a name are enough to tell whether a sentence starts there.
MOST_CHINESE_NAMES = 200  # The search for each name reads all the sources, so their number is bounded.
CHINESE_SHARE = 0.1  # A text counts as Chinese above this share of Han characters, since links and JSON dilute it.

_CAPITALISED = r"[A-ZÀ-Þ][a-zß-ÿĀ-ž]+(?:[A-Z][a-z]+)?"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALISED}(?:(?: [A-Z]\.)?[ -]{_CAPITALISED})*(?!\w)")
_HEADING = re.compile(
    r"^ *#.*"  # a title
    r"|^\W{0,8}(?:\d+\. )?[^:\n.]{1,44}:"  # a label
    r"|^\W{0,8}\*\*[^*\n]+\*\*\W{0,8}$(?=\n)"  # a bold line
    r"|^ *\|.*\n *\|[-:| ]+$",  # the head of a table
    re.MULTILINE,
)
_WORD = re.compile(r"[^\W\d_]+")
_ABBREVIATION = re.compile(r"\b[A-Z]{2,6}\b")
_ENDING = re.compile(r"(ian|ean|an|ese|ish|s)$")
_ACCENT = re.compile("[\u0300-\u036f]")
_ENGLISH = re.compile(r"\b(the|is|are|was|were|of|and|by|it|to|has|with|from|for|at)\b", re.IGNORECASE)
# These words have capitals without naming anything that had to be looked up.
_ORDINARY_WORD = re.compile(
    r"""the|an?|in|on|at|by|as|of|for|from|to|and|but|or|if|it|its|this|that|these|both|he|she|they|we|you|your|my|our
    |yes|no|not|none|true|false|unknown|correct|incorrect|final|answer|note|sources?|step|option|please|thanks?|sorry
    |done|ok|okay|sure|maybe|neither|nothing|nobody|never|always|same|equal|positive|negative|neutral|approximately
    |january|february|march|april|may|june|july|august|september|october|november|december
    |jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|(mon|tues|wednes|thurs|fri|satur|sun)days?
    |(north|south|east|west)(ern)?|central|new|old|great|united|states|kingdom|republic|national|standard|time
    |river|lake|mount|mountains?|sea|ocean|islands?|city|county|street|road|tower|bridge|university|company|inc|ltd
    |mr|mrs|ms|dr|sir|professor|president|prime|minister|king|queen|chief|executive|officer|director
    |celsius|fahrenheit|kelvin|earth|internet|wikipedia|english|french|dutch|swiss|british|american|spanish|danish
    |greek|irish|welsh|polish|chinese|european""",
    re.VERBOSE,
)

_HAN = re.compile(r"[一-鿿]")
_SURNAMES = "王李张刘陈杨赵吴徐孙胡朱郭何罗郑梁谢宋唐许韩冯邓曹彭曾肖董袁潘蒋蔡杜苏魏吕沈姚卢姜崔谭陆汪范廖贾"
# Chinese has no capitals, but three kinds of name can still be told from other words.
_CHINESE_NAME = re.compile(
    r"《([^》\n]{2,30})》"  # a title
    r"|([一-鿿]{2}·[一-鿿]{2})"  # a foreign name
    # a surname and a given name, where a person is expected
    rf"|(?:^|[是由为叫])([{_SURNAMES}][一-鿿]{{1,2}})(?=[。,;、]|$|先生|女士|教授|创|设计|执导|所|担任)"
)


def unsupported_names(answer: str, sources: list[str], observed: str, searched: bool) -> list[str]:
    """Names are only looked for in the script of what was `observed`, since any other may be a translation."""
    all_sources = _without_case_or_accents(" ".join(sources))
    if len(_HAN.findall(observed)) > CHINESE_SHARE * len(observed):
        return _unsupported_chinese_names(answer, all_sources)
    if _may_be_english(answer):
        return _unsupported_english_names(answer, all_sources, observed, searched)
    return []


def _unsupported_chinese_names(answer: str, all_sources: str) -> list[str]:
    names = dict.fromkeys("".join(groups) for groups in _CHINESE_NAME.findall(answer))
    unsupported: list[str] = []
    for name in list(names)[:MOST_CHINESE_NAMES]:
        # One pair of characters is enough, because the source may be in traditional script.
        pairs = [name[start : start + 2] for start in range(len(name) - 1)]
        if not any(_without_case_or_accents(pair) in all_sources for pair in pairs):
            unsupported.append(name)
    return unsupported


def _may_be_english(answer: str) -> bool:
    if _ENGLISH.search(answer):
        return True
    return answer.isascii() and len(answer.split()) <= SHORT_ANSWER_WORDS


def _unsupported_english_names(answer: str, all_sources: str, observed: str, searched: bool) -> list[str]:
    stems = {word[:STEM_LETTERS] for word in _WORD.findall(all_sources)}
    roots = {stem[:ROOT_LETTERS] for stem in stems}
    abbreviations = set(_ABBREVIATION.findall(observed.replace(".", "")))
    unsupported: list[str] = []
    for match in _NAME.finditer(_HEADING.sub(" - ", answer)):
        name = match[0]
        initials = "".join(letter for letter in name.removeprefix("The ") if letter.isupper())
        if initials in abbreviations:
            continue
        # After a search, an answer that is nothing but capitalised words is a name from its first word on.
        is_whole_answer = searched and name == answer.strip(" .*")
        words = _distinctive_words(match, is_whole_answer)
        # The last word decides, because a first name is often added to a surname that was found.
        if words and not _is_known_word(words[-1], stems, roots):
            unsupported.append(name)
    return list(dict.fromkeys(unsupported))


def _distinctive_words(name: re.Match[str], is_whole_answer: bool) -> list[str]:
    """The words of a name whose capitals nothing else explains."""
    words = re.findall(r"\w{2,}", _without_case_or_accents(name[0]))
    before = name.string[max(name.start() - LOOK_BEHIND, 0) : name.start()].rstrip(" *_")
    starts_sentence = not re.search(r"[\w,]$", before)
    if starts_sentence and not is_whole_answer:
        words = words[1:]
    return [word for word in words if not _ORDINARY_WORD.fullmatch(word)]


def _is_known_word(word: str, stems: set[str], roots: set[str]) -> bool:
    if word[:STEM_LETTERS] in stems:
        return True
    root = _ENDING.sub("", word)
    return root != word and len(root) >= ROOT_LETTERS and root[:ROOT_LETTERS] in roots


def _without_case_or_accents(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
