"""Device printf, from the launch to the last byte, beside CUDA's own."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Optional

from .destinations import Destinations, File, Pipe, Terminal
from .printer import Printer, Work
from .process import Word
from .report import AMOUNT, DISTANCE, FASTER, Report, Row
from .workspace import Workspace, cores

BUILTIN = "CUDA's own printf"
ROUNDS = 5
FLOOD_GOAL = 25
NEVER_SLOWER = 0.97

FLOOD = Work("one-format", 1_000_000)
MIXED = Work("mixed", 1_000_000)
TEN_FLOODS = FLOOD._replace(steps=10)
TERMINAL_FLOOD = FLOOD._replace(threads=100_000)

# The name, the work, and the MiB with which CUDA's own buffer loses nothing.
OTHER_FLOODS = [
    ("250,000 lines, divergent warps", Work("divergent", 250_000), 256),
    ("250,000 lines, 1,000 formats", Work("formats", 250_000, size=1000), 768),
    ("250,000 lines, 10,000 formats", Work("formats", 250_000, size=10_000), 768),
    ("320,000 lines from one warp", Work("one-format", 32, steps=10_000), 256),
    ("20,000 strings of 1,000 characters", Work("strings", 20_000, size=1000), 256),
    ("2,000 strings of 10,000 characters", Work("strings", 2000, size=10_000), 256),
]

SETTINGS = [
    "PREFIX={kernel} {block}.{thread}: ",
    "ORDER=thread",
    "FORMAT=jsonl",
    "FILTER=thread=0-255",
]


class _Rows:
    def __init__(self, space: Workspace, report: Report) -> None:
        self.space = space
        self.report = report
        self.ours: list[Word] = [space.installed / "printer_ours"]
        self.plain: list[Word] = [space.installed / "printer_plain"]

    @contextlib.contextmanager
    def printer(
        self, command: Sequence[Word], to: Destinations = File, buffer_mib: int = 0
    ) -> Iterator[Printer]:
        printer = Printer(command, self.space.root, to, buffer_mib)
        try:
            yield printer
        finally:
            with self.report.attempt("the end of a process"):
                printer.close()

    def builtin(self, name: str, printer: Printer, work: Work) -> float:
        """Once, because it takes about a second for a million lines."""
        with self.report.attempt(f"{name}: {BUILTIN}"):
            return printer.time(work, 1)
        return math.nan

    def flood(
        self,
        name: str,
        printer: Printer,
        work: Work,
        builtin: float,
        goal: Optional[float] = FLOOD_GOAL,
        rounds: int = ROUNDS,
        charted: bool = True,
    ) -> float:
        with self.report.attempt(name):
            time = printer.time(work, rounds)
            self.report.add(
                Row(name, time, BUILTIN, builtin, FASTER, goal, charted=charted)
            )
            limit = printer.time_only_writing(min(rounds, 3))
            self.report.add(
                Row(f"  {name}", time, "only writing the bytes", limit, DISTANCE)
            )
            return time
        return math.nan

    def few_lines(self) -> None:
        one_line = Work("one-format", 1)
        launches = one_line._replace(launches=1000)
        rows = [
            ("1 line, to the end of the synchronise", one_line, 101, NEVER_SLOWER),
            ("1,000 lines", Work("one-format", 1000), 21, NEVER_SLOWER),
            ("launching a kernel that prints one line", launches, 15, 5),
            (
                "the same, with a synchronise each",
                launches._replace(waits=True),
                9,
                NEVER_SLOWER,
            ),
        ]
        with self.printer(self.ours) as ours, self.printer(self.plain) as plain:
            name = "a process's first line, with the set-up"
            with self.report.attempt(name):
                time, builtin = ours.time_once(one_line), plain.time_once(one_line)
                self.report.add(Row(name, time, BUILTIN, builtin))
            for name, work, rounds, goal in rows:
                with self.report.attempt(name):
                    time, builtin = (
                        1000 * printer.time(work, rounds) / work.launches
                        for printer in (ours, plain)
                    )
                    charted = work == launches
                    self.report.add(
                        Row(
                            name,
                            time,
                            BUILTIN,
                            builtin,
                            FASTER,
                            goal,
                            "us",
                            charted=charted,
                        )
                    )

    def floods_to_a_file(self) -> tuple[float, float]:
        """Our time and the built-in's for FLOOD."""
        with (
            self.printer(self.ours) as ours,
            self.printer(self.plain, buffer_mib=256) as usual,
            self.printer(self.plain, buffer_mib=768) as large,
        ):
            name = "1,000,000 lines"
            builtin = self.builtin(name, usual, FLOOD)
            time = self.flood(name, ours, FLOOD, builtin)
            name = "1,000,000 lines, mixed formats"
            self.flood(name, ours, MIXED, self.builtin(name, large, MIXED))
            for name, work, buffer_mib in OTHER_FLOODS:
                plain = usual if buffer_mib == 256 else large
                self.flood(name, ours, work, self.builtin(name, plain, work))

            # Ours is one launch. For CUDA's own that would take a buffer of 2.4 GiB.
            name = "10,000,000 lines"
            in_parts = self.builtin(
                name, usual, FLOOD._replace(launches=10, waits=True)
            )
            self.flood(name, ours, TEN_FLOODS, in_parts, rounds=3)
            name = "memory added by all these floods"
            with self.report.attempt(name):
                self.report.add(
                    Row(
                        name,
                        ours.added_mib(),
                        BUILTIN,
                        usual.added_mib(),
                        AMOUNT,
                        64,
                        "MiB",
                    )
                )
        return time, builtin

    def floods_elsewhere(self) -> None:
        for name, to, work in [
            ("1,000,000 lines to a pipe", Pipe, FLOOD),
            ("100,000 lines to a terminal", Terminal, TERMINAL_FLOOD),
        ]:
            with (
                self.report.attempt(name),
                self.printer(self.ours, to) as ours,
                self.printer(self.plain, to, 256) as plain,
            ):
                self.flood(name, ours, work, self.builtin(name, plain, work), rounds=3)

    def floods_on_two_cores(self) -> None:
        limit = ["taskset", "-c", ",".join(map(str, cores()[:2]))]
        with self.printer([*limit, *self.ours]) as ours:
            for name, work, buffer_mib in [
                ("1,000,000 lines on 2 cores", FLOOD, 256),
                ("1,000,000 lines on 2 cores, mixed formats", MIXED, 768),
            ]:
                with self.printer([*limit, *self.plain], File, buffer_mib) as plain:
                    builtin = self.builtin(name, plain, work)
                self.flood(name, ours, work, builtin, charted=work == FLOOD)

    def interfaces(self, builtin: float) -> None:
        built = {"FetchContent": self.space.fetched}
        with self.report.attempt("1,000,000 lines, built with flags"):
            self.space.need_command()
            built["flags"] = self.space.flags
        for way, folder in built.items():
            with self.printer([folder / "printer_ours"]) as ours:
                name = f"1,000,000 lines, built with {way}"
                self.flood(name, ours, FLOOD, builtin, charted=False)
        name = "1,000,000 lines under run, not rebuilt"
        with (
            self.report.attempt(name),
            self.printer(
                [self.space.need_command(), "run", "--", *self.plain]
            ) as plain,
        ):
            self.flood(name, plain, FLOOD, builtin, None, rounds=1, charted=False)

    def settings(self, unfiltered: float, builtin: float) -> None:
        for setting in SETTINGS:
            with self.printer(
                ["env", f"CUDA_PRINTF_SAFE_{setting}", *self.ours]
            ) as ours:
                name = f"1,000,000 lines, {setting.partition('=')[0]}"
                self.flood(name, ours, FLOOD, builtin, goal=5, rounds=3, charted=False)
        name = "1,000,000 lines, FILTER to one block"
        with (
            self.report.attempt(name),
            self.printer(
                ["env", "CUDA_PRINTF_SAFE_FILTER=block=0", *self.ours]
            ) as ours,
        ):
            time = ours.time(FLOOD, ROUNDS, lines=256)
            self.report.add(Row(name, time, "ours, unfiltered", unfiltered, FASTER, 20))


def measure(space: Workspace, report: Report) -> None:
    rows = _Rows(space, report)
    rows.few_lines()
    time, builtin = rows.floods_to_a_file()
    rows.floods_on_two_cores()
    rows.interfaces(builtin)
    rows.settings(time, builtin)
    rows.floods_elsewhere()
