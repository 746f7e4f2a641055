"""The processor time that the flags add to compiling one file."""

import shlex

from .process import cpu_time, need, run, take_turns
from .report import PERCENT, Report, Row
from .workspace import Workspace

# The name, the kernels, the printf calls in each, and the goal.
SOURCES = [
    ("a file that does not print", 1, 0, 5),
    ("100 printf calls in 1 kernel", 1, 100, 25),
    ("100 printf calls in 10 kernels", 10, 10, 25),
    ("1,000 printf calls in 100 kernels", 100, 10, None),
]


def _source(kernels: int, calls: int) -> str:
    body = "".join(
        f'  printf("call {i}: %u %f\\n", threadIdx.x, data[{i}]);\n'
        for i in range(calls)
    )
    return "#include <cstdio>\n" + "".join(
        f"__global__ void kernel_{i}(float* data) {{\n{body}  data[threadIdx.x] = 0;\n}}\n"
        for i in range(kernels)
    )


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("compile")
    source = folder / "file.cu"
    plain = need("nvcc"), "-O2", "-c", source, "-o", folder / "file.o"
    flags = shlex.split(
        run(space.need_command(), "flags", "--compile", "--gpus", "9.0").output
    )
    for name, kernels, calls, goal in SOURCES:
        with report.attempt(name):
            source.write_text(_source(kernels, calls))
            ways = cpu_time(*plain, *flags), cpu_time(*plain, "-arch=sm_90")
            # On a shared core, a median varies by more than the goals.
            ours, theirs = map(min, take_turns(ways, 15 if goal else 1))
            report.add(Row(name, ours, "plain nvcc", theirs, PERCENT, goal))
