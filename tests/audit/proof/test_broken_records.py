"""No act that signs or presents a record makes one that was tampered with look sound."""

from datetime import UTC, datetime

import pytest
from sealed_world import ASKED, PLAIN, states, unguard

from reactq.audit.proof.notary import BrokenRecord
from reactq.client import report_bundle

FORGERIES = {
    "answer": "UPDATE jobs SET answer = '\"Forged\"' WHERE id = %s",
    "step": 'UPDATE steps SET payload = replace(payload, \'"text":"\', \'"text":"Forged\') WHERE job = %s',
}


@pytest.fixture(params=FORGERIES)
def forge(world, request):
    unguard(world.sql)
    return lambda job: world.sql(FORGERIES[request.param], job)


def unseal(world, batch):
    unguard(world.sql)
    world.sql(f"DELETE FROM seals WHERE batch = {batch}; DELETE FROM seal_entries WHERE batch = {batch}")


def test_a_broken_batch_is_not_pruned_sealed_or_bundled(world, forge):
    forge(ASKED)
    for act in (world.client.prune, world.client.seal, lambda batch: world.client.export_bundle(batch, "b4.bundle")):
        with pytest.raises(BrokenRecord, match="fails verification"):
            act("b4")
    assert world.client.verify("b4").state == "broken"
    assert not (world.folder / "b4.bundle").exists()


def test_a_forgery_that_hides_its_seals_is_not_sealed_on_request(world, forge):
    forge(ASKED)
    unseal(world, 4)
    with pytest.raises(BrokenRecord):
        world.client.seal("b4")


def test_pruning_by_age_keeps_a_broken_batch_and_says_why(world, forge):
    forge(ASKED)
    done = world.client.prune(before=datetime.now(UTC))
    assert done.batches == ["b2", "b3"]
    assert "fails verification" in done.kept["b4"]
    assert states(world.client) == ["intact", "pruned", "pruned", "broken"]


def test_pruning_an_unsealed_batch_does_not_vouch_for_it(world):
    unseal(world, 4)
    assert "Unsealed: b4" in world("prune", "b3", "b4", "--yes").stderr
    assert "it was unsealed then" in world("verify", "b4", "--require-seal", code=5).stdout
    assert not world.client.verify("b3").is_unsealed


def test_erasing_a_forged_job_takes_its_text_and_leaves_the_batch_broken(world, forge):
    forge(PLAIN)
    world.client.erase(PLAIN)
    assert world.client.job(PLAIN).answer == "[erased]"
    assert "before text was erased" in world.client.verify("b1").problems[0]["text"]


def test_a_report_of_a_broken_record_says_so_and_fails(world, forge):
    forge(PLAIN)
    assert "fails verification" in world("report", "b1", code=5).stderr
    assert '<p id="proof" class="card broken">This record is broken' in world.read("report.html")


def test_a_report_says_how_far_the_record_is_proven(world):
    def tone(page):
        return page.read_text().partition('id="proof" class="card ')[2].partition('"')[0]

    client, bundle = world.client, world.client.export_bundle("b4", "b4.bundle")
    assert tone(client.report("b4", "sealed.html")) == "verified"
    assert tone(report_bundle(bundle, "trusted.html", client.public_key())) == "verified"
    assert tone(report_bundle(bundle, "anyones.html")) == "unproven"
    with pytest.raises(BrokenRecord, match="not trusted"):
        report_bundle(bundle, "strangers.html", "0" * 64)
    assert tone(world.folder / "strangers.html") == "broken"
    unseal(world, 3)
    assert tone(client.report("b3", "unsealed.html")) == "unproven"


def test_seal_without_a_name_leaves_other_projects_alone(world):
    unseal(world, 3)
    unseal(world, 4)
    world.sql("UPDATE batches SET project = '\"other\"' WHERE id = 3")
    assert [seal["batch"] for seal in world.json("seal")] == [4]
