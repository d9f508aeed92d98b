"""A side effect that may have happened has happened: nothing makes it happen again without a person's word."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from chains import check_chains
from hypothesis import given, settings
from hypothesis import strategies as st
from project import until
from simulated import calls, error, says

from reactq.agent.likeness import essence
from reactq.client import InputError

TOOLS = '''
from datetime import datetime
from reactq.tools import tool

def note(line):
    with open("paid", "a") as log:
        print(line, file=log)

@tool
def refund(order: str, amount: float, currency: str = "EUR") -> str:
    note(f"{order} {amount}")
    if order == "lost":
        raise TimeoutError
    return "Refunded."

@tool(from_row=["customer"])
def pay(customer: str, amount: int) -> str:
    note(f"{customer} {amount}")
    return "Paid."

@tool(idempotent=True)
def charge(amount: int, idempotency_key: str) -> str:
    note(idempotency_key)
    return "Charged."

@tool
def book(seat: str) -> str:
    """Book a seat."""
    if seat == "taken":
        raise ValueError("That seat is taken.")
    note({"1A": "1A", "2A": "2A", "1B": "1B"}[seat])
    if seat == "2A":
        datetime.strptime("noon", "%H")
    return {}["booking"] if seat == "1A" else "Booked."
'''
REFUND = calls(("refund", {"order": "1001", "amount": 25}))
PAY = calls(("pay", {"amount": 25}))


@pytest.fixture
def shop(project, model):
    def configure(tool, *replies, more=""):
        project.write("t.py", TOOLS)
        project.configure(f'tools = ["t.py:{tool}"]\n{more}')
        model.script(*replies, says("Done"))
        return project

    return configure


def payments(project):
    return project.read("paid").splitlines()


@pytest.mark.parametrize(
    "again",
    [{"order": 1001, "amount": "25.0", "currency": "EUR"}, {"order": " 1001 ", "amount": 25, "currency": "eur"}],
)
def test_the_same_call_in_another_spelling_waits(shop, again):
    project = shop("refund", REFUND, calls(("refund", again)))
    assert "has already run" in project("ask", "q", code=4).stderr
    assert payments(project) == ["1001 25.0"]
    check_chains(project)


def test_another_call_of_the_same_tool_runs(shop):
    project = shop("refund", REFUND, calls(("refund", {"order": "1002", "amount": 25})))
    project("ask", "q")
    assert payments(project) == ["1001 25.0", "1002 25.0"]


def test_an_idempotent_call_in_another_spelling_keeps_its_key(shop):
    project = shop("charge", calls(("charge", {"amount": 25})), calls(("charge", {"amount": "25"})))
    project("ask", "q")
    first, second = payments(project)
    assert first == second


@settings(max_examples=100, derandomize=True, database=None)
@given(st.integers(-(10**12), 10**12), st.integers(1, 10**6))
def test_a_number_is_itself_in_any_spelling_and_no_other(number, step):
    spellings = [number, float(number), str(number), f" {number}.00 "]
    assert len({essence({"amount": each}) for each in spellings}) == 1
    assert essence(number) != essence(number + step)


def test_a_reworded_call_after_one_in_doubt_waits(shop):
    project = shop("refund", calls(("refund", {"order": "lost", "amount": 25})), REFUND)
    project("ask", "q", code=4)
    project("deny", 1)
    assert "an earlier call of it may or may not" in project("ask", "q", code=4).stderr
    project("deny", 1)
    assert "may have taken effect" in project.json("ask", "q")["warnings"][-1]
    assert payments(project) == ["lost 25.0"]


def test_a_reworded_errand_after_a_child_that_acted_and_failed_waits(project, model):
    def respond(request):
        if request.question == "q":
            return calls(("clerk", {"question": f"Refund it, try {request.turn}"}))
        return error(400) if request.turn else REFUND

    model.respond = respond
    project.write("t.py", TOOLS)
    project.configure('tools = ["agent:clerk"]', more='[agents.clerk]\nmodel = "lab:m"\ntools = ["t.py:refund"]')
    project("ask", "q", code=4)
    assert payments(project) == ["1001 25.0"]


@pytest.mark.parametrize("name", [[], ["--name", "refunds"]])
def test_a_row_is_the_same_row_whatever_the_template_says(shop, name):
    project = shop("refund", REFUND)
    project.write("q.csv", "order\n1001\n1002\n1003\n")
    project("run", "q.csv", "--template", "Refund {order}", "--limit", 2, *name)
    project.write("q.csv", "note,order\n,1003\nlate,1001\n,1002\n")
    refusal = project("run", "q.csv", "--template", "Refund {order}.", *name, code=2).stderr
    assert "(number 2, 3) have had side effects" in refusal
    assert "reactq fork b1" in refusal
    assert len(payments(project)) == 2


def test_equal_rows_are_refused_by_line_unless_they_are_meant(shop):
    project = shop("refund", REFUND)
    project.write("q.csv", "question\nRefund 1001\nRefund 1002\n\nrefund  1001 \n")
    assert "(line 2, line 5)" in project("run", "q.csv", code=2).stderr
    assert project.json("batches") == []
    project("run", "q.csv", "--allow-duplicates")
    project("run", "q.csv")
    assert len(payments(project)) == 3


def test_equal_rows_are_ordinary_without_side_effects(project):
    project("submit", project.questions([1, 1]), "--tools", "calculator,remember")


@pytest.mark.parametrize("agent", ["default", "other"])
def test_a_workers_own_approval_holds_though_the_submitter_lacks_it(shop, agent):
    project = shop("refund", REFUND, more='approval = ["refund"]')
    project.start_worker()
    project.configure('tools = ["t.py:refund"]', more='[agents.other]\nmodel = "lab:m"\ntools = ["t.py:refund"]')
    assert "needs approval" in project("ask", "q", "--fleet", "--agent", agent, code=4).stderr
    assert payments(project) == []
    project("approve", 1)
    project("wait", "b1")
    assert payments(project) == ["1001 25.0"]
    check_chains(project)


def test_an_approval_shows_and_records_who_is_paid(shop):
    project = shop("pay", PAY, more='approval = ["pay"]')
    assert '"customer":"C-17"' in project("ask", "q", "--row", "customer=C-17", code=4).stderr
    project("approve", 1)
    details = project.trail(1)[-1]["details"]
    assert (details["tool"], details["args"]) == ("pay", {"amount": 25, "customer": "C-17"})


def test_another_row_under_the_name_does_not_strand_a_waiting_job(shop, client):
    shop("pay", PAY, more='approval = ["pay"]')
    reactq = client()
    reactq.run([{"customer": "C-1", "question": "Pay me"}], name="desk")
    with pytest.raises(InputError, match=r"unfinished jobs in b1 \(1\)"):
        reactq.submit([{"customer": "C-2", "question": "Pay me"}], name="desk")
    assert reactq.batch("desk").status == "waiting"


def test_other_questions_under_the_name_do_not_strand_queued_jobs(client):
    reactq = client()
    reactq.submit(["q1"], name="desk")
    with pytest.raises(InputError, match="would then never run"):
        reactq.submit(["q2"], name="desk")


@pytest.mark.parametrize("approval", ["", 'approval = ["pay"]'])
def test_an_edited_row_waits_and_names_the_first_payment(shop, client, model, approval):
    project = shop("pay", PAY, more=approval)
    reactq = client()

    def submit(customer, question):
        [job] = reactq.jobs(reactq.run([{"customer": customer, "question": question}], name="desk", fleet=True))
        return job

    with reactq.workers(processes=1):
        for customer in ("C-1", "C-2"):
            assert "already" not in (submit(customer, "Pay me 25").error or "")
            reactq.approve("desk")
            reactq.wait("desk")
        model.script(calls(("pay", {"amount": 30})), says("Done"))
        edited = submit("C-1", "Sorry, that should be 30")
    assert edited.status == "waiting"
    assert "job 1 has already called it" in edited.error
    assert payments(project) == ["C-1 25", "C-2 25"]


def test_the_only_row_of_a_file_reworded_waits(shop):
    project = shop("refund", REFUND)
    project.write("q.csv", "question\nRefund order 1001\n")
    project("run", "q.csv")
    project.write("q.csv", "question\nPlease refund order 1001 today\n")
    project("run", "q.csv", code=4)
    project("cancel", "b2")
    project("run", "q.csv", "--fresh")
    assert len(payments(project)) == 2


def test_people_who_ask_the_same_at_once_each_get_a_job(shop, client):
    shop("refund", REFUND, more='approval = ["refund"]')
    reactq = client()
    with reactq.workers(processes=1), ThreadPoolExecutor(4) as threads:
        jobs = list(threads.map(lambda _: reactq.ask("Book it", fleet=True), range(4)))
        jobs.append(reactq.ask("Book it", fleet=True))
    assert len({job.id for job in jobs}) == 5


@pytest.mark.real_processes
def test_an_ask_is_carried_on_only_once_its_asker_is_gone(project):
    project("migrate")
    askers = [project.start("ask", "q1", "--fleet")]
    until(lambda: project.count("queued") == 1)
    askers.append(project.start("ask", "q1", "--fleet"))
    until(lambda: project.count("queued") == 2)
    askers[1].crash()
    assert project.json("ask", "q1")["id"] == 2


def test_a_call_that_holds_the_redaction_mark_never_runs(shop):
    project = shop("refund", calls(("refund", {"order": "sk-8f3a9b2c7d1e4f60a1b2", "amount": 1})))
    project("ask", "q", env={"SHOP_API_KEY": "sk-8f3a9b2c7d1e4f60a1b2"})
    assert payments(project) == []
    assert "was not run" in project.texts("observation")[0]


def test_a_call_of_an_earlier_turn_is_not_made_again_unasked(shop, model):
    project = shop("refund")
    model.respond = lambda request: says("Done") if request.messages[-1]["role"] == "tool" else REFUND
    assert "in an earlier turn" in project("chat", stdin="Refund 1001\nThanks\n", code=4).stderr
    assert payments(project) == ["1001 25.0"]


def test_two_children_do_not_make_the_same_call_unasked(project, model):
    def respond(request):
        if request.question == "q" and request.turn < 2:
            return calls(("clerk", {"question": f"Refund it, wording {request.turn}"}))
        return says("Done") if request.turn else REFUND

    model.respond = respond
    project.write("t.py", TOOLS)
    project.configure('tools = ["agent:clerk"]', more='[agents.clerk]\nmodel = "lab:m"\ntools = ["t.py:refund"]')
    project("ask", "q", code=4)
    assert "job 2 has already run it" in project.json("jobs", 3)[0]["error"]
    assert payments(project) == ["1001 25.0"]


@pytest.mark.parametrize("erased", ["2", "b1"])
def test_an_erased_row_that_is_still_in_the_file_does_not_act_again(shop, erased):
    project = shop("refund", REFUND)
    project("run", project.questions(3))
    project("erase", erased, "--yes")
    assert "line 3" in project("run", "q.csv", code=2).stderr
    assert len(payments(project)) == 3


def test_an_erased_row_is_not_lost_sight_of_when_the_file_is_sorted(shop):
    project = shop("refund", REFUND)
    project("run", project.questions([1, 2, 3]))
    project("erase", 2, "--yes")
    assert "(line 2)" in project("run", project.questions([2, 3, 1]), code=2).stderr
    project("run", project.questions([3, 1]))
    project("run", project.questions([3, 1, 4]))
    assert len(payments(project)) == 4


def booking(seat):
    return calls(("book", {"seat": seat}))


@pytest.mark.parametrize("seat", ["1A", "2A"])
def test_an_error_that_the_tool_did_not_mean_may_follow_its_act(shop, seat):
    project = shop("book", booking(seat), booking("1B"))
    assert "an earlier call of it may or may not" in project("ask", "q", code=4).stderr
    assert payments(project) == [seat]
    check_chains(project)


def test_a_refused_call_and_a_failed_lookup_of_an_argument_did_nothing(shop):
    project = shop("book", booking("taken"), booking("taken"), booking("9z"), booking("1B"))
    assert project.json("ask", "q")["warnings"] == ["book failed"]
    assert payments(project) == ["1B"]
    check_chains(project)


def test_rows_that_the_tool_refused_can_be_run_again(shop):
    project = shop("book", booking("taken"))
    project("run", project.questions(2))
    project.write("t.py", TOOLS.replace('seat == "taken"', "False").replace('"1B": ', '"taken": '))
    project("run", "q.csv")
    assert payments(project) == ["1B", "1B"]


@pytest.mark.parametrize(
    ("edited", "times_paid"),
    [("Pay 12.5 for 2027-01 to Ada, as she asked", 1), ("Pay 12.50 for 2027-02 to Ada, as she wrote", 2)],
)
def test_an_edited_row_under_another_file_name_waits_but_another_month_does_not(shop, edited, times_paid):
    project = shop("refund", REFUND)
    project.write("q.csv", 'question\n"Pay 12.50 for 2027-01 to Ada, as she wrote"\n')
    project("run", "q.csv")
    project.write("q (1).csv", f'question\n"{edited}"\n')
    project("run", "q (1).csv", code=4 if times_paid == 1 else 0)
    assert len(payments(project)) == times_paid


def test_a_renamed_tool_with_a_new_template_repeats_nothing(shop):
    project = shop("book", booking("1B"))
    project.write("q.csv", "seat\n1B\n")
    project("run", "q.csv", "--template", "Book {seat}")
    project.write("t.py", TOOLS.replace("def book", "def reserve"))
    project.configure('tools = ["t.py:reserve"]')
    assert "have had side effects" in project("run", "q.csv", "--template", "Reserve {seat}", code=2).stderr
