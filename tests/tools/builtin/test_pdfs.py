"""PDFs as typesetters, scanners and people who fill in forms leave them."""

import random
from pathlib import Path

import pytest

from reactq.tools.builtin.documents.pages import Document
from reactq.tools.builtin.documents.reading import read_document

pytestmark = pytest.mark.usefixtures("room_to_read")
SAMPLES = Path(__file__).parent / "pdfs"
MATRICES = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 600 0", 180: "-1 0 0 -1 600 600", 270: "0 -1 1 0 0 600"}
ROWS = [["1001", "North", "25"], ["1002", "South", "70"], ["1003", "East", "3"]]
TABLE = "1001 North 25\n1002 South 70\n1003 East 3"
SCAN = "q 600 0 0 600 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def read(content, keyword=""):
    return read_document(Document("d", content), 1, 1, keyword)


def one_page(drawing, page="", annotations=()):
    """PDFium rebuilds the table of objects that this leaves out."""
    marks = " ".join(f"{number} 0 R" for number in range(5, 5 + len(annotations)))
    font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R /AcroForm << /Fields [{marks}] >> >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 600] {font} /Contents 4 0 R /Annots [{marks}] {page} >>",
        f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
        *(f"<< /Type /Annot /Rect [150 495 300 515] {each} >>" for each in annotations),
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode()


def cells(rows):
    return "".join(
        f"BT /F 12 Tf {50 + 80 * column} {500 - 16 * line} Td ({cell}) Tj ET "
        for line, row in enumerate(rows)
        for column, cell in enumerate(row)
    )


def lines(text):
    return one_page(cells([[line] for line in text.splitlines()]))


@pytest.mark.parametrize(
    ("name", "keyword", "expected"),
    [
        ("hyphenated-word", "reimbursement", "page 1: Staff may claim reimbursement of"),
        ("chinese-line-break", "交接", "page 1:"),
        ("turned-page", "", "1001 North 25\n1002 South 70"),
        ("filled-form", "", "Name: [Pat Example]"),
        ("filled-form", "318.40", "page 1:"),
    ],
)
def test_a_reported_pdf_is_read(name, keyword, expected):
    assert expected in read((SAMPLES / f"{name}.pdf").read_bytes(), keyword)


@pytest.mark.parametrize("rotate", MATRICES)
@pytest.mark.parametrize("drawn", MATRICES)
def test_a_table_reads_the_same_however_it_is_turned(rotate, drawn):
    assert read(one_page(f"{MATRICES[drawn]} cm {cells(ROWS)}", f"/Rotate {rotate}")) == f"d (page 1 of 1)\n\n{TABLE}"


def test_cells_of_one_digit_do_not_run_together():
    rows = [["Bin", "In", "Out"], ["1", "2", "3"], ["4", "5", "6"], ["7", "80", "9"]]
    assert read(one_page(cells(rows))).endswith("Bin In Out\n1 2 3\n4 5 6\n7 80 9")


def test_the_rows_of_any_small_table_stay_apart():
    draw = random.Random(3)
    for _ in range(300):
        width, height = draw.randint(1, 5), draw.randint(1, 8)
        rows = [[str(draw.randrange(10 ** draw.randint(1, 3))) for _ in range(width)] for _ in range(height)]
        page = one_page(f"{MATRICES[draw.choice([0, 0, 90, 180, 270])]} cm {cells(rows)}")
        assert read(page).partition("\n\n")[2] == "\n".join(map(" ".join, rows))


def test_a_sideways_table_under_an_upright_heading_keeps_its_rows():
    heading = "BT /F 12 Tf 50 580 Td (A heading that is longer than the whole of the table below it) Tj ET "
    assert read(one_page(f"{heading} {MATRICES[90]} cm {cells(ROWS)}")).endswith(f"below it\n{TABLE}")


@pytest.mark.parametrize(
    ("printed", "shown", "keyword"),
    [
        ("the trans-\nport costs", "the transport costs", "transport costs"),
        ("are self-\nemployed", "are self-employed", "self-employed"),
        ("a state-of-\nthe-art plant", "a state-of-the-art plant", "state-of-the-art"),
        ("is cost-\neffective", "is costeffective", "cost-effective"),
        ("for COVID-\n19 tests", "for COVID-\n19 tests", "covid-19"),
        ("in MASSA-\nCHUSETTS", "in MASSA-\nCHUSETTS", "Massachusetts"),
        ("the staff's room", "the staff’s room", "staff's"),
    ],
)
def test_a_typeset_word_is_shown_and_found(printed, shown, keyword):
    assert read(lines(printed)).endswith(shown)
    assert "page 1:" in read(lines(printed), keyword)


@pytest.mark.parametrize(("printed", "keyword"), [("12-\n34", "1234"), ("the\nrapist", "therapist"), ("1234", "12-34")])
def test_separate_words_and_numbers_are_not_joined(printed, keyword):
    assert "0 of 1" in read(lines(printed), keyword)


@pytest.mark.parametrize("word", ["交接", "コンピューター", "ภาษาไทย", "用于2024年", "대한민국"])
def test_a_word_of_a_script_without_spaces_is_found_over_a_line_end(word):
    assert "page 1:" in read(f"{word[:2]}\n{word[2:]}".encode(), word)
    assert "page 1:" in read(f"{word[:1]}\n{word[1:]}".encode(), word)


@pytest.mark.parametrize(
    ("annotation", "shown"),
    [
        ("/Subtype /Widget /FT /Tx /T (f1) /V <FEFF53174EAC>", "- f1: Answer: [北京]"),
        ("/Subtype /Widget /FT /Tx /T (f1) /TU (Total due) /V (318.40)", "- Total due: Answer: [318.40]"),
        ("/Subtype /Widget /FT /Ch /Ff 131072 /T (f1) /Opt [[(DE) (Germany)]] /V (DE)", "[Germany]"),
        ("/Subtype /Widget /FT /Btn /T (f1) /V /Yes /AS /Yes /AP << /N << /Yes 4 0 R >> >>", "[checked: Yes]"),
        ("/Subtype /Widget /FT /Btn /T (f1) /V /Off /AS /Off /AP << /N << /Yes 4 0 R >> >>", "[not checked]"),
        ("/Subtype /FreeText /Contents (Typed on top)", "Answer: [Typed on top]"),
    ],
)
def test_what_was_filled_in_is_read(annotation, shown):
    assert read(one_page(cells([["Answer:"]]), annotations=[annotation])).endswith(shown)


def test_a_hidden_field_is_not_read():
    hidden = "/Subtype /Widget /FT /Tx /F 2 /T (f1) /V (unseen)"
    assert "unseen" not in read(one_page(cells([["Answer:"]]), annotations=[hidden]))


@pytest.mark.parametrize("keyword", ["", "total"])
@pytest.mark.parametrize("stamp", ["", cells([["Scanned page 1"]])], ids=["bare", "stamped"])
def test_a_scan_says_that_it_has_no_text(stamp, keyword):
    assert read(one_page(SCAN + stamp), keyword).caveats == ["no_text"]


def test_a_scan_with_recognised_text_has_no_caveat():
    assert not hasattr(read(one_page(SCAN + cells(ROWS * 8))), "caveats")
