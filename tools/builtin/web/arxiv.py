"""The `arxiv` tool."""

import re
from http import HTTPStatus
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ....upstream.faults import Fault
from ....upstream.reply import Reply
from ...context import ToolContext
from ...outcomes import ToolError, weakened
from ..kinds import service_tool
from ..queries import DEFAULT_RESULTS, clean_query, inconclusive
from ..service import Service

# These keep a list of papers within one observation. A paper that is found alone has its whole abstract.
MOST_AUTHORS = 6
LONGEST_ABSTRACT = 1200
_PROBE = {"search_query": "all:electron", "max_results": 1}
_PAPER_ID = re.compile(
    r"(?:arxiv:|\S*arxiv\.org/(?:abs|pdf)/)?(?P<id>(?:\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?)(?:\.pdf)?", re.IGNORECASE
)
_FIELD = r"\b(?:ti|title|au|abs|co|jr|cat|rn|id|doi|all|submittedDate|lastUpdatedDate):"
_PLAIN_TERM = r'"[^"]+"|\w+(?:[-.]\w+)*'
# In arXiv's own syntax, a term may also be a field with its value, a bracket, or a word with a wildcard.
_TERM_IN_SYNTAX = rf'{_FIELD}(?:\(|"[^"]*"|\[[^\]]*\]|[^\s"()]+)|[()]|\w+\*|{_PLAIN_TERM}'
_POSSESSIVE = r"['’]s\b"
_HYPHENATED = re.compile(r"[\w.]+-[\w.-]+")
_OPERATORS = {"AND", "OR", "NOT", "ANDNOT"}
# arXiv does not index these, so a query that requires one finds nothing.
_STOP_WORDS = {"a", "an", "and", "for", "in", "is", "of", "on", "or", "the", "to", "with"}
# An error comes as a feed. Without its tags, it has its own details and then the entry's title, time and summary.
_BEFORE_ERROR_SUMMARY = re.compile(r"^.*?\bError (\S+Z )?")


@service_tool(provider="arxiv", aliases=["论文搜索"])
async def arxiv(query: str, context: ToolContext, newest_first: bool = False) -> str:
    """Search arXiv for papers. Returns each one's title, authors, date, PDF address and abstract.

    Args:
        query: English words or "quoted phrases" that must all match; a paper's id; or au:hinton AND cat:cs.LG.
        newest_first: Sort by date instead of by relevance.
    """
    service = Service(context)
    query = clean_query(query)
    parameters = search_terms(query) | {
        "max_results": service.options.get("max_results", DEFAULT_RESULTS),
        "sortBy": "submittedDate" if newest_first else "relevance",
        "sortOrder": "descending",
    }
    url = service.provider.url("/api/query", parameters)
    service.probe_at(service.provider.url("/api/query", _PROBE), _read_feed)
    papers = await service.fetch("GET", url, _read_feed, amend=_blame_the_query)
    if not papers:  # arXiv at times sends an empty feed for no reason, so it must say so twice.
        papers = await service.fetch("GET", url, _read_feed, amend=_blame_the_query)
    if not papers:
        return weakened(f"No arXiv paper matches {query!r}.", "nothing_found")
    is_alone = len(papers) == 1
    return "\n\n".join(f"{number}. {_describe(paper, is_alone)}" for number, paper in enumerate(papers, 1))


def search_terms(query: str) -> dict[str, str]:
    """Turn a query into the parameters of arXiv's API, so that all of its terms must match."""
    if paper := _PAPER_ID.fullmatch(query):
        return {"id_list": paper["id"]}
    query = re.sub("[“”]", '"', query)
    has_syntax = bool(re.search(rf"{_FIELD}\S", query) or _OPERATORS.intersection(query.split()))
    terms: list[str] = []
    for term in _terms_in(query, has_syntax):
        if terms and _needs_operator(terms[-1], term):
            terms.append("AND")  # arXiv would put OR.
        if _HYPHENATED.fullmatch(term):
            term = f'"{term}"'  # Unquoted, the hyphen may be read as NOT.
        terms.append(term if has_syntax else f"all:{term}")
    if not terms:
        raise ToolError("The query has no words to search for.")
    return {"search_query": " ".join(terms)}


def _terms_in(query: str, has_syntax: bool) -> list[str]:
    term_pattern = _TERM_IN_SYNTAX if has_syntax else _PLAIN_TERM
    # A possessive is matched outside the group, so that its "s" gives an empty term and no word.
    terms = [term for term in re.findall(f"{_POSSESSIVE}|({term_pattern})", query) if term]
    operators = _OPERATORS if has_syntax else set()
    return [term for term in terms if term in operators or term.lower() not in _STOP_WORDS]


def _needs_operator(left: str, right: str) -> bool:
    return not (left in _OPERATORS or left.endswith("(") or right in _OPERATORS or right == ")")


def _blame_the_query(fault: Fault) -> Fault:
    """A 400 is a feed that quotes the query, whose words must not be taken for news of an account."""
    if fault.status != HTTPStatus.BAD_REQUEST:
        return fault
    if _BEFORE_ERROR_SUMMARY.match(fault.explanation):
        summary = _BEFORE_ERROR_SUMMARY.sub("", fault.explanation).removesuffix(" arXiv api core")
    else:
        summary = fault.message
    return Fault("rejected", f"arXiv refused the query: {summary}")


def _read_feed(reply: Reply) -> list[Element]:
    try:
        feed = fromstring(reply.body)
    except (ParseError, ValueError):
        raise inconclusive("the reply is not a feed") from None
    papers = [entry for entry in feed.findall("{*}entry") if _text(entry, "title")]
    for paper in papers:
        if "/api/errors" in _text(paper, "id"):
            raise Fault("rejected", f"arXiv refused the query: {_text(paper, 'summary')}")
    if not papers and _text(feed, "totalResults") != "0":
        raise inconclusive("the feed holds neither papers nor word that there are none")
    return papers


def _text(element: Element, name: str) -> str:
    return " ".join(element.findtext(f"{{*}}{name}", "").split())


def _describe(paper: Element, whole_abstract: bool) -> str:
    authors = [_text(author, "name") for author in paper.findall("{*}author")]
    names = ", ".join(authors[:MOST_AUTHORS])
    if len(authors) > MOST_AUTHORS:
        names += " et al."
    published, _, _ = _text(paper, "published").partition("T")
    _, _, paper_id = _text(paper, "id").partition("/abs/")
    abstract = _text(paper, "summary")
    if not whole_abstract and len(abstract) > LONGEST_ABSTRACT:
        abstract = abstract[:LONGEST_ABSTRACT] + "…"
    return f"{_text(paper, 'title')}\n{names} ({published})\nhttps://arxiv.org/pdf/{paper_id}\n{abstract}"
