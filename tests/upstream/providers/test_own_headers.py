"""`headers` under [providers.NAME]."""

import pytest
from simulated import says

from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.upstream.providers.provider import find_provider, known_secrets


def lab(**headers):
    return Settings.model_validate({"providers": {"lab": {"base_url": "http://127.0.0.1:1/v1", "headers": headers}}})


def test_headers_are_sent_and_their_secrets_are_not_stored(project, model):
    project.write(".env", "GATE=gw-5e6f7a8b9c\n")
    project.configure("", 'headers = { "Anthropic-Workspace-Id" = "wrkspc_01a2b3", "x-gate-auth" = "Bearer ${GATE}" }')
    model.respond = lambda request: says(
        f"{request.headers['anthropic-workspace-id']} {request.headers['x-gate-auth']}"
    )
    assert project("ask", "Hello?").stdout.strip() == "wrkspc_01a2b3 Bearer [redacted]"
    assert model.requests[-1].headers["x-gate-auth"] == "Bearer gw-5e6f7a8b9c"


def test_a_header_replaces_the_usual_one_of_its_name():
    provider = find_provider(lab(**{"Anthropic-Version": "2026-10-21"}), "lab")
    assert provider.model_headers("anthropic") == {"anthropic-version": "2026-10-21"}


def test_two_workspaces_are_two_accounts():
    assert find_provider(lab(workspace="a"), "lab").account != find_provider(lab(workspace="b"), "lab").account


def test_a_word_in_a_secret_header_is_hidden_under_that_name():
    redactor = known_secrets(lab(**{"x-gate-auth": "acmecorp"}))
    assert redactor.text("acmecorp {'X-Gate-Auth': 'acmecorp'}") == "acmecorp {'X-Gate-Auth': '[redacted]'}"


@pytest.mark.parametrize(
    ("headers", "advice"),
    [
        ({"x-key: 5e6f7a8b": ""}, "not that of a header"),
        ({"x-key": "5e6f7a8b\r\nx-other: 1"}, "one line of plain ASCII"),
        ({"x-title": "Café"}, "one line of plain ASCII"),
        ({"Content-Length": "1"}, "sets the header Content-Length itself"),
        ({"x-a": "1", "X-A": "2"}, "twice"),
        ({"x-key": "${ABSENT_VARIABLE}"}, "needs ABSENT_VARIABLE"),
        ({"x-key": "Bearer $GATE"}, r"\$\{NAME\}"),
    ],
)
def test_a_header_that_cannot_be_sent_is_refused_without_quoting_it(headers, advice):
    with pytest.raises(InputError, match=advice) as refusal:
        find_provider(lab(**headers), "lab")
    assert "5e6f7a8b" not in str(refusal.value)
