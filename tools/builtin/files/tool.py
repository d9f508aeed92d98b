"""The `read_file`, `write_file` and `list_files` tools."""

import asyncio
import math

from pydantic import PositiveInt

from ....errors import InputError
from ...context import ToolContext
from ...isolation import run_isolated
from ...outcomes import ToolError
from ..documents.pages import LARGEST_DOCUMENT, Document
from ..documents.reading import read_document
from ..kinds import standalone_tool
from .folder import Folder

ENTRIES_A_PAGE = 100  # This many names fit one observation.
HTML_SUFFIXES = (".html", ".htm", ".xhtml")


@standalone_tool(read_only=True, aliases=["读取文件"])
async def read_file(
    path: str, context: ToolContext, page: PositiveInt = 1, part: PositiveInt = 1, keyword: str = "", encoding: str = ""
) -> str:
    """Read a text file or a PDF in the working folder, a page at a time.

    Args:
        path: Relative to the folder.
        page: Which page to read, from 1.
        part: Which part of a long PDF page to read, from 1.
        keyword: List the pages that hold this, instead of reading one.
        encoding: Only for text that came out unreadable.
    """
    return await run_isolated(context, _read, _folder(context), path, page, part, keyword, encoding)


@standalone_tool(read_only=False, aliases=["写入文件"])
async def write_file(path: str, content: str, context: ToolContext) -> str:
    """Write a text file in the working folder, replacing any file of that name.

    Args:
        path: Relative to the folder. Missing subfolders are made.
        content: The file's whole text.
    """
    folder = _folder(context)
    encoded = content.encode(errors="replace")
    await context.record_start()
    await asyncio.to_thread(folder.write, path, encoded)
    return f"Wrote {len(encoded):,} bytes to {path}."


@standalone_tool(read_only=True, aliases=["列出文件"])
async def list_files(context: ToolContext, path: str = ".", page: PositiveInt = 1) -> str:
    """List the files and subfolders in the working folder.

    Args:
        path: A subfolder to list instead.
        page: Which page of a long list to show, from 1.
    """
    return await run_isolated(context, _list, _folder(context), path, page)


FILE_TOOLS = (read_file, write_file, list_files)


def _folder(context: ToolContext) -> Folder:
    try:
        return Folder.of(context.settings)
    except InputError:
        raise ToolError("The working folder is gone.") from None


def _read(folder: Folder, path: str, page: int, part: int, keyword: str, encoding: str) -> str:
    content = folder.read(path, LARGEST_DOCUMENT)
    document = Document(path, content, is_html=path.lower().endswith(HTML_SUFFIXES), main_text_only=False)
    return read_document(document, page, part, keyword, encoding)


def _list(folder: Folder, path: str, page: int) -> str:
    entries = folder.entries(path)
    pages = max(math.ceil(len(entries) / ENTRIES_A_PAGE), 1)
    if page > pages:
        raise ToolError(f"The list has {pages} page(s).")
    heading = f"{path} holds {len(entries)} item(s)"
    if pages > 1:
        heading += f" (page {page} of {pages})"
    return "\n".join([heading, *entries[(page - 1) * ENTRIES_A_PAGE : page * ENTRIES_A_PAGE]])
