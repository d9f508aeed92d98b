"""The `arxiv` tool."""

import re
from functools import partial
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ....upstream.faults import Fault
from ....upstream.reply import Reply
from ...context import ToolContext
from ...outcomes import ToolError, weakened
from ..kinds import service_tool
from ..service import Service
from .search import DEFAULT_RESULTS, LONGEST_QUERY, clean_query, inconclusive

MOST_AUTHORS = 6
LONGEST_ABSTRACT = 1200  # in a list of several papers
_ID = re.compile(r"(?:arxiv:|\S*arxiv\.org/(?:abs|pdf)/)?((?:\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?)(?:\.pdf)?", re.I)
_FIELD = r"\b(?:ti|title|au|abs|co|jr|cat|rn|id|doi|all|submittedDate|lastUpdatedDate):"
_WORDS = r'"[^"]+"|\w+(?:[-.]\w+)*'
_SYNTAX = rf'{_FIELD}(?:\(|"[^"]*"|\[[^\]]*\]|[^\s"()]+)|[()]|\w+\*|{_WORDS}'
_OPERATORS = {"AND", "OR", "NOT", "ANDNOT"}
_UNINDEXED = {"a", "an", "and", "for", "in", "is", "of", "on", "or", "the", "to", "with"}  # requiring one finds nothing


@service_tool(provider="arxiv", aliases=["论文搜索"])
async def arxiv(query: str, context: ToolContext, newest_first: bool = False) -> str:
    """Search arXiv for papers. Returns each one's title, authors, date, PDF address and abstract.

    Args:
        query: English words or "quoted phrases" that must all match; a paper's id; or au:hinton AND cat:cs.LG.
        newest_first: Sort by date instead of by relevance.
    """
    service = Service(context)
    query = clean_query(query, LONGEST_QUERY)
    wanted = search_terms(query) | {
        "max_results": service.options.get("max_results", DEFAULT_RESULTS),
        "sortBy": "submittedDate" if newest_first else "relevance",
        "sortOrder": "descending",
    }
    url = service.provider.url("/api/query", wanted)
    service.probe_at(service.provider.url("/api/query", {"search_query": "all:electron", "max_results": 1}), _read)
    # arXiv at times sends an empty feed for no reason, so it must say so twice.
    ask = partial(service.fetch, "GET", url, _read, amend=_blame_the_query)
    papers = await ask() or await ask()
    if not papers:
        return weakened(f"No arXiv paper matches {query!r}.", "nothing_found")
    return "\n\n".join(f"{n}. {_describe(paper, whole=len(papers) == 1)}" for n, paper in enumerate(papers, 1))


def search_terms(query: str) -> dict[str, str]:
    if paper := _ID.fullmatch(query):
        return {"id_list": paper[1]}
    query = re.sub("[“”]", '"', query)
    has_syntax = bool(re.search(rf"{_FIELD}\S", query) or _OPERATORS.intersection(query.split()))
    terms: list[str] = []
    for term in re.findall(rf"['’]s\b|({_SYNTAX if has_syntax else _WORDS})", query):  # a possessive's s is no word
        if not term or (term.lower() in _UNINDEXED and not (has_syntax and term in _OPERATORS)):
            continue
        if terms and _needs_operator(terms[-1], term):
            terms.append("AND")  # arXiv would put OR
        if re.fullmatch(r"[\w.]+-[\w.-]+", term):
            term = f'"{term}"'  # or the hyphen may be read as NOT
        terms.append(term if has_syntax else f"all:{term}")
    if not terms:
        raise ToolError("The query has no words to search for.")
    return {"search_query": " ".join(terms)}


def _needs_operator(left: str, right: str) -> bool:
    return not (left in _OPERATORS or left.endswith("(") or right in _OPERATORS or right == ")")


def _blame_the_query(fault: Fault) -> Fault:
    """A 400 is a feed that quotes the query, whose words must not be taken for news of an account."""
    if not fault.message.startswith("HTTP 400"):
        return fault
    # The feed comes without its tags: its own details, then the entry's title, time and summary.
    reason = re.sub(r"^.*?\bError (\S+Z )?", "", fault.message).removesuffix(" arXiv api core")
    return Fault("rejected", f"arXiv refused the query: {reason}")


def _read(reply: Reply) -> list[Element]:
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


def _describe(paper: Element, whole: bool) -> str:
    authors = [_text(author, "name") for author in paper.findall("{*}author")]
    names = ", ".join(authors[:MOST_AUTHORS]) + (" et al." if len(authors) > MOST_AUTHORS else "")
    pdf = "https://arxiv.org/pdf/" + _text(paper, "id").partition("/abs/")[2]
    abstract = _text(paper, "summary")
    if not whole and len(abstract) > LONGEST_ABSTRACT:
        abstract = abstract[:LONGEST_ABSTRACT] + "…"
    return f"{_text(paper, 'title')}\n{names} ({_text(paper, 'published')[:10]})\n{pdf}\n{abstract}"
