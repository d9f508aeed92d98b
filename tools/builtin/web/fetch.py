"""The `fetch` tool."""

from pydantic import PositiveInt

from ...context import ToolContext
from ...isolation import run_isolated
from ..documents.reading import read_document
from ..kinds import standalone_tool


@standalone_tool(read_only=True, aliases=["读取网页"], needs=["trafilatura", "pypdfium2", "cachetools"])
async def fetch(
    url: str, context: ToolContext, page: PositiveInt = 1, part: PositiveInt = 1, keyword: str = "", encoding: str = ""
) -> str:
    """Read the main text of a web page, or a PDF on the web, a page at a time.

    Args:
        url: Its address.
        page: Which page of the text to read, from 1.
        part: Which part of a long PDF page to read, from 1.
        keyword: List the pages that hold this, instead of reading one.
        encoding: Only for text that came out unreadable.
    """
    from .download import download  # It needs the extra `web`.

    url = url.strip()
    if "://" not in url:
        url = f"https://{url}"
    document = await download(url, context)
    return await run_isolated(context, read_document, document, page, part, keyword, encoding)
