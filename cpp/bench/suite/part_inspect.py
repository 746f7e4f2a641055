"""The processor time of inspect, beside cuobjdump, with the file in the page cache."""

import re
import shutil
from pathlib import Path
from typing import Optional

from .process import Failure, Skip, cpu_time, medians, need, run
from .report import AMOUNT, FASTER, Report, Row
from .workspace import HELLO, Workspace

# The toolkit's libraries of about 50 and 500 MB, and the goals.
LIBRARIES = [("libcublas", None), ("libcublasLt", 10)]


def _library(name: str) -> Path:
    toolkit = Path(shutil.which(need("nvcc")) or "").resolve().parents[1]
    for path in toolkit.glob(f"lib*/{name}.so.*"):
        return path
    raise Skip(f"{toolkit} has no {name}")


def _compare(
    space: Workspace, report: Report, file: Path, goal: Optional[float]
) -> None:
    ours = space.need_command(), "inspect", file
    theirs = need("cuobjdump"), "--list-elf", "--list-ptx", file
    found = sum(map(int, re.findall(r"^  .* (\d+)$", run(*ours).output, re.MULTILINE)))
    images = len(re.findall(r"^(?:ELF|PTX) file", run(*theirs).output, re.MULTILINE))
    if found != images:
        raise Failure(f"inspect lists {found} images, and cuobjdump {images}")
    our_time, their_time = medians(3, cpu_time(*ours), cpu_time(*theirs))
    name = f"{file.name.partition('.')[0]}, {file.stat().st_size / 1e6:.0f} MB, {images:,} images"
    report.add(Row(name, our_time, "cuobjdump", their_time, FASTER, goal))


def _peak_heap_megabytes(space: Workspace, folder: Path, file: Path) -> float:
    run(need("heaptrack"), "-o", folder / "heap", space.need_command(), "inspect", file)
    summary = run("heaptrack_print", *folder.glob("heap.*")).output
    peak = re.search(
        r"^peak heap memory consumption: ([\d.]+)([BKMG])", summary, re.MULTILINE
    )
    if peak is None:
        raise Failure("heaptrack_print gave no peak")
    return float(peak[1]) * {"B": 1e-6, "K": 1e-3, "M": 1, "G": 1e3}[peak[2]]


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("inspect")
    with report.attempt("a small program"):
        run(need("nvcc"), HELLO, "-o", folder / "hello")
        _compare(space, report, folder / "hello", None)
    for library, goal in LIBRARIES:
        with report.attempt(library):
            _compare(space, report, _library(library), goal)
    name = "peak heap for libcublasLt"
    with report.attempt(name):
        peak = _peak_heap_megabytes(space, folder, _library("libcublasLt"))
        report.add(Row(name, peak, comparison=AMOUNT, goal=50, unit="MB"))
