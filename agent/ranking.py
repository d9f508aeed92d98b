"""The one lexical ranking (BM25), for choosing tools, recalling memories and finding similar cases."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Japanese, Chinese and Korean
# A piece is a run of those scripts, or a word of any other.
_PIECES = re.compile(rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]{{1,40}})")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STOP_WORDS = frozenset(
    "a an and are as at be by can do does for from has have how i in is it its me my of on or our please s that the "  # noqa: SIM905
    "their this to was we what when which who will with you your 的 了 是 吗 呢 我 你 请 在 和 一 个 么 什".split()
)
# These are BM25's customary constants: how soon repeats of a term stop counting, and how much length counts against.
K1 = 1.2
B = 0.75


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # Its package loads thirty languages, and few agents rank anything.
    from snowballstemmer.english_stemmer import EnglishStemmer

    return EnglishStemmer().stemWord(word)


def terms(text: str) -> list[str]:
    """The stems of a text's words. Where a script has no spaces, its characters and their pairs take their place."""
    found: list[str] = []
    plain = _CAMEL.sub(" ", unicodedata.normalize("NFKC", text)).casefold()
    for run, word in _PIECES.findall(plain):
        if word and word not in _STOP_WORDS:
            found.append(_stem(word))
        found += [character for character in run if character not in _STOP_WORDS]
        found += [run[index : index + 2] for index in range(len(run) - 1)]
    return found


def rank(query: Sequence[str], documents: Sequence[Sequence[str]]) -> list[int]:
    """The indexes of the documents that share a term with the query, best first. Ties keep their order."""
    wanted = set(query)
    counts = [Counter(term for term in document if term in wanted) for document in documents]
    holders = Counter(term for count in counts for term in count)  # how many documents hold each term
    rarity = {term: math.log(1 + (len(documents) - held + 0.5) / (held + 0.5)) for term, held in holders.items()}
    usual_length = sum(map(len, documents)) / max(len(documents), 1)

    def score(index: int) -> float:
        damping = K1 * (1 - B + B * len(documents[index]) / usual_length)
        return sum(rarity[term] * times / (times + damping) for term, times in counts[index].items())

    return sorted((index for index, count in enumerate(counts) if count), key=score, reverse=True)
