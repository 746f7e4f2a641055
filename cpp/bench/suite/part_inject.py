"""The processor time that the package adds to a clean build, and to a large configure."""

from .process import cpu_time, medians, run
from .report import ADDED, Report, Row
from .workspace import Workspace

PLAIN = "without the package"
TARGET = "-DCudaPrintfSafe_GPUS=9.0", "-DCMAKE_CUDA_ARCHITECTURES=90"

# The targets, the rounds and the goal.
SIZES = [(10, 7, None), (1000, 7, 500), (10_000, 1, None)]


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("inject")
    for way in "plain", "find_package", "FetchContent":
        with report.attempt(f"configuring with {way}"):
            run(*space.configure_project(folder / way, way, *TARGET))

    for way, rounds, goal in ("find_package", 5, 2000), ("FetchContent", 1, None):
        name = f"a clean build of one program, {way}"
        with report.attempt(name):
            ours, plain = medians(
                rounds,
                *(
                    cpu_time("cmake", "--build", folder / each, "--clean-first")
                    for each in (way, "plain")
                ),
            )
            report.add(Row(name, ours, PLAIN, plain, ADDED, goal))

    for targets, rounds, goal in SIZES:
        name = f"configuring {targets:,} targets"
        with report.attempt(name):
            ours, plain = medians(
                rounds,
                *(
                    cpu_time("cmake", f"-DPAIRS={targets // 2}", folder / way)
                    for way in ("find_package", "plain")
                ),
            )
            report.add(Row(name, ours, PLAIN, plain, ADDED, goal))
