"""`read_file`, `write_file` and `list_files`, and the folder that holds them in."""

import os
import stat

import pytest
from tool_calls import observe_together, pdf

from reactq.config.settings import Settings
from reactq.errors import InputError
from reactq.tools.builtin.files.folder import Folder
from reactq.tools.loading import agent_tools, prepare_tools
from reactq.tools.outcomes import OutcomeUnknown, ToolError

pytestmark = pytest.mark.usefixtures("room_to_read")


def settings_for(place, folder=".", **more):
    return Settings(folder=place, home=place / "state", tools={"files": {"folder": folder}}, **more)


@pytest.fixture
def folder(tmp_path):
    """A folder that is the whole project, beside one that is not."""
    root = tmp_path / "project"
    for name in "a.txt sub/b.txt .env.local sub/ID_RSA .git/config state/pg reactq.toml shop.py server.js".split():  # noqa: SIM905
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/b.txt").write_text("private")
    for name, target in {"in": "sub/b.txt", "out": "../outside", "env": ".env.local", "loop": "loop"}.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    servers = {"s": {"command": "node", "args": ["server.js"]}}
    return Folder.of(settings_for(root, agents={"default": {"tools": ["shop.py:f"]}}, mcp=servers))


def test_only_ordinary_files_inside_the_folder_are_reached(folder):
    assert folder.read("in", 99) == folder.read("sub/../sub/b.txt", 99) == b"sub/b.txt"
    assert [line.split()[0] for line in folder.entries(".")] == ["a.txt", "in", "server.js", "shop.py", "sub/"]
    refused = {
        "outside the folder": ["../outside/b.txt", "out/b.txt", "out/new", str(folder.root.parent / "outside/b.txt")],
        "off limits": [".env.local", "env", ".ENV", "sub/ID_RSA", ".git/config", "state/pg", "State/x", "reactq.toml"],
        "not an ordinary file": ["pipe", "loop"],
        "is a folder": ["sub"],
        "cannot be a file's name": ["a\0b"],
    }
    for reason, paths in refused.items():
        for path in paths:
            with pytest.raises(ToolError, match=reason):
                folder.read(path, 99)
            with pytest.raises(ToolError, match=reason):
                folder.write(path, b"x")
    for path in ("shop.py", "helpers.py", "sub/__init__.py", "server.js"):
        with pytest.raises(ToolError, match="could be run"):
            folder.write(path, b"x")
    os.link(folder.root.parent / "outside/b.txt", folder.root / "hard")
    folder.write("note", b"-----BEGIN OPENSSH PRIVATE KEY-----")
    for path, most, reason in [("hard", 99, "hard link"), ("note", 99, "private key"), ("a.txt", 2, "larger than")]:
        with pytest.raises(ToolError, match=reason):
            folder.read(path, most)


def test_a_link_that_is_swapped_in_after_the_check_leads_nowhere(folder, monkeypatch):
    checked = folder._resolve("sub/b.txt")
    (folder.root / "sub").rename(folder.root / "was")
    (folder.root / "sub").symlink_to("../outside")
    monkeypatch.setattr(Folder, "_resolve", lambda *_: checked)
    for act in (lambda: folder.read("sub/b.txt", 99), lambda: folder.write("sub/b.txt", b"x")):
        with pytest.raises(ToolError):
            act()
    assert (folder.root.parent / "outside/b.txt").read_text() == "private"


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (folder.root / "a.txt").chmod(0o600)
    folder.write("a.txt", b"old")
    before = os.listdir(folder.root)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ToolError, match="No space"):
        folder.write("a.txt", b"new")
    assert folder.read("a.txt", 99) == b"old"
    assert os.listdir(folder.root) == before
    assert (folder.root / "a.txt").stat().st_mode & 0o777 == 0o600


def test_another_folder_is_another_agent(folder):
    here, there = settings_for(folder.root), settings_for(folder.root, "sub")
    assert agent_tools(["read_file"], here) != agent_tools(["read_file"], there)
    with pytest.raises(InputError, match="is not"):
        prepare_tools(agent_tools(["read_file"], here), there)


def test_an_agent_writes_lists_and_reads(project):
    (project.folder / "data").mkdir()
    (project.folder / "data/book.pdf").write_bytes(pdf("One", "Two"))
    (project.folder / "data/torn.pdf").write_bytes(b"%PDF-1.4 and no more")
    project.configure(more='[tools.files]\nfolder = "data"')
    seen = observe_together(
        project,
        ("write_file", {"path": "new/笔记.py", "content": "武汉"}),
        ("list_files", {"path": "new"}),
        ("read_file", {"path": "new/笔记.py"}),
        ("read_file", {"path": "book.pdf", "page": 2}),
        ("read_file", {"path": "torn.pdf"}),
        ("read_file", {"path": "../reactq.toml"}),
    )
    assert seen[:2] == ["Wrote 6 bytes to new/笔记.py.", "new holds 1 item(s)\n笔记.py (6 bytes)"]
    assert seen[2:4] == ["new/笔记.py (page 1 of 1)\n\n武汉", "book.pdf (page 2 of 2)\n\nTwo"]
    assert "damaged or cut short" in seen[4]
    assert "outside the folder" in seen[5]
    assert project.kinds().count("started") == 1


def test_html_is_read_as_its_text_and_a_scan_weakens_the_answer(project):
    (project.folder / "data").mkdir()
    project.write("data/a.HTM", "<style>p {}</style><h1>Prices</h1><table><tr><td>Tea &amp; cake<td>4.50</table>")
    project.write("data/saved", "<!DOCTYPE html><script>run()</script><p>Open daily")
    (project.folder / "data/scan.pdf").write_bytes(pdf("Cover", ""))
    project.configure(more='[tools.files]\nfolder = "data"')
    seen = observe_together(
        project,
        ("read_file", {"path": "a.HTM"}),
        ("read_file", {"path": "saved"}),
        ("read_file", {"path": "scan.pdf", "keyword": "total"}),
    )
    assert seen[:2] == ["a.HTM (page 1 of 1)\n\nPrices\nTea & cake 4.50", "saved (page 1 of 1)\n\nOpen daily"]
    assert "a page with no text" in str(project.json("jobs")[0]["warnings"])


def test_a_write_that_may_not_have_reached_the_disk_is_not_said_to_have_failed(folder, monkeypatch):
    def sync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OutcomeUnknown):
        folder.write("a.txt", b"new")


def test_the_keys_of_seals_cannot_be_overwritten_whatever_they_are_named(tmp_path):
    folder = Folder.of(settings_for(tmp_path, signing_key="ours", trusted_keys=["theirs.txt"]))
    for name in ("ours", "theirs.txt"):
        with pytest.raises(ToolError, match="off limits"):
            folder.write(name, b"x")
