"""Checks an answer against its sources: the question, the instructions, the examples and the observations."""

import re
import unicodedata

from ...agent.parsing.arguments import unwrap
from ...agent.parsing.loose_json import parse_whole
from ...agent.typed_answers.gaps import is_blank
from ...agent.typed_answers.unknowns import NOT_TEXT, means_unknown
from ...trail import older_formats
from ...trail.encoding import encode_text
from ...trail.lineage import StepDict
from ...trail.steps import Caveat
from ..trails import Steps, of_kind
from .derivation import unsupported_numbers
from .links import LINK, unsupported_links
from .names import unsupported_names

CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_TOOLS_WITHOUT_FACTS = ("calculator", "python", "plan", "remember")  # They tell an agent nothing about the world.
_SEARCH_TOOL = re.compile(r"search|wiki|arxiv|retriev|fetch|browse|搜索|检索", re.IGNORECASE)
# These are the ways in which a user's own search tool, or an MCP server's, usually says that it found nothing.
_NOTHING_FOUND = re.compile(r"\W*$|No (results?|matches)\b.*$|(没有|未)找到.{0,40}$", re.IGNORECASE)
# These are the ways in which a model says, in English or Chinese, that it found nothing.
_ADMISSION = re.compile(
    r"(\bnot|n['’]t|cannot|unable|failed|\bno way)\b[^.]{0,30}\b(find|found|locate|verif|confirm|determine|retriev|"
    r"access|know|sure|able|answer|check|look|availab|information)|\bno (\w+ )?(results?|information|record|data)|"
    r"unavailable|unknown|from memory|own knowledge|search\w* (\w+ )?(failed|error)|"
    r"无法|未能|不能确|不确定|不知道|[没未]有?(找|查|搜索?)到|[找查搜]不到|失败",
    re.IGNORECASE,
)
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁻]+")


def answer_problems(answer: StepDict, turn: Steps, earlier_turns: Steps, instructions: str) -> dict[str, str]:
    """What is doubtful about an answer, by kind of finding. `turn` holds the steps from its question on."""
    observations = of_kind(turn, "observation")
    results = [step for step in observations if not step.get("failed") and not _found_nothing(step)]
    facts = [step for step in results if step["tool"] not in _TOOLS_WITHOUT_FACTS]
    searches = [step for step in observations if _is_search(step)]
    if searches and not facts:
        if _admits_finding_nothing(answer["text"]):
            return {}
        return {"searches_failed": f"No search gave anything ({len(searches)} tried), and the answer does not say so."}
    if all(step["tool"] == "plan" for step in results):
        return {}  # The agent answered from what it knows, and that is plain to see.

    sources = [instructions, *_arguments_carried_out(turn, results, bool(facts)), *_given_texts(turn, earlier_turns)]
    normal_sources = [_normalize(source) for source in sources]
    prose = _prose(answer["text"])
    unsupported = {
        "unsupported_link": unsupported_links(CODE_BLOCK.sub("", answer["text"]), sources + _fetched_urls(turn, facts)),
        "unsupported_number": _unsupported_numbers(prose, turn, normal_sources),
    }
    if facts and answer.get("value") is None:  # A typed answer's words may come from its schema.
        observed = " ".join(step["text"] for step in facts)
        unsupported["unsupported_name"] = unsupported_names(prose, normal_sources, observed, bool(searches))
    return {kind: f"Nothing in the trail supports {'; '.join(items)}" for kind, items in unsupported.items() if items}


def _unsupported_numbers(prose: str, turn: Steps, sources: list[str]) -> list[str]:
    asked = of_kind(turn, "question")
    questions = [_normalize(step["text"]) for step in asked]
    years = [step["date"].partition("-")[0] for step in asked]  # The prompt tells the model the date.
    thoughts = [_prose(step["text"]) for step in of_kind(turn, "thought")]
    return unsupported_numbers(prose, questions, years + sources, thoughts)


def _arguments_carried_out(turn: Steps, results: Steps, has_facts: bool) -> list[str]:
    """The arguments that an answer may repeat, such as the amount of a payment that was made."""
    calls: set[str] = set()
    for step in results:
        # What an agent asks of a search, or of a calculator beside other tools, is its own idea and supports nothing.
        is_own_idea = _is_search(step) or (has_facts and step["tool"] in _TOOLS_WITHOUT_FACTS)
        if not is_own_idea:
            calls.add(step["call"])
    return [encode_text(step["args"]) for step in of_kind(turn, "action") if step["call"] in calls]


def _given_texts(turn: Steps, earlier_turns: Steps) -> list[str]:
    """The texts that the agent was given, as opposed to those that it wrote for this answer."""
    given = of_kind(earlier_turns, "question", "observation", "answer") + of_kind(turn, "question", "examples")
    given += [step for step in of_kind(turn, "observation") if step["tool"] != "plan" and not _found_nothing(step)]
    texts = [_without_echoed_query(step) for step in given]
    return texts + [encode_text(step["inputs"]) for step in given if step.get("inputs")]


def _fetched_urls(turn: Steps, facts: Steps) -> list[str]:
    """The addresses that gave a result. They exist, even if the agent thought of them itself."""
    calls = {step["call"] for step in facts}
    return [str(step["args"].get("url", "")) for step in of_kind(turn, "action") if step["call"] in calls]


def _admits_finding_nothing(answer: str) -> bool:
    """Whether an answer says that nothing was found. A typed one says so by holding no value."""
    value = parse_whole(unwrap(answer))
    is_empty = is_blank(value) if isinstance(value, dict | list) else means_unknown(answer, NOT_TEXT)
    return is_empty or bool(_ADMISSION.search(answer))


def _is_search(observation: StepDict) -> bool:
    return bool(_SEARCH_TOOL.search(observation["tool"]))


def _found_nothing(observation: StepDict) -> bool:
    if not _is_search(observation):
        return False
    return "nothing_found" in _caveats(observation) or bool(_NOTHING_FOUND.match(observation["text"]))


def _without_echoed_query(step: StepDict) -> str:
    """A query that a tool repeats is the agent's own idea, and supports nothing."""
    if "no_exact_match" not in _caveats(step):
        return step["text"]
    _query, _, nearest = step["text"].partition("\n")
    return nearest


def _caveats(step: StepDict) -> list[Caveat]:
    return step.get("caveats") or older_formats.search_caveats(step["text"])


def _prose(text: str) -> str:
    """A text without its code and links, whose digits and capitals are no claims."""
    text = CODE_BLOCK.sub(" code ", text)
    return _normalize(LINK.sub(" link ", text))


def _normalize(text: str) -> str:
    """Turn full-width digits into plain ones, and a superscript into a power."""
    return unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text))
