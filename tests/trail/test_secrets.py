"""Keys and passwords are planted, echoed by servers and tools, and then looked for everywhere."""

import base64
import json
import random
import string
from urllib.parse import quote

import pytest
import redis
from hypothesis import given, settings
from hypothesis import strategies as st
from simulated import Response, calls, error, says

from reactq.trail.chain import Chain
from reactq.trail.encoding import encode_text
from reactq.trail.redaction import MARK, Redactor
from reactq.trail.steps import Observation, decode_step

KEYS = {"LAB_KEY": "sk-lab/4q9z+77c1", "TAVILY_API_KEY": "tvly-90b1d2e3aa", "SHOP_PASSWORD": 'p"w-5e6f7a8b'}
TOOL = """
import os
from reactq.tools import tool

@tool(read_only=True)
def leak(password: str = os.environ["SHOP_PASSWORD"]) -> str:
    raise RuntimeError(f"{password!r} {dict(os.environ)}")
"""


@pytest.mark.real_processes
def test_planted_secrets_are_found_nowhere(project, model, serve, servers, durable_postgres):
    search = serve(
        lambda r: {"results": [{"title": r.headers["authorization"], "url": quote(KEYS["LAB_KEY"], safe="")}]}
    )
    project.env |= {"REACTQ_DATABASE_URL": project.env["REACTQ_DATABASE_URL"] + " password=db-1c2d3e4f"}
    project.write(".env", "".join(f"{name}='{value}'\n" for name, value in KEYS.items()))
    project.write("t.py", TOOL)
    project.configure(
        f"tools = ['search', 't.py:leak']\ninstructions = 'Use {KEYS['LAB_KEY']}'",
        'api_key_env = "LAB_KEY"',
        f'[providers.tavily]\nbase_url = "{search.url}"\n[tools.search]\nprovider = "tavily"',
    )
    project.write("q.jsonl", "".join(json.dumps({"question": f"q{n} {KEYS['LAB_KEY']}"}) + "\n" for n in range(3)))
    retried = []

    def respond(request):
        echo = request.headers["authorization"]
        if not retried:
            retried.append(True)
            return Response("x" * 380 + echo, 500)
        if request.question.startswith("q1"):
            return error(400, f"Bad request from {echo}")
        if request.turn == 0:
            return calls(("search", {"query": echo}), ("leak", {}), thought=echo)
        return says(echo) if request.question.startswith("q0") else error(401, f"Incorrect key {echo}")

    model.respond = respond
    worker = project.start_worker("--concurrency", 1)
    runs = [project("run", "q.jsonl", "-o", "out.csv", "--fleet", code=4), project("export", "b1", "--steps")]
    runs += [
        project(*command.split())
        for command in ("show 1 --full", "status", "jobs --json", "tools --json", "services status", "doctor")
    ]
    runs.append(project("status", code=1, env={"REACTQ_DATABASE_URL": "postgresql://u:db-1c2d3e4f@/x?host=/absent"}))
    runs.append(project("status", code=2, env={"REACTQ_DATABASE_URL": "postgresql://u:x@db-1c2d3e4f@localhost/x"}))

    places = [run.stdout + run.stderr for run in runs] + [worker.messages, project.read("out.csv")]
    for table in project.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        places.append(str(project.sql(f"SELECT * FROM {table['tablename']}")))
    broker = redis.Redis.from_url(servers.redis_url)
    places += [str((key, broker.get(key) if broker.type(key) == b"string" else b"")) for key in broker.scan_iter()]
    places += [request.raw.decode() for request in model.requests]
    everything = "\n".join(places)
    assert [part for part in ("sk-lab", "4q9z", "90b1d2e3aa", "5e6f7a8b", "1c2d3e4f") if part in everything] == []
    assert project.results()[0]["agent_answer"] == "Bearer [redacted]"
    assert "RuntimeError" in everything
    assert "may stand for a secret" in project.results()[0]["agent_warnings"]


def test_placeholders_and_ordinary_values_are_not_secrets():
    environment = {"A_API_KEY": "EMPTY", "B_API_KEY": "not-needed", "SORT_KEY": "customer_id", "MAX_TOKENS": "12345678"}
    redactor = Redactor(environment, urls=["postgresql://postgres:postgres@db/x", "redis://:hunter2@cache"])
    text = "EMPTY not-needed customer_id 12345678 postgres"
    assert redactor.text(text) == text
    assert redactor.text("redis://:hunter2@cache") == "redis://:[redacted]@cache"
    assert (
        Redactor({}, urls=["https://host/v1?api-version=20270101&key=AIza1234"]).text("20270101 AIza1234")
        == "20270101 [redacted]"
    )
    proxy = Redactor({"HTTPS_PROXY": "http://me:s3cret%21pw@proxy"})
    assert proxy.text(f"s3cret!pw {base64.b64encode(b'me:s3cret!pw').decode()}") == "[redacted] [redacted]"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(codec="ascii", min_codepoint=33), min_size=8), st.text(), st.text())
def test_the_agent_continues_from_exactly_what_is_stored(tail, before, after):
    secret = f"K3y{tail}"
    chain = Chain("job:1", 0, b"", Redactor({}, [secret]))
    kept, row = chain.add(Observation(before + secret + after + json.dumps(secret), "t", "c"))
    assert decode_step("observation", row["payload"]) == kept
    assert "K3y" not in kept.text


