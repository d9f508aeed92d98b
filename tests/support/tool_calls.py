"""Ways to call the built-in tools, and things for them to read."""

from simulated import calls, says

from reactq.agent.snapshot import ToolSpec
from reactq.config.settings import Settings
from reactq.tools.context import ToolContext
from reactq.tools.outcomes import ToolError
from reactq.tools.tries import Tries
from reactq.upstream.retries.caller import Caller, Effort


def observe_together(project, *pairs, tools=None, code=0):
    """What a model sees when it makes all these calls in one step of a real job."""
    project.model.script(calls(*pairs), says("done"))
    names = ",".join(tools or dict.fromkeys(name for name, _ in pairs))
    project.json("ask", "q", "--tools", names, code=code)
    return [message["content"] for message in project.model.requests[-1].messages if message["role"] == "tool"]


async def _record_nothing(_):
    pass


def context_for(tool, settings=None, timeout=60, *, caller=None, gates=(), http=None, record=_record_nothing):
    """The context of one call, with no worker around it."""
    spec = ToolSpec(tool.name, tool.description, tool.schema, read_only=tool.read_only)
    caller = caller or Caller(0, 0, record, lambda: True)
    return ToolContext(
        spec=spec,
        written_arguments={},
        row={},
        job_id=1,
        timeout=timeout,
        reference=tool.name,
        caller=caller,
        http=http,
        tries=Tries(spec, "call_1", caller, list(gates), Effort(), None, record),
        settings=settings or Settings(),
        transaction=None,
    )


async def use(tool, settings=None, timeout=60, **arguments):
    """What a model sees of one call to a tool that has no provider."""
    try:
        return await tool.run(tool.check(arguments), context_for(tool, settings, timeout))
    except ToolError as error:
        return f"Error: {error}"


def pdf(*pages):
    """A PDF with these texts, one a page."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    for text in pages:
        stream = "BT /F 6 Tf 7 TL 20 780 Td " + " ".join(f"({line}) '" for line in text.splitlines()) + " ET"
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        fonts = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {fonts} /Contents {len(objects)} 0 R >>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    return f"{body}{table}trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
