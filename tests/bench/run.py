#!/usr/bin/python3
"""Runs each work for each subject on a fresh cluster, several times, and prints medians, spread and ratios."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ALL = ["ours", "shipped", "lifted", "bare"]
ETCD = {"kilobytes_per_child": "sent to etcd for a child and its successor (kB)", "kilobytes_a_second": "sent to etcd (kB/s)",
        "writes_per_child": "API writes per child that ran", "peak_mib": "peak memory (MiB)",
        "bytes_per_success": "stored for a successful attempt (bytes)"}
ITEMS = {"pods_s": "a pod each (s)", "pods_megabytes": "sent to etcd for those (MB)", "packs_s": "in packs (s)",
         "packs_megabytes": "sent to etcd for those packs (MB)"}
# For each work: its subjects, and what to call its figures.
WORKS: dict[str, tuple[list[str], dict[str, str]]] = {
    "handoff": (ALL, {"sequential_ms": "a child's success to the next pod, SEQUENTIAL (ms)",
                      "n_to_n_ms": "the same, N_TO_N (ms)", "job_to_job_ms": "the same, job to job (ms)"}),
    "loaded": (["ours"], {"median_ms": "SEQUENTIAL beside a 10,000-wide array, median (ms)",
                          "p99_ms": "the same, 99th percentile (ms)"}),
    "containers": (ALL, {"step_s": "one step of a chain of real containers (s)"}),
    "wide": (ALL, {"per_second": "a 10,000-wide array (children/s)", "writes_per_child": "API writes per child",
                   "peak_mib": "peak memory (MiB)", "release_lag_s": "longest wait for a finalizer's release (s)",
                   "cpu_ms_per_child": "CPU per child (ms)"}),
    "template": (["ours", "lifted", "bare"], {"per_second": "1,000 wide, 20 KiB template (children/s)"}),
    "many": (ALL, {"per_second": "2,000 one-pod jobs (jobs/s)", "writes_per_job": "API writes per one-pod job",
                   "cpu_ms_per_job": "CPU per one-pod job (ms)"}),
    "pipeline": (ALL, {"total_s": "a 1,000-wide pipeline of 3 stages (s)",
                       "times_critical_path": "the same, over its critical path"}),
    "packed": (["ours", "lifted", "parallel", "xargs"], {"per_second": "20,000 children of `true` (children/s)"}),
    "packed-sequence": (["ours", "lifted"], {"step_ms": "one step of a SEQUENTIAL array of 1,000 (ms)"}),
    "packed-pipeline": (["ours"], {"one_s": "one packed array of 30,000 (s)", "three_s": "three N_TO_N stages of 10,000 (s)",
                                   "ratio": "the second over the first"}),
    "packed-sleep": (["ours"], {"even": "2,000 × `sleep 0.2` on 8 pods, over the ideal",
                                "many": "7,300 × `sleep 0.02` on 3 pods, over the ideal",
                                "long": "455 × `sleep 1.3` on 5 pods, over the ideal"}),
    "widest-packed": (["ours"], {"total_s": "100,000 packed children on stand-in nodes (s)", "writes_per_child": "API writes for each",
                                 "cpu_us_per_child": "CPU for each (µs)", "peak_mib": "peak memory (MiB)"}),
    "no-items": (["ours"], {figure: f"an array of 10,000: {label}" for figure, label in ITEMS.items()}),
    "items": (["ours"], {figure: f"a sheet of 10,000: {label}" for figure, label in ITEMS.items()}),
    "takeover": (["ours"], {"after_stop_s": "graceful stop to a standby's first pod (s)",
                            "after_kill_s": "kill to a standby's first pod (s)"}),
    "neighbours": (["ours"], {
        "alone_s": "a chain of three, alone (s)", "webhook_s": "beside 60 jobs whose pod webhook hangs (s)",
        "forbidden_s": "beside a watched namespace that answers 403 (s)", "relist_s": "while events cannot be listed again (s)",
        "quota_s": "behind 3,000 new jobs on a full quota (s)", "refused_rate": "their refused creates, in the worst 5 s (1/s)"}),
    "growth": (["ours"], {
        "bare_name": "CPU for a job that names no revision, among 10 times the definitions (×)",
        "new_queue": "CPU for a new queue, among 10 times the queues and jobs (×)",
        "revisions": "CPU to load one revision, among 10 times as many of its name (×)"}),
    "files": (["ours"], {"sound_s": "`convert`, 64 MiB of requests (s)", "sound_mib": "its peak memory (MiB)",
                         "worst_mib": "the same for the worst of 13 hostile files (MiB)"}),
    "history": (["ours"], {
        "restart_s": "restart to first pod (s)", "resident_mib": "peak memory after a restart (MiB)",
        "idle_writes": "idle writes in 20 s, but the lease's", "idle_cpu_percent": "idle CPU (% of a core)",
        "list_s": "`kubectl batchjob list` (s)", "graph_s": "`kubectl batchjob graph` (s)",
        "describe_s": "`kubectl batchjob describe`, 100,000 children (s)", "submits_per_second": "SubmitJob (calls/s)",
        "describe_jobs_ms": "DescribeJobs, 100 jobs (ms)", "describe_children_ms": "DescribeJobs, 100 children (ms)",
        "list_jobs_ms": "ListJobs, 1,000 of 10,000 jobs (ms)", "list_children_ms": "ListJobs, 100,000 children (ms)",
        "gateway_mib": "the gateway's peak memory (MiB)"}),
    "nodes": (["ours"], {"pods_s": "a main node's address to the last pod of 200 nodes (s)"}),
    "logs": (["ours"], {"first_ms": "GetLogEvents, the first 10,000 of 30,000 lines (ms)", "last_ms": "the last 10,000 (ms)",
                        "filter_ms": "FilterLogEvents, 10,000 (ms)"}),
    "widest": (["ours"], {"peak_mib": "peak memory, 100,000 wide (MiB)", "writes_per_child": "its API writes per child",
                          "release_lag_s": "its longest wait for a release (s)"}),
    "etcd": (["ours"], {figure: f"scattered failures, 10,000 wide: {label}" for figure, label in ETCD.items()}),
    "etcd-widest": (["ours"], {figure: f"100,000 wide: {label}" for figure, label in ETCD.items()}),
    "recall": (["ours"], {
        "attempts": "attempts of 100,000 children, each recalled exactly", "kills": "kills of the operator meanwhile",
        "peak_mib": "its peak memory (MiB)", "bytes_per_attempt": "stored for an attempt, failures included (bytes)",
        "table_s": "`kubectl batchjob children` (s)", "json_s": "with `-o json` (s)", "csv_s": "with `-o csv --sort duration` (s)",
        "describe_s": "`describe` (s)", "describe_child_s": "`describe` of one child (s)", "usage_s": "`usage` (s)",
        "gateway_mib": "the gateway's peak memory (MiB)"}),
}
# These take minutes each, and are run once unless FULL is set.
SLOW = {("pipeline", "shipped"), ("history", "ours"), ("widest", "ours"), ("neighbours", "ours"), ("growth", "ours"),
        ("files", "ours"), ("etcd", "ours"), ("etcd-widest", "ours"), ("recall", "ours")}
CHARTED = [("handoff", "sequential_ms"), ("containers", "step_s"), ("wide", "per_second"), ("many", "per_second"),
           ("pipeline", "total_s")]

Samples = dict[tuple[str, str, str], list[float]]  # by work, figure and subject


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def spread(values: list[float]) -> str:
    if not values:
        return ""
    least, middle, most = number(min(values)), number(statistics.median(values)), number(max(values))
    return middle if least == most else f"{middle} ({least}–{most})"


def lead(samples: Samples, work: str, figure: str, subject: str) -> str:
    """How many times better ours is."""
    ours, theirs = samples[work, figure, "ours"], samples[work, figure, subject]
    if not ours or not theirs:
        return "–"
    ratio = statistics.median(ours) / statistics.median(theirs)
    return number(ratio if "per_second" in figure else 1 / ratio) + "×"


def tables(samples: Samples) -> str:
    compared = ["| median (least–most) | ours | as shipped | limit lifted | bare client | ours against each |", "| --- " * 6 + "|"]
    alone = ["| ours alone | median (least–most) |", "| --- | --- |"]
    packed = ["| in packs | ours | the peer | its figure | ours against it |", "| --- " * 5 + "|"]
    for work, (subjects, figures) in WORKS.items():
        for figure, label in figures.items():
            cells = [spread(samples[work, figure, subject]) for subject in ALL]
            if work.startswith("packed") and subjects[1:] and cells[0]:
                packed += [f"| {label} | {cells[0]} | {peer} | {spread(samples[work, figure, peer])} | {lead(samples, work, figure, peer)} |"
                           for peer in subjects[1:]]
            elif any(cells[1:]):
                leads = ", ".join(lead(samples, work, figure, subject) for subject in ALL[1:])
                compared.append(f"| {label} | {' | '.join(cells)} | {leads} |")
            elif cells[0]:
                alone.append(f"| {label} | {cells[0]} |")
    return "\n".join([*compared, "", *packed, "", *alone])


def against_baseline(samples: Samples) -> str:
    rows = ["| median (least–most) | ours | the baseline |", "| --- | --- | --- |"]
    for work, (_, figures) in WORKS.items():
        rows += [f"| {label} | {spread(samples[work, figure, 'ours'])} | {spread(samples[work, figure, 'baseline'])} |"
                 for figure, label in figures.items() if samples[work, figure, "baseline"]]
    return "\n".join(rows)


def measure(build: Path, work: str, subject: str, baseline: str) -> bytes:
    """The baseline is another build of our operator."""
    environment = {**os.environ, "OPERATOR": baseline if subject == "baseline" else ""}
    command = [str(build / "bin/measure"), work, "ours" if subject == "baseline" else subject]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment).stdout


def chart(samples: Samples) -> str:
    names = {"ours": "batchjob-operator", "shipped": "Job controller", "lifted": "… limit lifted", "bare": "bare client"}
    shapes, y = [], 0
    for work, figure in CHARTED:
        medians = {subject: statistics.median(samples[work, figure, subject]) for subject in ALL if samples[work, figure, subject]}
        better = "more" if "per_second" in figure else "less"
        shapes.append(f'<text x="10" y="{(y := y + 28)}" font-weight="bold">{WORKS[work][1][figure]}: {better} is better</text>')
        for subject, value in medians.items():
            width, y = 440 * value / max(medians.values()), y + 18
            shapes.append(f'<text x="140" y="{y}" text-anchor="end">{names[subject]}</text>'
                          f'<rect x="148" y="{y - 11}" width="{width:.1f}" height="13" fill="{"#1f6feb" if subject == "ours" else "#afb8c1"}"/>'
                          f'<text x="{154 + width:.0f}" y="{y}">{number(value)}</text>')
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{y + 14}" font-family="sans-serif" font-size="12">',
                      '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("works", nargs="*", help=", ".join(WORKS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--resume", action="store_true", help="keep the measurements in BUILD/bench.jsonl, and add what is missing")
    parser.add_argument("--baseline", default="", help="another build of batchjob-operator, to run beside ours in place of the peers")
    options = parser.parse_intermixed_args()
    if unknown := set(options.works) - set(WORKS):
        parser.error(f"no such work: {', '.join(unknown)}")
    journal: Path = options.build / "bench.jsonl"
    runs = [json.loads(line) for line in journal.read_text().splitlines()] if options.resume else []
    # Subjects take turns, so that a slow spell of the machine falls on them alike.
    for repeat in range(options.repeats):
        for work in options.works or WORKS:
            for subject in ["ours", "baseline"] if options.baseline else WORKS[work][0]:
                done = sum(run["work"] == work and run["subject"] == subject for run in runs)
                if done > repeat or (done and (work, subject) in SLOW and not os.environ.get("FULL")):
                    continue
                output = measure(options.build, work, subject, options.baseline)
                runs.append({"work": work, "subject": subject, "figures": json.loads(output)})
                print(work, subject, output.decode().strip(), file=sys.stderr)
                journal.write_text("".join(json.dumps(run) + "\n" for run in runs))

    samples: Samples = defaultdict(list)
    for run in runs:
        for figure, value in run["figures"].items():
            samples[run["work"], figure, run["subject"]].append(value)
    print(against_baseline(samples) if options.baseline else tables(samples))
    (options.build / "performance.svg").write_text(chart(samples))


if __name__ == "__main__":
    main()
