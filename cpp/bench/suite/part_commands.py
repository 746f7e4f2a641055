"""The subcommands that ask this machine, beside what one would type without them."""

from .process import Failure, Measure, Word, after_a_pause, clock_time, medians, run
from .report import ADDED, FASTER, Report, Row
from .workspace import HELLO, Workspace

ROUNDS = 3
LIST_GPUS: list[Word] = [
    "nvidia-smi",
    "--query-gpu=name,compute_cap,driver_version",
    "--format=csv",
]


def _printing(*command: Word) -> Measure:
    def measure() -> float:
        finished = run(*command)
        if "thread" not in finished.output or "cuda-printf-safe:" in finished.output:
            raise Failure(
                f"it did not print just its kernel's lines\n{finished.output}"
            )
        return finished.milliseconds

    return measure


def measure(space: Workspace, report: Report) -> None:
    command = space.need_command()
    folder = space.new_folder("commands")
    native: list[Word] = ["nvcc", "-arch=native", HELLO, "-o", folder / "hello"]

    # With --dryrun, nvcc asks the GPUs and compiles nothing.
    for subcommand, name, alternative in [
        ("probe", "nvidia-smi --query-gpu", LIST_GPUS),
        ("check", "nvcc -arch=native --dryrun", [*native, "--dryrun"]),
        ("flags", "nvcc -arch=native --dryrun", [*native, "--dryrun"]),
    ]:
        with report.attempt(subcommand):
            ours, theirs = medians(
                ROUNDS,
                after_a_pause(clock_time(command, subcommand)),
                after_a_pause(clock_time(*alternative)),
            )
            report.add(Row(subcommand, ours, name, theirs, FASTER))

    with report.attempt("doctor"):
        steps: list[list[Word]] = [LIST_GPUS, native, [folder / "hello"]]
        by_hand = sum(run(*step).milliseconds for step in steps)
        ours = run(command, "doctor").milliseconds
        report.add(Row("doctor", ours, "nvidia-smi, nvcc, a kernel", by_hand, FASTER))

    name = "run, on a program of one launch"
    with report.attempt(name):
        ours, plain = medians(
            ROUNDS,
            _printing(command, "run", "--", folder / "hello"),
            clock_time(folder / "hello"),
        )
        report.add(Row(name, ours, "the program alone", plain, ADDED))
