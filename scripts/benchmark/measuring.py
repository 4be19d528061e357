"""Whole-process CPU time and peak memory. POSIX only, unlike the package."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ADVENTURE = str(Path(sys.executable).with_name("adventure"))


class Job(NamedTuple):
    command: list
    stdin: Path | None = None
    exit_code: int = 0


class Cost(NamedTuple):
    seconds: float
    mib: float


def adventure(*arguments, stdin=None, exit_code=0):
    return Job([ADVENTURE, *arguments], stdin, exit_code)


def peer(name, *arguments, stdin=None):
    return Job([sys.executable, HERE / "peers" / f"{name}.py", *arguments], stdin)


def run(job, output):
    with open(job.stdin or os.devnull, "rb") as source:
        process = subprocess.Popen(list(map(str, job.command)), stdin=source, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != job.exit_code:
        sys.exit(f"{job.command} exited with {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(*jobs, runs=5):
    """The median cost of each job. They take turns, so that a busy moment falls on all alike."""
    costs = [[] for _ in jobs]
    for _ in range(runs):
        for job, samples in zip(jobs, costs, strict=True):
            with tempfile.TemporaryFile() as output:
                samples.append(run(job, output))
    return [Cost(*map(statistics.median, zip(*samples, strict=True))) for samples in costs]


def output_of(job, path):
    with open(path, "wb") as output:
        run(job, output)
    return path
