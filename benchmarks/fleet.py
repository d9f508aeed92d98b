"""Two workers on hosts of their own, against one Postgres and Redis: with a slow network, and with a partition.

sudo python benchmarks/fleet.py
"""

import contextlib
import subprocess
import time
from itertools import pairwise

from network import HUB, SUBNET, open_network
from rig import REACTQ, open_rig

from reactq.local import postgres, valkey

HOSTS = (2, 3)
PARTITION_SECONDS = 60  # past the lease, and past TCP's patience


@contextlib.contextmanager
def workers_on_hosts(rig, network):
    database = rig.sql("SELECT current_database()")[0][0]
    urls = {"REACTQ_DATABASE_URL": f"postgresql://reactq@{HUB}/{database}", "REACTQ_REDIS_URL": f"redis://{HUB}"}
    rig.reactq("migrate")
    options = {"cwd": rig.folder, "env": rig.env | urls, "stderr": subprocess.DEVNULL}
    hosts = [subprocess.Popen([*network.on(host), REACTQ, "worker", "--processes", "1"], **options) for host in HOSTS]
    try:
        wait_for(rig, "SELECT count(*) = 2 FROM workers")
        yield
    finally:
        for host in hosts:
            host.kill()
            host.wait()


def wait_for(rig, query):
    """Returns how long that took."""
    began = time.monotonic()
    while not rig.sql(query)[0][0]:
        assert time.monotonic() - began < 120, query
        time.sleep(0.2)
    return time.monotonic() - began


def finish(rig, count):
    rig.reactq("wait", "b1")
    rig.reactq("export", "b1", "-o", "results.csv")
    rig.check_results(count)
    assert "intact" in rig.reactq("verify", "b1")


def with_delay(rig, network, milliseconds, count=10_000):
    rig.reset()
    network.round_trip = milliseconds / 1000
    with workers_on_hosts(rig, network):
        rig.reactq("submit", rig.questions(count))
        finish(rig, count)
    print(f"| {milliseconds} ms there and back | {rig.questions_per_second(count):,.0f} questions/s |", flush=True)


def with_partition(rig, network, count=8000):
    """Under a budget, so that the workers often hold locks that the other needs."""
    rig.reset("rpm = 15_000", latency=0.5)
    network.round_trip = 0.004
    with workers_on_hosts(rig, network):
        rig.reactq("submit", rig.questions(count), "--token-budget", 10**9)
        time.sleep(8)
        network.cut_off, cut_at = {HOSTS[0]}, time.time()
        time.sleep(1)
        [(lost, held)] = rig.sql(
            "SELECT id, (SELECT count(*) FROM jobs WHERE worker_id = workers.id AND status = 'running')"
            " FROM workers ORDER BY (SELECT max(at) FROM steps WHERE worker = workers.id) LIMIT 1"
        )
        holds_none = f"SELECT count(*) = 0 FROM jobs WHERE worker_id = {lost} AND status = 'running'"
        taken_over = 1 + wait_for(rig, holds_none)
        time.sleep(cut_at + PARTITION_SECONDS - time.time())
        network.cut_off = set()
        back = wait_for(rig, f"SELECT NOT ({holds_none})")
        finish(rig, count)
    record = rig.record()
    during = [at for at, _ in record["accepted"] if cut_at < at < cut_at + PARTITION_SECONDS]
    pause = max(later - earlier for earlier, later in pairwise([cut_at, *during, cut_at + PARTITION_SECONDS]))
    print(
        f"| One host cut off for {PARTITION_SECONDS} s | Its {held} jobs were taken over in {taken_over:.0f} s, and"
        f" {record['repeats']} calls were repeated. The other paused for at most {pause:.1f} s."
        f" It worked again {back:.0f} s after the cut ended |"
    )


def main():
    postgres.SETTINGS["listen_addresses"] = HUB
    valkey.SETTINGS |= {"port": "6379", "bind": HUB, "protected-mode": "no"}
    with open_network(HOSTS) as network, open_rig(HUB) as rig:
        rig.reset()
        with open(rig.folder / "home/servers/postgres/pg_hba.conf", "w") as rules:
            rules.write(f"local all all trust\nhost all all {SUBNET}.0/24 trust\n")
        rig.sql("SELECT pg_reload_conf()")
        print("| Network | Result |\n|---|---|")
        for milliseconds in (0, 4, 20):
            with_delay(rig, network, milliseconds)
        with_partition(rig, network)


if __name__ == "__main__":
    main()
