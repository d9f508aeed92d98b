"""A million rows in and out, against bare COPY; and inspecting among a million jobs, against among a hundred.

python benchmarks/scale.py [ROWS]
"""

import statistics
import sys

from rig import REACTQ, open_rig

# Into a table with the same columns and indexes as jobs. A row's other fields go in a spare column.
BARE_IN = """
import csv, datetime, hashlib, json, os, psycopg
with psycopg.connect(os.environ["REACTQ_DATABASE_URL"]) as db, open("questions.csv", newline="") as file:
    today = datetime.date.today()
    with db.cursor().copy("COPY bare (batch_id, position, key, question, inputs, submitted_on) FROM STDIN") as copy:
        for position, row in enumerate(csv.DictReader(file), 1):
            key = hashlib.sha256(row["question"].encode()).digest()[:20]
            copy.write_row((1, position, key, row["question"], json.dumps(row), today))
"""
BARE_OUT = """
import csv, json, os, psycopg
COLUMNS = "inputs, answer, status, error, warnings, id, model_calls, tokens, cost"
with psycopg.connect(os.environ["REACTQ_DATABASE_URL"]) as db, open("bare.csv", "w", newline="") as file:
    writer = csv.writer(file)
    with db.cursor().copy(f"COPY (SELECT {COLUMNS} FROM bare ORDER BY batch_id, position) TO STDOUT") as copy:
        for fields, *rest in copy.rows():
            writer.writerow([*json.loads(fields).values(), *rest])
"""


def typical(rig, *command):
    return statistics.median(rig.measure(*command)[0] for _ in range(5))


def compare(name, ours, bare):
    print(f"| {name} | {ours[0]:.1f} s, {ours[1]:.0f} MB | {bare[0]:.1f} s | {ours[0] / bare[0]:.2f} |", flush=True)


def main(count):
    inspections = [("status",), ("jobs",), ("jobs", "--status", "failed"), ("show", "1")]
    print("| Task | reactq | Baseline | Ratio |\n|---|---|---|---|")
    with open_rig() as rig:
        rig.reset()
        rig.reactq("run", rig.questions(100), "--name", "small")
        small = [typical(rig, REACTQ, *command) for command in inspections]
        rig.sql("CREATE TABLE bare (LIKE jobs INCLUDING ALL) WITH (fillfactor = 70)")
        rig.questions(count)
        bare = rig.measure(sys.executable, "-c", BARE_IN)
        rig.sql("CHECKPOINT")
        compare(f"Submit {count:,} rows", rig.measure(REACTQ, "submit", "questions.csv", "--name", "large"), bare)
        for table in ("jobs", "bare"):
            done = "status = 'answered', answer = '\"12345\"', model_calls = 3, tokens = 770, cost = 0.00012"
            rig.sql(f"UPDATE {table} SET {done} WHERE status = 'queued'")
            rig.sql(f"VACUUM ANALYZE {table}")
        bare = rig.measure(sys.executable, "-c", BARE_OUT)
        compare("Export them", rig.measure(REACTQ, "export", "large", "-o", "results.csv"), bare)
        for command, before in zip(inspections, small, strict=True):
            after = typical(rig, REACTQ, *command)
            print(
                f"| `{' '.join(command)}`, against 100 jobs | {after:.2f} s | {before:.2f} s | {after / before:.2f} |"
            )
        ours, click = typical(rig, REACTQ, "--help"), typical(rig, sys.executable, "-c", "import click")
        print(f"| `--help`, against importing click | {ours:.3f} s | {click:.3f} s | {ours / click:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
