"""Typed answers: what the model is told, and whether its answer fits.

Nothing is guessed, and the model is not pressed to guess: a misfit goes back, but a value that is unknown never does.
"""

import json
import re
from decimal import Decimal
from typing import Any

from ...trail.encoding import encode_text
from ..parsing.arguments import unwrap
from ..parsing.loose_json import parse_whole, values_in
from . import gaps
from .shapes import Schema, Shape
from .unknowns import NOT_TEXT, bare, means_unknown
from .validation import Flaw, flaws

NUMBER: Schema = {"type": "number"}
YES_OR_NO: Schema = {"type": "boolean"}

_NUMBER = re.compile(
    r"(?P<sign>[-+]?)[$€£¥]?(?P<digits>(?:[1-9]\d{0,2}(?:,\d{3})+|\d{0,300})(?:\.\d{1,300})?(?:e[-+]?\d{1,2})?)",
    re.ASCII,
)
_HAS_A_DIGIT = re.compile(r"\.?\d")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
TRUTH = {"yes": True, "true": True, "是": True, "是的": True, "对": True}
TRUTH |= {"no": False, "false": False, "否": False, "不是": False, "不对": False}
# A remark with these words may take back the JSON before it.
_TAKES_BACK = re.compile(
    r"\b(?:sorry|oops|wait|actually|correct(?:ion|ed)|mistake|wrong|typo|instead|should (?:be|have|read)|meant?)\b"
    r"|\b(?:rather|revised?|on reflection|second thought|scratch that)\b|抱歉|更正|应该是|应为|错",
    re.IGNORECASE,
)
# These two match what is to be passed over as well, so that only their named groups count.
_STRING_OR_BARE_UNKNOWN = re.compile(r'"(?:[^"\\]|\\.)*+"?|\b(?P<word>(?i:unknown|n/a|nan)|未知)(?=\s*+[,}\]])')
_FIGURE = re.compile(r"https?://\S++|\[\d++\]|\b(?:19|20)\d\d\b|(?P<figure>\d++(?:,\d{3})*+)")
_FENCED_SCALAR = re.compile(r"```json\s*+([^\n]++)\s++```")
_SCALARS = ("string", "number", "integer", "boolean")
_MOST_FLAWS_TOLD = 5  # A longer list would bury the first flaws, which often cause the rest.


class Misfit(Exception):
    """The answer does not fit, and goes back. The message is a sentence or two for the model."""

    def __init__(self, problem: str, found: Any = None) -> None:
        super().__init__(problem)
        self.found = found  # the parts that do fit


class UnknownAnswer(Exception):
    """The model does not have a value for which the type has no null."""

    def __init__(self, places: list[str], found: Any = None) -> None:
        super().__init__(f"The model did not find {', '.join(places[:_MOST_FLAWS_TOLD]) or 'the answer'}.")
        self.found = found


def _choices(schema: Schema) -> list[str] | None:
    choices = schema.get("enum")
    return choices if choices and all(isinstance(choice, str) for choice in choices) else None


def describe(schema: Schema) -> str:
    """The words that tell the model what its answer must be."""
    if schema == NUMBER:
        return "a number alone, with no unit or other words"
    if schema == {"type": "integer"}:
        return "a whole number alone, with no unit or other words"
    if schema == YES_OR_NO:
        return "the one word yes or no"
    if choices := _choices(schema):
        return f"exactly one of: {' | '.join(choices)}"
    return f"JSON alone, fitting this JSON Schema: {encode_text(schema)}"


def fit(text: str, schema: Schema, question: str = "") -> tuple[str, Any]:
    """The answer's plain form and its value. Raises Misfit or UnknownAnswer."""
    shape = Shape.of(schema)
    plain, written = _read(text, shape, question)
    if written is not None and schema in (NUMBER, YES_OR_NO):
        return plain, written
    if misnamed := gaps.misnamed(written, shape):
        raise Misfit(misnamed)
    value = gaps.settle(written, shape, question)
    unfit = flaws(value, schema)
    # Text that misses its pattern or its format may be a sentence that says why there is no value.
    if excuses := [flaw.path for flaw in unfit if _is_excuse(flaw, question)]:
        value = gaps.settle(gaps.without(value, excuses), shape, question)
        unfit = flaws(value, schema)
    if unfit:
        raise _refusal(value, schema, unfit)
    if value != written:
        plain = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return plain, value


def _is_excuse(flaw: Flaw, question: str) -> bool:
    if flaw.is_long_prose or not isinstance(flaw.value, str):
        return False
    return bare(flaw.value) != "none" and means_unknown(flaw.value, NOT_TEXT, question)


