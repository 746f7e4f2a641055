"""The work folder: the installed package, and the programs built with it."""

import os
import shutil
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Optional

from .process import Skip, Word, run
from .report import Report

CHECKOUT = Path(__file__).resolve().parents[3]
HELLO = CHECKOUT / "test-projects/one_line/hello.cu"
_PROGRAMS = CHECKOUT / "cpp/bench/programs"
_BUILD_SECONDS = 600


def _configure_command(source: Path, build: Path, *options: str) -> list[Word]:
    quiet = "--no-warn-unused-cli"
    return ["cmake", "-G", "Ninja", quiet, "-S", source, "-B", build, *options]


def _build(source: Path, build: Path, targets: list[str], *options: str) -> None:
    configure = _configure_command(
        source, build, "-DCMAKE_BUILD_TYPE=Release", *options
    )
    run(*configure, timeout=_BUILD_SECONDS)
    keep_going = "--", "-k", "0"
    run(
        "cmake",
        "--build",
        build,
        "--target",
        *targets,
        *keep_going,
        timeout=_BUILD_SECONDS,
    )


class Workspace:
    def __init__(self, root: Path, prefix: Optional[Path]) -> None:
        self.root = root
        self.prefix = prefix or root / "prefix"
        self.package = self.prefix / "share/cmake/CudaPrintfSafe"
        self.installed = root / "installed"
        self.fetched = root / "fetched"
        self.flags = root / "flags"
        self._builds_package = prefix is None

    def need_command(self) -> Path:
        path = self.prefix / "bin/cuda-printf-safe"
        if not path.exists():
            raise Skip("the package was built without the command")
        return path

    def new_folder(self, name: str) -> Path:
        folder = self.root / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder

    def configure_project(self, build: Path, way: str, *options: str) -> list[Word]:
        """The command that configures cpp/bench/project."""
        places = f"-DCudaPrintfSafe_DIR={self.package}", f"-DFETCH_FROM={CHECKOUT}"
        source = CHECKOUT / "cpp/bench/project"
        return _configure_command(source, build, f"-DWAY={way}", *places, *options)

    def build(self, parts: Collection[str], report: Report) -> None:
        """All at once and before any timing, which it would disturb."""
        targets = []
        if "printf" in parts:
            targets += ["printer_plain", "printer_ours"]
        if "launch" in parts:
            targets += ["launcher", "launches_plain", "launches_ours"]
        with ThreadPoolExecutor(max_workers=4) as pool:
            package = pool.submit(self._install_package)

            def after_package(step: Callable[[], None]) -> None:
                if package.exception() is None:
                    step()

            steps = {"the package": package}
            if targets:
                steps["with find_package"] = pool.submit(
                    after_package, lambda: self._build_installed(targets)
                )
            if "printf" in parts:
                steps["with FetchContent"] = pool.submit(self._build_fetched)
                steps["with flags"] = pool.submit(after_package, self._build_with_flags)
            for name, step in steps.items():
                with report.attempt(f"building {name}"):
                    step.result()

    def _install_package(self) -> None:
        if self._builds_package:
            build = self.root / "package"
            _build(CHECKOUT, build, ["all"], "-DBUILD_TESTING=OFF")
            run("cmake", "--install", build, "--prefix", self.prefix)

    def _build_installed(self, targets: list[str]) -> None:
        package = f"-DCudaPrintfSafe_DIR={self.package}"
        _build(_PROGRAMS, self.installed, targets, package)

    def _build_fetched(self) -> None:
        _build(_PROGRAMS, self.fetched, ["printer_ours"], f"-DFETCH_FROM={CHECKOUT}")

    def _build_with_flags(self) -> None:
        script = 'nvcc -std=c++17 -O3 $("$0" flags) "$1" -o "$2"'
        output = self.new_folder(self.flags.name) / "printer_ours"
        run("sh", "-c", script, self.need_command(), _PROGRAMS / "printer.cu", output)


def cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))
