"""What `check` finds, and what it must leave alone. The checker is tuned on these cases."""

import pytest
import written_trails

from reactq.audit.checks.findings import Finding, check
from reactq.audit.checks.numbers import mentioned

PAGE = (
    "search: the dam => 1. Kariba Dam\\nhttps://www.dams.example/kariba_(dam)/\\nAndré Coyne designed it, in Zambia. "
    "Built from 1955 to 1959, it is 128 metres high, cost $135,480,000 and holds 180.6 cubic km. Eighty-six died."
)
HAN_PAGE = "search: 大坝 => 三峡大坝由郑守仁主持设计，高一百八十五米，耗资2485.37亿元，见《中国水利》。"


def findings(text):
    return list(check(*written_trails.read(text)))


def flagged(text):
    return {f.kind.removeprefix("unsupported_"): f.detail.partition("supports ")[2] for f in findings(text)}


@pytest.mark.parametrize(
    "answer",
    [
        "It is 128 m high, or about 420 feet, and cost $135.5 million.",
        "It cost roughly $135M, or 1.35 × 10⁸ dollars, and holds 181 km³.",
        "86 workers died in the 1950s, in the 20th century. It is 68 years old.",
        "It is the work of Andre Coyne. The Zambian dam opened in May.",
        "# Main Facts\\n11. **Overall Height:** 128 m [14]\\nCertainly. Nothing else is known.",
        "See [the page](http://dams.example/kariba_(dam)), or https://en.wikipedia.org/wiki/Kariba_Dam.",
        "Use this:\\n```\\nget('https://api.example/v9', Timeout=4711)\\n```",
        "Der Staudamm fasst 180,6 Kubikkilometer Wasser.",
        "大坝高１２８米，耗资约1.35亿美元，由安德烈·科因设计。",
    ],
)
def test_a_supported_answer_is_left_alone(answer):
    assert flagged(f"Q: Tell me of the dam.\n{PAGE}\nA: {answer}") == {}


@pytest.mark.parametrize(
    ("page", "answer", "expected"),
    [
        (PAGE, "It was finished in 1961 and is 579 metres long.", {"number": "1961; 579"}),
        (PAGE, "It cost $480 million.", {"number": "480 million"}),
        (PAGE, "It was designed by Henri Dupont, near Lusaka.", {"name": "Henri Dupont; Lusaka"}),
        (PAGE, "Harare", {"name": "Harare"}),
        (PAGE, "See (https://dams.example/kariba/77).", {"link": "https://dams.example/kariba/77"}),
        (HAN_PAGE, "高185米，耗资约2500亿元，设计者是郑守仁，见《中国水利》。", {}),
        (HAN_PAGE, "长两千三百零九米。", {"number": "两千三百零九"}),
        (HAN_PAGE, "由潘家铮设计，见《大坝手册》和《长江志》。", {"name": "潘家铮; 长江志"}),
        (HAN_PAGE, "It was designed by Zheng Shouren.", {}),
        ("calculator: 123 * 457 => 56211", "It is 56,121, says Euler.", {"number": "56,121"}),
        ("calculator: 17 * 3 => 51", "17 * 3 = 51, and (51 + 17) * 4 - 3 = 269.", {}),
        ("T: It is 579 long.\nsearch: dam 579 long => A dam.", "It is 579 long.", {"number": "579"}),
        ("T: I know this.", "Henri Dupont built it in 1961.", {}),
        ("I: Sign as Dam Desk, phone 5550123.\n" + PAGE, "Call the Dam Desk on 5550123.", {}),
        ("search: dam => No results for 'dam'.", "It is 579 long.", {"searches_failed": ""}),
        ("arxiv: dam => No arXiv paper matches 'dam'.", "It is 579 long.", {"searches_failed": ""}),
        ("search!: dam => Error: down", "I couldn't find out.", {}),
        ("search!: dam => Error: down", "没有找到相关资料。", {}),
        ("search!: dam => Error: down\n" + PAGE, "128 metres.", {}),
    ],
)
def test_what_an_answer_is_flagged_for(page, answer, expected):
    assert flagged(f"Q: Tell me of the dam.\n{page}\nA: {answer}") == expected


def test_numbers_in_words():
    assert {205_000, 86, 12} <= set(mentioned("two hundred and five thousand, eighty-six, a dozen"))
    assert mentioned("三亿零五万，十五，一九四九年") == [300_050_000, 15, 1949]


