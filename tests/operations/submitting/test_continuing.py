"""Which batch a submission carries on."""

import json


def test_an_upgrade_that_adds_a_setting_does_not_make_an_agent_new(project, client):
    reactq = client()
    reactq.submit(project.questions(2))
    with reactq.chat("trip", fleet=True):
        [stored] = project.sql("SELECT body FROM snapshots")
    older = {name: value for name, value in json.loads(stored["body"]).items() if name != "learn"}
    project.sql("INSERT INTO snapshots VALUES ('older', %s)", json.dumps(older))
    project.sql("UPDATE batches SET snapshot = 'older'")
    with reactq.chat("trip", fleet=True) as chat:
        assert (reactq.submit("q.csv").id, chat.id) == ("b1", "b2")