def _refusal(value: Any, schema: Schema, unfit: list[Flaw]) -> Misfit | UnknownAnswer:
    """It is a misfit if some part is wrong, and not found if parts are only missing."""
    found = gaps.sound_parts(value, schema)
    if wrong := flaws(value, schema, allow_gaps=True):
        problem = " ".join(flaw.text for flaw in wrong[:_MOST_FLAWS_TOLD])
        if isinstance(value, dict | list):
            problem += " Change only that, and leave the other values as they are, even those that are unknown."
        return Misfit(problem, found)
    places = [".".join(map(str, flaw.path)) for flaw in unfit if flaw.path]
    return UnknownAnswer(list(dict.fromkeys(places)), found)


def _read(text: str, shape: Shape, question: str) -> tuple[str, Any]:
    """The plain form of what the model wrote, and its value, which is None if it says that it has none."""
    if shape.sole_type in _SCALARS and (fenced := _FENCED_SCALAR.fullmatch(text)):
        text = fenced[1].strip()
    choice = _read_choice(text, shape)
    if choice is not None:
        return choice, choice
    if shape.sole_type == "boolean" and bare(text) in TRUTH:
        truth = TRUTH[bare(text)]
        if shape.root == YES_OR_NO:
            return ("yes" if truth else "no"), truth
        return json.dumps(truth), truth
    if shape.sole_type in ("number", "integer") and (number := _read_number(text, shape)):
        return number
    if shape.sole_type == "string" and shape.takes_any_text:
        unquoted = parse_whole(text)
        string = unquoted if isinstance(unquoted, str) else text
        return string, string
    if shape.sole_type not in _SCALARS:
        value = _read_json(text, shape)
        if value is not None:
            return json.dumps(value, ensure_ascii=False), value
    if _says_unknown(text, shape, question):
        return "null", None
    raise Misfit(f"The answer must be {describe(shape.root)}.")


def _read_choice(text: str, shape: Shape) -> str | None:
    """The one choice that the text names. Case and emphasis are forgiven, unless they tell choices apart."""
    matches = [word for word in shape.words if word == text.strip()]
    if not matches:
        matches = [word for word in shape.words if bare(word) == bare(text)]
    return matches[0] if len(matches) == 1 else None


def _says_unknown(text: str, shape: Shape, question: str) -> bool:
    value = parse_whole(unwrap(text))
    if isinstance(value, dict):
        return gaps.is_blank(value, shape)  # It may be {"answer": null}.
    return "{" not in text and means_unknown(unwrap(text), shape, question)


def _read_number(text: str, shape: Shape) -> tuple[str, int | float] | None:
    found = _NUMBER.fullmatch(bare(text).replace("−", "-"))
    if not found or not _HAS_A_DIGIT.match(found["digits"]):
        return None
    digits = found["digits"]
    # Much of the world writes twelve thousand as 12.000, and neither a count nor a price has three decimals.
    if _MAYBE_THOUSANDS.fullmatch(digits) and (shape.sole_type == "integer" or "€" in text):
        raise Misfit(f"{digits} can be read in two ways. Write the number with no currency or thousands separator.")
    number = Decimal(found["sign"] + digits.replace(",", ""))
    if number == number.to_integral_value():
        return str(int(number)), int(number)
    return f"{number:f}", float(number)


def _read_json(text: str, shape: Shape) -> Any:
    """The one JSON value that is the answer, or None. A remark may follow its fence, unless it takes the value back."""
    value = parse_whole(text)
    if value is not None:
        return value
    values, remarks = values_in(text)
    if None in values:  # An object is broken, perhaps only by an "unknown" without quotation marks.
        text = _STRING_OR_BARE_UNKNOWN.sub(lambda found: '"unknown"' if found["word"] else found[0], text)
        values, remarks = values_in(text)
    if any(other != values[0] for other in values):
        raise Misfit("The answer holds more than one JSON value; send only the one that you mean.")
    if not values or values[0] is None:
        return parse_whole(unwrap(text))
    # A model tends to explain what it did not find, and to send that back would be to ask for it again.
    has_unknown = gaps.has_unknown(values[0], shape)
    explains = has_unknown and means_unknown(remarks[-1], NOT_TEXT)
    if not explains and _may_take_back(remarks[-1], values[0]):
        raise Misfit("The answer goes on after its JSON; send only the JSON that you mean.")
    return values[0] if has_unknown else parse_whole(unwrap(text))


def _may_take_back(remark: str, value: Any) -> bool:
    """A remark may do so by its words, or by a figure that the value lacks, apart from years, links and citations."""
    own = set(re.findall(r"\d+", json.dumps(value)))
    figures = {found["figure"].replace(",", "") for found in _FIGURE.finditer(remark) if found["figure"]}
    return bool(_TAKES_BACK.search(remark) or figures - own)
