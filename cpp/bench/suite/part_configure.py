"""What detecting the GPUs adds to a configure, beside the other ways to detect them."""

import functools
import shutil
from pathlib import Path
from typing import Optional

from .process import Measure, after_a_pause, clock_time, medians
from .report import ADDED, Report, Row
from .workspace import Workspace

# The way, what it is added to, the rounds, and the goals for the first configure and later ones.
WAYS: list[tuple[str, str, int, tuple[Optional[int], Optional[int]]]] = [
    ("find_package", "plain", 7, (200, 200)),
    ("FetchContent", "an empty FetchContent", 3, (1100, 200)),
    ("FindCUDA", "plain", 1, (None, None)),
]


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("configure")

    def configure(build: Path, way: str, *options: str) -> Measure:
        return after_a_pause(clock_time(*space.configure_project(build, way, *options)))

    # Identifying the compilers takes seconds, and varies by more than our goal. So each first
    # configure starts from a copy of a tree in which only that has been done.
    build, identified = folder / "build", folder / "identified"
    from_nothing = configure(build, "plain")()
    shutil.copytree(build, identified)

    def first(way: str) -> float:
        shutil.rmtree(build)
        shutil.copytree(identified, build)
        return configure(build, way)()

    def first_and_again(way: str, rounds: int) -> list[float]:
        times = medians(rounds, functools.partial(first, way))
        return times + medians(rounds, configure(build, way))

    for way, base, rounds, goals in WAYS:
        with report.attempt(way):
            times = first_and_again(way, rounds), first_and_again(base, 3)
            for run, time, base_time, goal in zip(("first", "again"), *times, goals):
                report.add(Row(f"{way}, {run}", time, base, base_time, ADDED, goal))

    # This one acts while the compiler is identified.
    name = "CMake's native, first, from nothing"
    with report.attempt(name):
        time = configure(
            folder / "native", "plain", "-DCMAKE_CUDA_ARCHITECTURES=native"
        )()
        report.add(Row(name, time, "plain", from_nothing, ADDED))
