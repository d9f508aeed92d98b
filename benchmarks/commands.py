"""Each file format and each audit command, through the command line and through Python, at two sizes.

python benchmarks/commands.py [files|audit] [--size N]
"""

import argparse

from replies import answer, question
from rig import REACTQ, open_rig

FORMATS = ("csv", "tsv", "jsonl", "json", "xlsx", "parquet")
OTLP = "{url}/traces"
# Those that change the record come last, and the two interfaces each get a batch of their own to change.
AUDIT = {
    "verify b1": "assert client.verify('b1').state == 'intact'",
    "export b1 --bundle -o b1.bundle": "client.export_bundle('b1', 'python.bundle')",
    "verify b1.bundle --key {key}": "assert verify_bundle('b1.bundle', '{key}').state == 'intact'",
    "export b1 --steps -o steps.jsonl": "client.export('b1', 'python.jsonl', steps=True)",
    f"export b1 --otlp {OTLP}": f"client.export_spans('b1', '{OTLP}')",
    "stats b1": "client.stats('b1')",
    "score b1 --expected answer": "client.score('b1', 'answer')",
    "search absent": "list(client.search('absent'))",
    "check b1": "list(client.check('b1'))",
    "report b1 -o report.html": "client.report('b1', 'python.html')",
    "replay b1": "client.replay('b1')",
    "diff b1 b2 --expected answer": "client.diff('b1', 'b2', 'answer')",
    "feedback 1 --good": "client.feedback(2, 'good')",
    "fork b1 --instructions Sums. -o fork.csv": "client.fork('b2', 'python.csv', instructions='Sums.')",
    "prune b3 --yes": "client.prune('b4')",
    "erase b1 --yes --reason Test": "client.erase('b2', reason='Test')",
}


def write_questions(rig, count):
    with open(rig.folder / "questions.csv", "w") as file:
        file.write("question,answer,city,note\n")
        file.writelines(f'{question(n)},{answer(n)},北京,"Row {n}, with a comma"\n' for n in range(count))
    return "questions.csv"


def both(rig, command, code):
    return rig.measure(REACTQ, *command.split()), rig.measure_python(code)


def files(rig, count):
    rig.reset()
    rig.reactq("submit", write_questions(rig, count))
    rig.sql("""UPDATE jobs SET status = 'answered', answer = '"12345"', model_calls = 3, tokens = 770""")
    rig.sql("VACUUM ANALYZE")
    for kind in FORMATS:
        name = f"{count}.{kind}"
        yield f"export {kind}", both(rig, f"export b1 -o {name}", f"client.export('b1', 'python{name}')")
    for kind in FORMATS:
        rig.reset()
        rig.reactq("migrate")
        name = f"{count}.{kind}"
        yield f"submit {kind}", both(rig, f"submit {name} --name one", f"client.submit('{name}', name='two')")
        assert rig.sql("SELECT count(*) FROM jobs") == [(2 * count,)]


def audit(rig, count):
    rig.reset()
    rig.reactq("run", write_questions(rig, count))
    rig.control(script={"tool": "calculator", "argument": "expression", "prefix": "It is "})
    rig.reactq("run", "questions.csv", "--fresh")  # every answer differs
    rig.sql("VACUUM ANALYZE")
    known = {"key": rig.reactq("key").strip(), "url": rig.provider_url}
    for command, code in AUDIT.items():
        yield command.partition(" -o")[0], both(rig, command.format(**known), code.format(**known))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["files", "audit"])
    parser.add_argument("--size", type=int, help="200,000 rows of a file, or 20,000 jobs to audit")
    given = parser.parse_args()
    for part in given.parts:
        run, size = (files, given.size or 200_000) if part == "files" else (audit, given.size or 20_000)
        results = []
        for count in (size // 10, size):
            with open_rig() as rig:
                results.append(dict(run(rig, count)))
        print(
            f"| {size // 10:,} and {size:,} | CLI, seconds | Python, seconds | Worse ratio | Peak MB |\n{'|---' * 5}|"
        )
        for name, small in results[0].items():
            pairs = list(zip(small, results[1][name], strict=True))
            times = " | ".join(f"{few.seconds:.1f}, {many.seconds:.1f}" for few, many in pairs)
            ratio = max(many.seconds / few.seconds for few, many in pairs)
            memory = ", ".join(f"{max(each.megabytes for each in result[name]):.0f}" for result in results)
            print(f"| {name} | {times} | {ratio:.1f} | {memory} |", flush=True)


if __name__ == "__main__":
    main()
