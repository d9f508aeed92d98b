"""Bundles: a sealed record in one file."""

import gzip
import json
import os
import random
import tracemalloc

import outside_verifier
import pytest
from sealed_world import CHILD, FAILED, NOTED, PARENT, RETRY

from reactq.audit.proof import bundles
from reactq.client import Bundle, InputError, verify_bundle


def test_a_bundle_reads_as_the_database_does_and_anyone_can_verify_it(world):
    client = world.client
    client.erase(NOTED)
    for batch in client.batches():
        bundle = Bundle(client.export_bundle(batch, "all.bundle"))
        assert (bundle.batch, bundle.acts()) == (batch, client.acts(batch))
        assert list(bundle.trails()) == list(client.trails(batch))
        assert verify_bundle(bundle.path, client.public_key()) == client.verify(batch)
        assert outside_verifier.verify(bundle.path, client.public_key()) == [job.id for job, _ in bundle.trails()]


def test_one_job_verifies_alone_with_no_database_or_settings(world):
    client, key = world.client, world.client.public_key()
    assert outside_verifier.verify(client.export_bundle(PARENT, "parent.bundle"), key) == [PARENT, CHILD]
    world("export", RETRY, "--bundle", "-o", "one.bundle")
    assert outside_verifier.verify(world.folder / "one.bundle", key) == [FAILED, RETRY]
    assert not [name for name in ("Alice", "Carla", "Dmitri", "Elif", "Farid") if name in world.read("one.bundle")]

    world.write("reactq.toml", "not settings")
    assert world("verify", "one.bundle", "--key", key).stdout.startswith("b1  intact  2 jobs of its 9, ")
    assert "Answer       Hello Bruno" in world("show", "one.bundle", RETRY).stdout
    assert {step["job"] for step in world.json("show", "one.bundle")} == {FAILED, RETRY}
    assert "not trusted" in verify_bundle("one.bundle", "ab" * 32).problems[0]["text"]
    assert verify_bundle("one.bundle").state == "broken"


@pytest.mark.parametrize("target", ["b1", PARENT])
def test_every_random_change_to_a_bundle_is_caught(world, target):
    path, key = world.client.export_bundle(target, "x.bundle"), world.client.public_key()
    original = path.read_bytes().splitlines(keepends=True)
    for seed in range(300):
        chance, lines = random.Random(seed), original.copy()
        at = chance.randrange(len(lines))
        if seed % 4 == 0:
            del lines[at]
        elif seed % 4 == 1:
            lines.insert(at + 1, chance.choice(original))
        else:
            holder = value = json.loads(lines[at])
            name = chance.choice(sorted(holder.keys() - {"path"}))
            if isinstance(holder[name], dict):
                holder, name = holder[name], chance.choice(sorted(holder[name]))
            if holder[name] is None and name == "job":
                continue
            holder[name] = chance.choice([f"{holder[name]}0", -1, [], {"a": 1}])
            lines[at] = json.dumps(value).encode() + b"\n"
        path.write_bytes(b"".join(lines))
        try:
            assert verify_bundle(path, key).state == "broken", (seed, lines[at])
        except InputError:
            assert at == 0


def test_bad_files_get_clear_errors_in_bounded_memory(world, monkeypatch):
    path, key = world.client.export_bundle("b4", "x.bundle"), world.client.public_key()
    good = path.read_bytes()
    first = good.splitlines(keepends=True)[0]
    for content in (b"", b"\x89PNG\r\n", b"[]\n", gzip.compress(good), b"[" * 50_000 + b"\n"):
        path.write_bytes(content)
        with pytest.raises(InputError, match="is not a bundle"):
            verify_bundle(path, key)
    path.write_bytes(good.replace(b"reactq-bundle-3", b"reactq-bundle-4"))
    os.mkfifo("pipe.bundle")
    refusals = {
        path: "is a reactq-bundle-4",
        "pipe.bundle": "not a file",
        "x": "Cannot read",
        "~no-one/x": "Cannot read",
    }
    for name, message in refusals.items():
        with pytest.raises(InputError, match=message):
            Bundle(name)

    monkeypatch.setattr(bundles, "LONGEST_LINE", 2**19)
    for content in (first, good[:-20], first + b"x" * 2**24, first + b"[" + b"{}," * 2**17 + b"1]\n"):
        path.write_bytes(content)
        tracemalloc.start()
        verdict, peak = verify_bundle(path, key), tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert verdict.state == "broken"
        assert peak < 2**22
        with pytest.raises(InputError, match="is damaged"):
            list(Bundle(path).trails())

    monkeypatch.setattr(bundles, "LONGEST_LINE", 500)
    with pytest.raises(InputError, match="too much for a bundle"):
        world.client.export_bundle("b4", "long.bundle")
    assert not os.path.exists("long.bundle")


def test_a_bundle_may_be_saved_on_windows_but_not_cut_or_reordered(world):
    path, key = world.client.export_bundle("b4", "x.bundle"), world.client.public_key()
    good = path.read_bytes()
    world.write("key.txt", f"\ufeff{key}\r\n")
    path.write_bytes(b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n"))
    assert verify_bundle(path, "key.txt").state == "intact"
    lines = good.splitlines(keepends=True)
    for at in range(1, len(lines) - 1):
        for changed in (lines[:at], [*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]):
            path.write_bytes(b"".join(changed))
            assert verify_bundle(path, key).state == "broken"
