"""Runs commands under a timeout, and takes medians of what is measured in turns."""

import contextlib
import os
import random
import resource
import shlex
import shutil
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Union

Word = Union[str, Path]
Measure = Callable[[], float]


class Failure(Exception):
    """A row could not be measured."""


class Skip(Exception):
    """This machine lacks something that a row needs."""


class Finished(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float
    output: str


def need(tool: str) -> str:
    if shutil.which(tool) is None:
        raise Skip(f"{tool} is not on the PATH")
    return tool


def shown(command: Sequence[Word]) -> str:
    return shlex.join(map(str, command))


def kill_group(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: Word, status: int = 0, timeout: float = 60) -> Finished:
    cpu_before, start = _children_cpu_seconds(), time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    # The timeout of subprocess itself polls, which would blur the time.
    watchdog = threading.Timer(timeout, kill_group, [process])
    watchdog.start()
    try:
        output = process.communicate()[0].decode(errors="replace")
        seconds = time.perf_counter() - start
    finally:
        watchdog.cancel()
        kill_group(process)
    if process.returncode != status:
        ended = f"ended with {process.returncode}"
        cause = f"took over {timeout} s" if seconds >= timeout else ended
        raise Failure(f"{shown(command)} {cause}\n{output[-3000:]}")
    cpu_seconds = _children_cpu_seconds() - cpu_before
    return Finished(1000 * seconds, 1000 * cpu_seconds, output)


def clock_time(*command: Word, status: int = 0) -> Measure:
    return lambda: run(*command, status=status).milliseconds


def cpu_time(*command: Word, status: int = 0) -> Measure:
    """Other work on the machine disturbs this less than it does the clock."""
    return lambda: run(*command, status=status).cpu_milliseconds


def after_a_pause(measure: Measure) -> Measure:
    """A driver's start waits for the end of the last process that used it."""

    def paused() -> float:
        time.sleep(0.25)
        return measure()

    return paused


def take_turns(
    measures: Sequence[Measure], rounds: int, seconds: float = 0
) -> list[list[float]]:
    """Each measure's values, from at least this many rounds and seconds.

    They take turns in a changing order, so that a change of load reaches them all.
    """
    values: list[list[float]] = [[] for _ in measures]
    end = time.monotonic() + seconds
    while len(values[0]) < rounds or time.monotonic() < end:
        for index in random.sample(range(len(measures)), len(measures)):
            values[index].append(measures[index]())
    return values


def medians(rounds: int, *measures: Measure) -> list[float]:
    return [statistics.median(values) for values in take_turns(measures, rounds)]
