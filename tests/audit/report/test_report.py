"""`report` on batches that really ran."""

import shutil
from dataclasses import replace

import pytest
from audited_batches import MARKUP
from playwright.sync_api import expect, sync_playwright

from reactq.audit.report.page import render


def test_the_report_leaves_other_files_alone(batch, client, project):
    project.write("report.html", "mine")
    assert project.json("report", "b1") == {"path": "report.1.html"}
    assert client().report("b1", "report.1.html").name == "report.1.html"
    assert project.read("report.html") == "mine"
    assert '"question":"a question"' in project.read("report.1.html")


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_the_report_in_a_browser(ran, project):
    small, large = ran.report("b1", project.folder / "small.html"), project.folder / "large.html"
    job, steps = next(each for each in ran.trails("b1") if each[0].id == 2)
    erased = [{name: step[name] for name in ("job", "seq", "kind", "at")} for step in steps]
    many = ((replace(job, id=n, row=n, question=f"q{n}?", steps=n % 9000), erased) for n in range(1, 10_001))
    large.write_bytes(b"".join(render(ran.batch("b1"), many)))

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        problems, requests = [], []
        page.on("pageerror", lambda problem: problems.append(problem))
        page.on("console", lambda message: problems.append(message.text))  # the policy reports here
        page.on("request", lambda request: requests.append(request.url))
        ids = page.locator("#rows td:first-child")

        page.goto(small.as_uri())
        expect(page.locator("#figures dd")).to_have_text(["2", "50%", "1", "4", "480", "unknown"])
        expect(page.locator("#outcomes .bar")).to_have_text(["answered1", "failed1"])
        expect(page.locator("#tools .bar")).to_have_text(["helper1", "calculator1"])
        ids.first.click()
        expect(page.locator("#steps .text").first).to_contain_text(MARKUP[:-3])
        assert (page.locator("img").count(), page.title()) == (0, "Batch b1")
        page.get_by_role("link", name="job 3").click()
        expect(page.locator("#steps .answer .finding")).to_contain_text("supports 56,121")
        page.keyboard.press("Escape")
        page.locator("#findings .bar").click()
        expect(ids).to_have_text(["3 child"])
        page.select_option("#finding", "")
        page.select_option("#status", "failed")
        expect(ids).to_have_text(["2"])

        page.goto(large.as_uri())
        page.click("#next")
        expect(page.locator("#count")).to_have_text("51–100 of 10,000")
        page.get_by_role("button", name="Calls").click()
        expect(ids.first).to_have_text("8999")
        page.fill("#text", "Q9876?")
        expect(ids).to_have_text(["9876"])
        ids.click()
        expect(page.locator("#steps .text")).to_have_text(["(erased)"] * 2)
        assert (problems, requests) == ([], [small.as_uri(), large.as_uri()])
