"""Rated jobs are shown to later ones as examples."""

from chains import check_chains
from simulated import says


def test_rated_cases_become_examples_and_scores_flag_their_own(project, model):
    project.configure("learn = 1")
    model.script(says("3"))
    project.write("q.csv", "question,answer\n退货要几天,7\nHow long is shipping?,3\n")
    project("run", "q.csv")
    project("feedback", 1, "--correct", "7", "--reason", "政策改了")
    project("feedback", 2, "--good")
    assert project.trail()[-1]["details"] == {"rating": "bad", "correction": "7"}

    project.write("r.csv", "question,answer\n怎么退货,3\nhow long is shipping?,3\nUnrelated,3\n")
    project("run", "r.csv")
    assert [project.trail(job)[1]["jobs"] for job in (3, 4, 5)] == [[1], [2], []]
    prompt = next(request.messages[0]["content"] for request in model.requests if request.question == "怎么退货")
    assert prompt.endswith("Question: 退货要几天\nA good answer: 7\n政策改了")
    assert project.json("score", "b2", "--expected", "answer")["saw_own_answer"] == [4]
    check_chains(project)
