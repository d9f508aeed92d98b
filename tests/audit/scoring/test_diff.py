"""Comparing two batches, or two jobs."""


def test_diff_pairs_a_repeated_question_by_its_row_and_compares_any_two_jobs(client):
    reactq = client()
    for customers in ("abc", "cb"):
        reactq.submit([{"question": "My orders?", "customer": name} for name in customers])
    reactq.cancel("b2")
    found = reactq.diff("b1", "b2")
    assert [(each["a"]["job"], each["b"]["job"]) for each in found.changed] == [(3, 4), (2, 5)]
    assert (found.only_in_a, found.only_in_b) == (1, 0)
    reactq.submit(["In other words?"])
    assert reactq.diff(4, 6).compared == 1
