"""The `remember` and `recall` tools."""

from simulated import calls, says


def test_memory_outlasts_a_job_within_its_namespace(project, model):
    project.configure('tools = ["remember", "recall"]\nmemory = "customer {template}"')
    notes = [
        ("remember", {"text": text}) for text in ("客户住在武汉", "客户对花生过敏\x00", "客户住在武汉", "Likes trains")
    ]
    model.respond = lambda r: (
        says(r.last) if r.turn else calls(*notes) if r.question == "tell" else calls(("recall", {"query": r.question}))
    )
    project.write("a.csv", "template,question\n1,tell\n,tell\n")
    project.write("b.csv", "template,question\n1,客户有什么过敏吗\n2,客户有什么过敏吗\n1,a train\n,a train\n")
    project("run", "a.csv")
    project("run", "b.csv")
    own, other, english, nameless = (job["answer"] for job in project.json("jobs"))
    assert [line[2:8] for line in own.split("\n")] == ["客户对花生过", "客户住在武汉"]
    assert other.startswith("Nothing")
    assert english.startswith("- Likes trains (job 1, ")
    assert nameless == "Error: This question has no template, so it has no memory."
