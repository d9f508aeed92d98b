"""Reading text, web pages and PDFs, sound and otherwise."""

import gzip
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tool_calls import pdf

from reactq.tools.builtin.documents import web_pages
from reactq.tools.builtin.documents.pages import PAGE_LENGTH, Document
from reactq.tools.builtin.documents.reading import read_document
from reactq.tools.outcomes import ToolError

pytestmark = pytest.mark.usefixtures("room_to_read")
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)
CHINESE = "武汉是湖北省的省会，位于长江和汉江的交汇处，是中国中部地区最大的城市。"
BOOK = pdf("One", "Two")
LONG_BOOK = pdf("First", "", "\n".join(["word " * 20] * 90 + ["The End"]))


def read(content, page=1, part=1, keyword="", is_html=False, charset=None, encoding=""):
    try:
        return read_document(
            Document("d", content, is_html, f"text/plain; charset={charset or ''}"), page, part, keyword, encoding
        )
    except ToolError as error:
        return f"Error: {error}"


def test_text_is_read_page_by_page():
    text = "".join(f"line {n}\n" for n in range(1500))
    assert "".join(read(text.encode(), page).partition("\n\n")[2] for page in (1, 2, 3)) == text


def test_a_pdf_is_read_page_by_page_and_a_long_page_in_parts():
    assert read(LONG_BOOK) == "d (page 1 of 3)\n\nFirst"
    assert "only images" in read(LONG_BOOK, 2)
    assert read(LONG_BOOK, 3, 2).startswith("d (page 3 of 3, part 2 of 2)")
    assert read(LONG_BOOK, 3, 2).endswith("The End")
    assert read(LONG_BOOK, 4) == "Error: d has 3 page(s)."


def test_a_keyword_is_found_in_the_pages_that_have_text():
    found = read(LONG_BOOK, keyword="the end")
    assert found.startswith("d: 1 of 3 page(s) hold 'the end' (1 page(s) without text")
    assert "\n- page 3:" in found
    assert found.caveats == ["no_text"]


def test_a_search_that_cannot_be_made_says_why():
    assert "no text to search" in read(pdf(""), keyword="x")
    assert "up to 200" in read(LONG_BOOK, keyword="x" * 201)


def test_a_phrase_is_found_across_a_page_break_and_counted_once():
    text = b"x" * (PAGE_LENGTH - 4) + b"Yangtze River"
    for content, keyword, page in [(text, "yangtze", 1), (text, "river", 2), (BOOK, "one two", 1)]:
        assert read(content, keyword=keyword).startswith(f"d: 1 of 2 page(s) hold {keyword!r}\n- page {page}:")


@pytest.mark.parametrize(
    ("text", "encoding", "stated"),
    [
        (CHINESE, "gbk", "gbk"),
        (CHINESE, "utf-16", "latin1"),
        (CHINESE, "utf-8-sig", "gbk"),
        ("朱镕基", "gbk", "gb2312"),
        ("“café” €5", "cp1252", "iso-8859-1"),
        ("café au lait", "utf-8", "a\0b"),
        ("café \\ud800", "utf-8", "unicode_escape"),
        ("こんにちは", "iso2022_jp", "iso-2022-jp"),
        ("hello", "utf-16-le", "utf-16le"),
        ('<meta charset="koi8-r">Да', "koi8-r", None),
    ],
    ids=range(10),
)
def test_text_is_decoded_whatever_it_is_said_to_be(text, encoding, stated):
    assert read(text.encode(encoding), charset=stated) == f"d (page 1 of 1)\n\n{text}"


@pytest.mark.parametrize("text", [CHINESE, "Café Müller — “open”. " * 20, "plain words " * 50 + "café"], ids=range(3))
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9"])
def test_a_stray_byte_spoils_only_itself(text, stray):
    seen = read(text.encode() + stray + text.encode())
    assert f"{text}\ufffd{text}" in seen
    assert seen.caveats == ["damaged"]


