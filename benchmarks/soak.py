"""A long batch: its rate and memory from start to end, and what each job costs the workers, Postgres and Redis.

python benchmarks/soak.py [JOBS]
"""

import statistics
import sys
import time

import psutil
import redis
from rig import memory_of, open_rig

PARTS = 5


def processor_seconds(process):
    """Of a process and its children, living or ended."""
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))


def meters(rig, fleet):
    store = redis.Redis.from_url(rig.servers.redis_url).info()
    postgres = int((rig.folder / "home/servers/postgres/postmaster.pid").read_text().split()[0])
    [(wal, commits)] = rig.sql("SELECT pg_current_wal_lsn() - '0/0', sum(xact_commit) FROM pg_stat_database")
    return {
        "Workers, ms of processor": 1000 * processor_seconds(psutil.Process(fleet.pid)),
        "Postgres, ms of processor": 1000 * processor_seconds(psutil.Process(postgres)),
        "Redis, ms of processor": 1000 * (store["used_cpu_sys"] + store["used_cpu_user"]),
        "Bytes stored": rig.stored_bytes(),
        "Bytes of write-ahead log": float(wal),
        "Commits": float(commits),
        "Redis commands": store["total_commands_processed"],
    }


def main(count):
    with open_rig() as rig:
        rig.reset()
        rig.reactq("migrate")
        with rig.workers("--processes", 2) as fleet:
            before, memory = meters(rig, fleet), []
            rig.reactq("submit", rig.questions(count))
            waiting = rig.start("wait", "b1")
            while waiting.poll() is None:
                memory.append((time.time(), memory_of(fleet)))
                time.sleep(1)
            after = meters(rig, fleet)
        rig.reactq("export", "b1", "-o", "results.csv")
        rig.check_results(count)
        print(f"{count:,} jobs at {rig.questions_per_second(count):,.0f} a second\n")
        replied, size = rig.record()["replied"], 3 * count // PARTS
        print("| Part | Questions/s | Workers' memory |\n|---|---|---|")
        for part in range(PARTS):
            start, end = replied[part * size], replied[(part + 1) * size - 1]
            megabytes = statistics.median(each for at, each in memory if start <= at <= end)
            print(f"| {part + 1} | {size / 3 / (end - start):,.0f} | {megabytes:.0f} MB |")
        print("\n| One job costs | |\n|---|---|")
        for name in before:
            print(f"| {name} | {(after[name] - before[name]) / count:,.3f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200_000)