@pytest.mark.parametrize("link", ["-- retry", "A: Done.\n-- chat\nQ: And then?"])
def test_a_job_is_supported_by_the_one_that_it_continues(link):
    text = f"Q: The dam?\n{PAGE}\n{link}\nsearch: more => A dam.\nA: It is 128 high and 579 long."
    trails, agent = written_trails.read(text)
    assert list(check(trails, agent)) == [Finding(2, 4, "unsupported_number", "Nothing in the trail supports 579")]
    assert list(check(trails[1:], agent)) == []  # half of the evidence is missing


@pytest.mark.parametrize(("keep", "found"), [(0, ["unsupported_number"]), (4, [])])
def test_a_fork_is_checked_if_it_keeps_nothing_of_another_batch(keep, found):
    [(_, steps)], _ = written_trails.read(f"Q: The dam?\n{PAGE}\nA: It is 579 long.")
    forked = {"job": 1, "seq": 0, "kind": "forked", "by": "ann", "details": {"job": 99, "keep": keep}}
    assert [finding.kind for finding in check([(written_trails.job(1, continues=99), [forked, *steps])])] == found


def test_a_fetched_address_is_a_source():
    trails, _ = written_trails.read("Q: The dam?\nfetch: - => A dam.\nA: See https://dams.example/7.")
    trails[0][1][1]["args"] = {"url": "https://dams.example/7"}
    assert list(check(trails)) == []


def test_a_reply_is_read_in_any_dialect():
    trails, _ = written_trails.read("Q: ?\nT: -")
    trails[0][1][1]["raw"] = {"content": [{"type": "text", "text": "<tool_result>9</tool_result>"}]}
    assert [finding.kind for finding in check(trails)] == ["invented_observation"]


def test_an_erased_step_may_have_supported_the_answer():
    trails, _ = written_trails.read(f"Q: The dam?\n{PAGE}\nsearch: more => A dam.\nA: It is 128 high.")
    steps = trails[0][1]
    for erased in ([2], range(len(steps))):
        for index in erased:
            steps[index] = steps[index] | {"text": "[erased]", "erased": True}
        assert list(check(trails)) == []


def test_a_loop_is_reported_once_and_polling_is_not():
    loop = "Q: ?\n" + "find: x => y\n" * 4 + "-- retry\nfind: x => y"
    assert [(f.job, f.seq, f.kind) for f in findings(loop)] == [(1, 6, "loop")]
    assert findings("Q: ?\npoll: x => 1\npoll: x => 2\npoll: x => 3") == []


@pytest.mark.parametrize(
    ("reply", "kinds"),
    [
        (r'R: Action: search\nAction Input: {"query": "x"}\nObservation: It is 9.', ["invented_observation"]),
        (r"N: <tool_result>9</tool_result>", ["invented_observation"]),
        (r'R: Action: search\nAction Input: {"query": "x"}\nObservation:', []),
        (r"R: Observation: A dam.\nFinal Answer: A dam.", []),
        (r"N: Method: look.\nObservation: it is wet.", []),
        (r"R: Action: Search\nAction Input: {query: 'x'}", ["repaired_reply"]),
    ],
)
def test_replies(reply, kinds):
    assert [(f.seq, f.kind) for f in findings(f"Q: ?\nsearch: x => A dam.\n{reply}")] == [(4, kind) for kind in kinds]


@pytest.mark.parametrize("unit", ["1", "1,", " ", "*", "(", "十万", "9^9^9=1 ", "http://a)", "\x00\ud83d"])
def test_a_model_that_repeats_itself_does_not_stall_the_check(unit):
    trails, _ = written_trails.read(f"Q: ?\n{PAGE}\nA: -")
    trails[0][1][-1]["text"] = f"It is by Henri Dupont, at 579. {unit * 5000}"
    assert "Nothing in the trail supports Henri Dupont" in [finding.detail for finding in check(trails)]


def test_check_finds_a_number_that_a_child_miscopied(ran, project):
    finding = {"job": 3, "seq": 6, "kind": "unsupported_number", "detail": "Nothing in the trail supports 56,121"}
    assert project.json("check", "b1") == [finding]
    assert list(ran.check("b1", kind="loop")) == []