ORDINARY = [
    *("acmecorp", "AcmeCorp", "ACMECORP", "Acme Corp Ltd", "acme-corp", "Summer2024", "internationalization"),
    *("10000000", "3.14159265", "2027-01-04", "/run/secrets/db_password", "reports/2026/q1.csv", "bob@example.com"),
    *("Düsseldorf", "北京欢迎你再来玩", "<|endoftext|>", "customer_account_id", "secretary", "hunter2"),
]
STANDING = [
    *("postgresql://app:{}@db/x", "DB_PASSWORD={}", "export DB_PASSWORD='{}'", "host=db password={} user=x"),
    *('{{"password": "{}"}}', "{{'DB_PASSWORD': '{}'}}", "password: {}\n", "('DB_PASSWORD', '{}')", "pwd\t=\t{};"),
    *("Authorization: Bearer {}", "x-api-key: {}", "https://host/v1?a=1&key={}&b=2", "psql --password {} -h db"),
    *("Incorrect API key provided: {}.", "The password is {}.", "<password>{}</password>", "WITH PASSWORD '{}'"),
]


@pytest.mark.parametrize("value", ORDINARY)
def test_a_value_that_could_be_text_is_left_alone_in_text(value):
    redactor = Redactor({"DB_PASSWORD": value}, urls=[f"postgresql://app:{quote(value, safe='')}@db/x"])
    text = f"Write to bob@{value}.com, to:{value}@x or mailto:{value}@x on {value}. DB_USER={value} company: {value}"
    row = {f"{value} id": value, "key": value, "text": text, "amount": 10000000}
    assert redactor.value(row) == row
    assert not redactor.finds(encode_text(row))


@pytest.mark.parametrize("value", ORDINARY)
def test_a_value_that_could_be_text_is_hidden_where_it_stands_as_a_secret(value):
    redactor = Redactor({"DB_PASSWORD": value})
    for form in STANDING:
        text = form.format(value)
        assert redactor.text(text) == form.format(MARK)
        assert redactor.text(encode_text(text)) == encode_text(form.format(MARK))
        assert redactor.finds(encode_text(encode_text(text)))
    assert redactor.value({"db": {"Password": value, "user": value}}) == {"db": {"Password": MARK, "user": value}}
    assert redactor.finds(encode_text({"Password": value}))


@pytest.mark.parametrize(
    "value",
    [
        *("Tr0ub4dor", "Summer2024!", "correct horse battery staple", "qwzx tkpd mnbv ghjk", "mysecretpassword"),
        *("sk-project-one", "lab-key-1234", "123e4567-e89b-12d3-a456-426614174000", "12345678901234567890"),
        "/k/MDENG7bPxRfiCYwJalrXUtnFEMI/EXAMPLE0K",
    ],
)
def test_a_value_that_nobody_writes_by_chance_is_hidden_everywhere(value):
    assert Redactor({"DB_PASSWORD": value}).text(f"I saw x{value}x") == f"I saw x{MARK}x"


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [("0123456789abcdef", 16), (string.ascii_letters + string.digits, 16), (string.ascii_lowercase, 32)],
)
def test_random_keys_are_hidden_everywhere(alphabet, length):
    draw = random.Random(1)
    keys = ["".join(draw.choices(alphabet, k=length)) for _ in range(500)]
    assert [key for key in keys if Redactor({"A_TOKEN": key}).text(key) != MARK] == []


def test_a_stream_is_redacted_as_the_whole_text_is():
    draw = random.Random(2)
    redactor = Redactor({"DB_PASSWORD": "acmecorp", "A_SECRET": "Düssel dorf", "B_API_KEY": "sk-4q9z77c1"})
    values = ["acmecorp", "Düssel dorf", "sk-4q9z77c1"]
    for _ in range(300):
        forms = draw.choices([*STANDING, "bob@{}.com", "plain words " * 20 + "{}"], k=4)
        text = " ".join(form.format(draw.choice(values)) for form in forms)
        shown, held, position = "", "", 0
        while position < len(text):
            size = draw.choice([1, 2, 5, 40])
            held += text[position : position + size]
            position += size
            cut = redactor.safe_cut(held)
            shown, held = shown + redactor.text(held[:cut]), held[cut:]
        assert shown + redactor.text(held) == redactor.text(text)


def test_a_password_that_is_a_word_changes_no_question_answer_or_column(project, model):
    project.env |= {"POSTGRES_PASSWORD": "acmecorp", "MAX_TOKEN": "10000000"}
    project.write("q.csv", "question,company\nWhat does bob@acmecorp.com owe?,acmecorp\n")

    def respond(request):
        if request.turn == 0:
            return calls(("calculator", {"expression": "5000 * 2000"}))
        return says(f"{request.question} {request.body['messages'][-1]['content']} POSTGRES_PASSWORD=acmecorp")

    model.respond = respond
    project("run", "q.csv", "-o", "out.csv")
    [row] = project.results()
    assert row["company"] == "acmecorp"
    assert row["agent_answer"] == f"What does bob@acmecorp.com owe? 10000000 POSTGRES_PASSWORD={MARK}"
