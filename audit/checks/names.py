"""The names and links in an answer that its sources do not hold. Where there is doubt, nothing is reported."""

import re
import unicodedata
from urllib.parse import unquote

LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"'`\[\]|，。；！？、（）【】“”]{1,2000}", re.IGNORECASE)
MOST_SEARCHES = 200  # of an answer's links, or its Chinese names: each search reads all the sources
STEM = 5  # letters, so that Colombian is supported by Colombia
_WIKIPEDIA = re.compile(r"[a-z.-]+\.wikipedia\.org/(?:wiki|zh-\w+)/(.+)")
_CAPITALISED = r"[A-ZÀ-Þ][a-zß-ÿĀ-ž]+(?:[A-Z][a-z]+)?"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALISED}(?:(?: [A-Z]\.)?[ -]{_CAPITALISED})*(?!\w)")
_HEADING = re.compile(
    r"^ *#.*|^\W{0,8}(?:\d+\. )?[^:\n.]{1,44}:"  # a title, or a label
    r"|^\W{0,8}\*\*[^*\n]+\*\*\W{0,8}$(?=\n)|^ *\|.*\n *\|[-:| ]+$",  # a bold line, or the head of a table
    re.MULTILINE,
)
_ENGLISH = re.compile(r"\b(the|is|are|was|were|of|and|by|it|to|has|with|from|for|at)\b", re.IGNORECASE)
# Words that have capitals without naming anything that had to be looked up.
_ORDINARY = re.compile(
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
# Chinese has no capitals. Titles, foreign names and a surname where a person is expected can still be told apart.
_HAN_NAME = re.compile(
    r"《([^》\n]{2,30})》|([一-鿿]{2}·[一-鿿]{2})"
    rf"|(?:^|[是由为叫])([{_SURNAMES}][一-鿿]{{1,2}})(?=[。,;、]|$|先生|女士|教授|创|设计|执导|所|担任)"
)


def unsupported_links(answer: str, sources: list[str]) -> list[str]:
    everything = unquote(" ".join(sources)).lower().replace("\\/", "/")
    found: list[str] = []
    for link in list(dict.fromkeys(LINK.findall(answer)))[:MOST_SEARCHES]:
        link = link.rstrip(".,;:!?*_")
        while link.count(")") > link.count("("):
            link = link[: link.rindex(")")].rstrip(".,;:!?*_")
        bare = re.sub(r"^(https?://)?(www\.)?|#.*", "", unquote(link).lower()).rstrip("/")
        page = _WIKIPEDIA.fullmatch(bare)  # the wikipedia tool gives titles, and no addresses
        if bare not in everything and not (page and page[1].replace("_", " ") in everything):
            found.append(link)
    return list(dict.fromkeys(found))


def unsupported_names(answer: str, sources: list[str], observed: str, searched: bool) -> list[str]:
    """A name is only looked for in observations that are in the answer's script, since it may be a translation."""
    everything = _fold(" ".join(sources))
    found: list[str] = []
    if len(_HAN.findall(observed)) * 10 > len(observed):
        for name in list(dict.fromkeys(map("".join, _HAN_NAME.findall(answer))))[:MOST_SEARCHES]:
            # One pair of characters is enough: the source may be in traditional script.
            if not any(_fold(name[n : n + 2]) in everything for n in range(len(name) - 1)):
                found.append(name)
    elif _ENGLISH.search(answer) or (answer.isascii() and len(answer.split()) <= 4):
        stems = {word[:STEM] for word in re.findall(r"[^\W\d_]+", everything)}
        roots = {stem[:4] for stem in stems}
        initials = set(re.findall(r"\b[A-Z]{2,6}\b", observed.replace(".", "")))
        text = _HEADING.sub(" - ", answer)
        for match in _NAME.finditer(text):
            words = _telling_words(match, whole_answer=searched and match[0] == answer.strip(" .*"))
            abbreviated = "".join(filter(str.isupper, match[0].removeprefix("The "))) in initials
            # The last word decides: a first name is often added to a surname that was found.
            if words and not abbreviated and not _has_stem(words[-1], stems, roots):
                found.append(match[0])
    return list(dict.fromkeys(found))


def _telling_words(match: re.Match[str], whole_answer: bool) -> list[str]:
    words = re.findall(r"\w{2,}", _fold(match[0]))
    before = match.string[max(match.start() - 20, 0) : match.start()].rstrip(" *_")
    if not whole_answer and not re.search(r"[\w,]$", before):
        words = words[1:]  # any word has a capital at the start of a sentence
    return [word for word in words if not _ORDINARY.fullmatch(word)]


def _has_stem(word: str, stems: set[str], roots: set[str]) -> bool:
    root = re.sub(r"(ian|ean|an|ese|ish|s)$", "", word)
    return word[:STEM] in stems or (root != word and len(root) > 3 and root[:4] in roots)


def _fold(text: str) -> str:
    """Without case or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
