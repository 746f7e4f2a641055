"""What detecting the GPUs adds to a configure, beside the other ways to detect them."""

import functools
import shutil
from pathlib import Path

from .process import Measure, clock_time, medians
from .report import ADDED, Report, Row
from .workspace import Workspace

PLAIN = "a plain configure"

# The way, the rounds, and the goals for the first configure and for later ones.
WAYS = [
    ("find_package", 9, 200, 200),
    ("FetchContent", 3, 1100, 200),
    ("FindCUDA", 1, None, None),
]


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("configure")

    def configure(build: Path, way: str, *options: str) -> Measure:
        return clock_time(*space.configure_project(build, way, *options))

    # Identifying the compilers takes seconds, and varies by more than our goal. So each first
    # configure starts from a copy of a tree in which only that has been done.
    build, identified = folder / "build", folder / "identified"
    from_nothing = configure(build, "plain")()
    shutil.copytree(build, identified)

    def first(way: str) -> float:
        shutil.rmtree(build)
        shutil.copytree(identified, build)
        return configure(build, way)()

    plain = medians(5, lambda: first("plain"))[0]
    for way, rounds, first_goal, later_goal in WAYS:
        with report.attempt(way):
            time = medians(rounds, functools.partial(first, way))[0]
            report.add(Row(f"{way}, first", time, PLAIN, plain, ADDED, first_goal))
            time = medians(5, configure(build, way))[0]
            report.add(Row(f"{way}, again", time, PLAIN, plain, ADDED, later_goal))

    # This one acts while the compiler is identified.
    name = "CMake's native, first, from nothing"
    with report.attempt(name):
        time = configure(
            folder / "native", "plain", "-DCMAKE_CUDA_ARCHITECTURES=native"
        )()
        report.add(Row(name, time, PLAIN, from_nothing, ADDED))
