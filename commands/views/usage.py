"""The tables of `reactq stats`: the calls of each model and tool, and the live workers."""

from typing import Any

from . import tables
from .numbers import amount, percent


def print_calls(calls: list[dict[str, Any]]) -> None:
    headers = [
        "MODEL OR TOOL",
        "CALLS",
        "OK",
        "TRIES",
        "CACHED",
        "P50 MS",
        "P90 MS",
        "P99 MS",
        "WAIT MS",
        "TOKENS",
        "COST",
    ]
    rows = [
        [
            each["name"],
            each["calls"],
            percent(each["success_rate"]),
            each["tries"],
            each["cached"],
            each["p50_ms"],
            each["p90_ms"],
            each["p99_ms"],
            each["mean_wait_ms"],
            each["input_tokens"] + each["output_tokens"],
            amount(each["cost"]),
        ]
        for each in calls
    ]
    tables.print_table(headers, rows, "No calls have been recorded.", spare=["P90 MS", "TRIES", "CACHED", "P99 MS"])


def print_workers(workers: list[dict[str, Any]]) -> None:
    rows = [
        [each["id"], each["host"], each["pid"], each["jobs"], f"{each['started_at'].astimezone():%Y-%m-%d %H:%M}"]
        for each in workers
    ]
    tables.print_table(["WORKER", "HOST", "PID", "JOBS", "STARTED"], rows, "No workers are running.")