@pytest.mark.parametrize(
    ("text", "encoding"), [(CHINESE, "gbk"), ("서울은 대한민국의 수도이다.", "cp949")], ids=range(2)
)
def test_text_in_an_unstated_encoding_says_how_to_read_it(text, encoding):
    content = text.encode(encoding)
    [suggested] = re.findall('encoding="(.+)"', read(content))
    assert read(content, encoding=suggested) == f"d (page 1 of 1)\n\n{text}"
    assert suggested in read(content, keyword=text[:2])
    assert "no known encoding" in read(content, encoding="klingon")


def test_binary_files_are_refused():
    for content in (
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        gzip.compress(b"text", mtime=0),
        random.Random(1).randbytes(9999),
    ):
        assert "neither text nor a PDF" in read(content)


def test_a_pdf_gives_what_can_be_read_and_says_what_cannot():
    assert read(b"Warning: stray output\n" + BOOK) == "d (page 1 of 2)\n\nOne"
    assert read(b"It starts with %PDF-1.4").endswith("It starts with %PDF-1.4")
    assert "damaged or cut short" in read(BOOK[:300])
    lock = b"/ID [(a)(a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32)
    assert "is encrypted" in read(BOOK.replace(b"/Root", lock + b" /Root"))
    torn = BOOK.replace(b"/Count 2", b"/Count 3")
    assert read(torn, 3) == "Error: Page 3 of 3 is damaged, and cannot be read."
    assert read(torn, keyword="two").endswith("(1 damaged page(s) could not be searched in full)\n- page 2: Two")


@pytest.mark.parametrize(
    "middle",
    [
        "<font>" * 300,
        "<p>" + "<b></b>" * 5001,
        "<table>" + "<tr><td colspan=999 rowspan=999>" * 6 + "</table>",
        "<p " + " ".join(f"a{n}" for n in range(1001)) + ">",
        " " * web_pages.LONGEST_HTML,
    ],
    ids=["deep", "styled", "spans", "attributes", "long"],
)
def test_an_outsize_page_is_read_to_its_end_as_plain_text(middle, monkeypatch):
    monkeypatch.delattr(web_pages.trafilatura, "extract")
    html = f"<html><script>unseen</script><body><h1>The <i>start</i></h1>{middle}<p>The end"
    assert web_pages.main_and_whole_text(html)[0] == "The start\nThe end"


def test_a_scrap_of_a_page_is_read_and_a_blank_one_is_explained():
    assert read(b"<p>Just words</p>", is_html=True) == "d (page 1 of 1)\n\nJust words"
    for html in (b"", b"<html><script>draw()</script></html>"):
        assert "may need a browser" in read(html, is_html=True)


def test_a_keyword_is_found_outside_a_web_pages_main_text():
    html = f"<html><body><article>{'<p>A long story about rivers and lakes.</p>' * 30}</article><footer>Tel 555 0100"
    assert "outside the main text" in read(html.encode(), keyword="555 0100")


PAGE = f"<html><meta charset=gbk><article><p>{CHINESE}<table><tr><td colspan=2>a<ul><li><b>c</ul></table></article>"
DAMAGE = st.binary(max_size=4) | st.sampled_from([b"</html>", b"<!--", b"<svg>", b"&#xD800;", b"9" * 12, b"[" * 999])


@SEEDED
@given(
    st.sampled_from([BOOK, PAGE.encode("gbk"), PAGE.encode("utf-16")]),
    st.lists(st.tuples(st.integers(0, 900), st.sampled_from([0, 1, 9, 999]), DAMAGE), max_size=4),
    st.booleans(),
    st.sampled_from(["", "two"]),
)
def test_a_damaged_document_gives_text_or_a_reason(content, edits, is_html, keyword):
    for start, lost, put in edits:
        content = content[:start] + put + content[start + lost :]
    seen = read(content, keyword=keyword, is_html=is_html)
    assert seen.encode().startswith((b"d (page 1 of", b"d: ", b"d has no text", b"Error: "))
    assert len(seen) < PAGE_LENGTH + 300
