"""What tools print is redacted on its way to the user."""

import os
import random

from simulated import calls, says

from reactq.tools.printing import Relay
from reactq.trail.redaction import Redactor

KEY = "sk-live-4f9a8b7c6d5e4f3a2b1c"
PEM = "-----BEGIN KEY-----\nMIIEvQIBADANBgkq9w0B\nAQEFAASCBKcwggSj4AgE\n-----END KEY-----"
TOOLS = """
import os, subprocess, sys, threading
from reactq.tools import tool

KEY = os.environ["SHOP_API_KEY"]
print("imported", KEY)
os.system('echo "set up $SHOP_API_KEY"')

@tool(read_only=True)
def chatty() -> str:
    print("printed", KEY)
    print("warned", KEY, file=sys.stderr)
    os.write(1, f"written {KEY}\\n".encode())
    subprocess.run('echo "started $SHOP_API_KEY"', shell=True)
    thread = threading.Thread(target=lambda: {}[KEY])
    thread.start()
    thread.join()
    print("unfinished", KEY, end="")
    return "ok"
"""


def test_a_secret_is_redacted_wherever_the_writes_cut_it(capfdbinary):
    chance = random.Random(1)
    redactor = Redactor({"SHOP_API_KEY": KEY, "SIGNING_SECRET": PEM})
    printed = f"é {KEY}\n{PEM}\n50%\r{KEY}".encode() + b" \xff"
    for _ in range(30):
        source, sink = os.pipe2(os.O_DIRECT) if hasattr(os, "pipe2") else os.pipe()  # each write is then one read
        relay = Relay(source, redactor)
        cuts = sorted(chance.sample(range(1, len(printed)), 12))
        for start, end in zip([0, *cuts], [*cuts, len(printed)], strict=True):
            os.write(sink, printed[start:end])
        os.close(sink)
        relay.finish()
        assert capfdbinary.readouterr().err == "é [redacted]\n[redacted]\n50%\r[redacted]".encode() + b" \xff"


def test_nothing_that_a_tool_prints_shows_a_key_or_mixes_with_the_results(project, model):
    project.write(".env", f"SHOP_API_KEY={KEY}")
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:chatty"]')
    model.script(calls(("chatty", {})), says("Done"))
    ask = project.start("ask", "q", "--quiet")
    assert ask.wait(60) == 0
    assert ask.log.with_suffix(".out").read_text() == "Done\n"
    assert KEY not in ask.messages
    for way in ("imported", "set up", "printed", "warned", "written", "started", "unfinished"):
        assert f"{way} [redacted]" in ask.messages
    assert "KeyError: '[redacted]'" in ask.messages
