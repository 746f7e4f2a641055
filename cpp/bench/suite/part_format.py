"""The host's time to format a line on one core, beside snprintf."""

import json
import os
import shlex

from .process import Failure, Skip, run
from .report import FASTER, Report, Row
from .workspace import CHECKOUT, Workspace

# The name, and the benchmarks of format_bench.cpp: ours, and the line that snprintf gets.
LINES = [
    ("two %d and a %f", "<simple>/32", "simple"),
    ("the same, from one lane a warp", "<simple>/1", "simple"),
    ("%s %x %e %g", "<mixed>/32", "mixed"),
    ("widths and precisions", "<padded>/32", "padded"),
    ("exponents to 300, and 17 digits", "<extreme>/32", "extreme"),
    ("4 formats", "<one_of_many<4>>/32", "simple"),
    ("1,000 formats", "<one_of_many<1000>>/32", "simple"),
    ("10,000 formats", "<one_of_many<10000>>/32", "simple"),
    ("a format hardly ever repeated", "<one_of_many<1000000>>/32", "simple"),
]


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("format")
    compiler = [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17", "-O2"]
    try:
        run(
            *compiler,
            "-E",
            "-include",
            "benchmark/benchmark.h",
            "-xc++",
            os.devnull,
            "-o",
            os.devnull,
        )
    except Failure:
        raise Skip("Google Benchmark is not installed") from None

    # The object that ships, with the headers that it was built from.
    includes = space.package / "cpp", space.package / "cpp/include", CHECKOUT / "cpp"
    inputs = (
        CHECKOUT / "cpp/bench/format_bench.cpp",
        space.package / "prebuilt/cuda_printf_safe_core.o",
    )
    program, results = folder / "format_bench", folder / "results.json"
    libraries = "-lbenchmark", "-ldl", "-pthread"
    run(
        *compiler,
        *(f"-I{path}" for path in includes),
        *inputs,
        *libraries,
        "-o",
        program,
    )
    run(program, f"--benchmark_out={results}")

    benchmarks = json.loads(results.read_text())["benchmarks"]
    nanoseconds = {each["name"]: 1e9 * each["line"] for each in benchmarks}
    for name, ours, line in LINES:
        times = nanoseconds[f"formatter{ours}"], nanoseconds[f"libc_snprintf<{line}>"]
        report.add(Row(name, times[0], "snprintf", times[1], FASTER, unit="ns"))
