"""Prints each time beside its alternative from the same run, and its goal.

The status is 1 if a row could not be measured, and 0 if goals were only missed.

variables:
  BENCHMARK_PREFIX  an installed package to measure; by default the checkout is built
  BENCHMARK_WORK    a folder for the programs and their output, which is kept
  BENCHMARK_TSV     where the rows are written too; by default build/benchmark.tsv
"""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path
from typing import Optional

from . import (
    part_commands,
    part_compile,
    part_configure,
    part_format,
    part_inject,
    part_inspect,
    part_inventories,
    part_launch,
    part_printf,
)
from .process import Failure, Skip, run
from .report import Report
from .workspace import CHECKOUT, Workspace, cores

GPU_PARTS = {
    "printf": part_printf.measure,
    "launch": part_launch.measure,
    "commands": part_commands.measure,
    "configure": part_configure.measure,
}
PARTS = GPU_PARTS | {
    "compile": part_compile.measure,
    "inject": part_inject.measure,
    "inspect": part_inspect.measure,
    "inventories": part_inventories.measure,
    "format": part_format.measure,
}


def _gpus() -> str:
    try:
        return run(
            "nvidia-smi", "--query-gpu=name", "--format=csv,noheader"
        ).output.strip()
    except (Failure, OSError):
        return ""


def _path_in(variable: str) -> Optional[Path]:
    return Path(os.environ[variable]).resolve() if os.environ.get(variable) else None


def _use_default_settings() -> None:
    for name in list(os.environ):
        is_setting = name.startswith("CUDA_PRINTF_SAFE_") and not name.endswith(
            "_CUPTI"
        )
        if is_setting or name == "CUDA_LAUNCH_BLOCKING":
            del os.environ[name]


def _measure(parts: list[str], space: Workspace, report: Report) -> None:
    gpus = _gpus()
    print(f"{gpus or 'no GPU'}; {len(cores())} cores; Linux {platform.release()}")
    runnable = [part for part in parts if gpus or part not in GPU_PARTS]
    start = time.monotonic()
    if runnable:
        space.build(runnable, report)
        print(f"building took {time.monotonic() - start:.0f} s")
    for part in parts:
        report.begin(part)
        start = time.monotonic()
        with report.attempt(part):
            if part not in runnable:
                raise Skip("it needs a GPU")
            PARTS[part](space, report)
            print(f"{part} took {time.monotonic() - start:.0f} s")


def main() -> int:
    parser = argparse.ArgumentParser(
        "ci/benchmark",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = (
        f"{', '.join(PARTS)}; by default all. These need a GPU: {', '.join(GPU_PARTS)}"
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=names)
    parts = parser.parse_args().parts or list(PARTS)
    for part in parts:
        if part not in PARTS:
            parser.error(f"there is no part {part}; choose from {', '.join(PARTS)}")
    prefix = _path_in("BENCHMARK_PREFIX")
    tsv_path = _path_in("BENCHMARK_TSV") or CHECKOUT / "build/benchmark.tsv"
    _use_default_settings()

    with tempfile.TemporaryDirectory() as temporary:
        space = Workspace(_path_in("BENCHMARK_WORK") or Path(temporary), prefix)
        if prefix and not space.package.is_dir():
            parser.error(f"BENCHMARK_PREFIX: {space.package} does not exist")
        try:
            space.root.mkdir(parents=True, exist_ok=True)
            tsv_path.parent.mkdir(parents=True, exist_ok=True)
            tsv = tsv_path.open("w", buffering=1)
        except OSError as cause:
            parser.error(str(cause))
        with tsv:
            report = Report(tsv)
            _measure(parts, space, report)
    counts = (
        f"{count} {name.lower()}" for name, count in report.verdicts.items() if name
    )
    print(f"\n{', '.join(counts) or 'done'}. The rows are in {tsv_path}")
    return 1 if report.verdicts["FAILED"] else 0


sys.exit(main())
