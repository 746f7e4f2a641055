"""What the checks add to programs that do not print."""

import contextlib
import functools
import math
import shutil
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .process import Word, take_turns
from .report import ADDED, PERCENT, Report, Row
from .worker import Worker
from .workspace import Workspace, cores

PLAIN = "plain CUDA"
PROCESSES_A_GROUP = 5
IDLE_SECONDS = 2


class Batch(NamedTuple):
    name: str
    work: str
    size: int
    seconds: float = 1

    def time(self, worker: Worker, module: int = 0) -> float:
        """Microseconds for one of the batch."""
        untimed = max(self.size // 20, 1)
        request = f"{module} {self.work} {untimed} {self.size}"
        return 1000 * worker.time(request) / self.size


EMPTY = Batch("an empty kernel", "empty", 1000, seconds=2.5)
WAIT = Batch("a launch and a synchronise", "wait", 300)
GRAPH = Batch("replaying a graph of 10 kernels", "graph", 200)
DISTINCT = Batch("5,000 distinct kernels", "distinct", 5000, seconds=1.5)
THREADS = Batch("8 launching threads", "threads", 4000, seconds=1.5)
COPY = Batch("a blocking copy of 4 bytes", "copy", 300)
COMPUTE = Batch("real work with a printf that is never reached", "compute", 20, 0.5)


@contextlib.contextmanager
def _workers(
    report: Report, commands: Sequence[Sequence[Word]]
) -> Iterator[list[Worker]]:
    workers: list[Worker] = []
    try:
        for command in commands:
            workers.append(Worker(command))
        for worker in workers:
            worker.wait_until_ready()
        yield workers
    finally:
        for worker in workers:
            worker.ask_to_end()
        for worker in workers:
            with report.attempt("the end of a process"):
                worker.close()


def _added_percent(times: list[float], base: list[float]) -> tuple[float, float]:
    """The median over paired rounds, and half its 95% interval, from the ranks alone."""
    added = sorted(PERCENT.of(*pair) for pair in zip(times, base))
    middle = len(added) // 2
    reach = min(math.ceil(0.98 * math.sqrt(len(added))), (len(added) - 1) // 2)
    return added[middle], (added[middle + reach] - added[middle - reach]) / 2


def _add_paired(
    report: Report,
    row: Row,
    times: list[float],
    plain: list[float],
    control: list[float],
) -> None:
    """The control is plain CUDA again, so what it adds is noise."""
    added, error = _added_percent(times, plain)
    base = statistics.median(plain)
    noise = _added_percent(control, plain)[0]
    note = f"+-{error:.1f}; control {noise:+.1f}%{row.note}"
    ours = base * (1 + added / 100)
    report.add(Row(row.work, ours, PLAIN, base, PERCENT, row.goal, "us", note))


def _compare_modules(report: Report, batch: Batch, worker: Worker) -> None:
    # Threads take on the cores of the one that starts them, so ours start unpinned.
    worker.pin_main_thread(cores())
    _, plain, ours = (
        worker.time(f"{module} {batch.work} 0 {batch.size}") for module in (2, 1, 0)
    )
    if batch == DISTINCT:
        report.add(
            Row("the first launches of 5,000 kernels", ours, PLAIN, plain, ADDED)
        )
    if batch != THREADS:
        worker.pin_main_thread(cores()[-1:])
    turns = [functools.partial(batch.time, worker, module) for module in range(3)]
    _add_paired(report, Row(batch.name, goal=3), *take_turns(turns, 7, batch.seconds))


def _in_one_process(space: Workspace, report: Report) -> None:
    modules = [
        space.installed / f"launches_{way}.so" for way in ("ours", "plain", "control")
    ]
    shutil.copy(modules[1], modules[2])
    batches = [EMPTY, WAIT, COPY, GRAPH, THREADS, DISTINCT, COMPUTE]
    while batches:  # a failure ends the process, and the rest get a new one
        with _workers(report, [[space.installed / "launcher", *modules]]) as (worker,):
            while batches and worker.is_running:
                batch = batches.pop(0)
                with report.attempt(batch.name):
                    _compare_modules(report, batch, worker)


def _start_and_idle(report: Report, ours: list[Worker], plain: list[Worker]) -> None:
    def first_launch(group: list[Worker]) -> float:
        return statistics.median(worker.time("0 empty 0 1") for worker in group)

    def cpu_milliseconds(group: list[Worker]) -> float:
        for worker in group:
            worker.time("0 empty 0 0")
        return statistics.mean(worker.cpu_milliseconds for worker in group)

    name = "a process's first launch"
    report.add(Row(name, first_launch(ours), PLAIN, first_launch(plain), ADDED, 10))
    before = cpu_milliseconds(ours), cpu_milliseconds(plain)
    time.sleep(IDLE_SECONDS)
    our_load, plain_load = (
        (cpu_milliseconds(group) - start) / (10 * IDLE_SECONDS)
        for group, start in zip((ours, plain), before)
    )
    name = "share of a core while idle"
    report.add(Row(name, our_load, PLAIN, plain_load, ADDED, 1, "%"))


def _compare_groups(
    report: Report, batch: Batch, groups: dict[str, list[Worker]]
) -> None:
    """Processes differ, so each way has several, and all take turns on one core."""
    workers = [worker for group in groups.values() for worker in group]
    turns = [functools.partial(batch.time, worker) for worker in workers]
    times = dict(zip(workers, take_turns(turns, 7, batch.seconds)))
    by_round = {
        way: [
            statistics.median(row) for row in zip(*(times[worker] for worker in group))
        ]
        for way, group in groups.items()
    }
    plain, control = by_round.pop("plain"), by_round.pop("control")
    for way, values in by_round.items():
        each = sorted(_added_percent(times[worker], plain)[0] for worker in groups[way])
        goal = {"linked": 3, "under run": 10}.get(way)
        note = f"; processes {each[0]:+.1f} to {each[-1]:+.1f}%"
        row = Row(f"{batch.name}, {way}", goal=goal, note=note)
        _add_paired(report, row, values, plain, control)


def _in_separate_processes(space: Workspace, report: Report) -> None:
    launcher = space.installed / "launcher"
    plain: list[Word] = [launcher, space.installed / "launches_plain.so"]
    ways: dict[str, list[list[Word]]] = {
        "plain": [plain] * PROCESSES_A_GROUP,
        "control": [plain] * PROCESSES_A_GROUP,
        "linked": [[launcher, space.installed / "launches_ours.so"]] * 3,
        "CUDA_LAUNCH_BLOCKING=1": [["env", "CUDA_LAUNCH_BLOCKING=1", *plain]],
    }
    with report.attempt("launches under run"):
        ways["under run"] = [
            [space.need_command(), "run", "--", *plain]
        ] * PROCESSES_A_GROUP
    with contextlib.ExitStack() as stack:
        groups: dict[str, list[Worker]] = {}
        for way, commands in ways.items():
            with report.attempt(f"starting processes: {way}"):
                groups[way] = stack.enter_context(_workers(report, commands))
        if not {"plain", "control", "linked"} <= groups.keys():
            return
        _start_and_idle(report, groups["linked"], groups["plain"])
        for group in groups.values():
            for worker in group:
                EMPTY.time(worker)
                worker.pin_main_thread(cores()[-1:])
        _compare_groups(report, EMPTY, groups)
        groups.pop("CUDA_LAUNCH_BLOCKING=1", None)
        _compare_groups(report, WAIT, groups)


def measure(space: Workspace, report: Report) -> None:
    with report.attempt("launches in one process"):
        _in_one_process(space, report)
    with report.attempt("launches in separate processes"):
        _in_separate_processes(space, report)
