"""The processor time that judging a cluster takes, by check and in a configure."""

from pathlib import Path

from .process import cpu_time, medians, run
from .report import AMOUNT, Report, Row
from .workspace import Workspace

ROUNDS = 5
GOAL = 1000

# The nodes, and the GPU of every other one; no toolkit that we serve supports 3.0.
CLUSTERS = [(2, "8.6"), (10_000, "8.6"), (100_000, "8.6"), (100_000, "3.0")]


def _write_inventory(path: Path, nodes: int, other: str) -> None:
    path.write_text(
        "".join(
            f"NVIDIA GPU, {other if i % 2 else '9.0'}, 990.{i % 199}.06, node{i:06}\n"
            for i in range(nodes)
        )
    )


def measure(space: Workspace, report: Report) -> None:
    folder = space.new_folder("inventories")
    inventory = folder / "nodes.csv"
    option = f"-DCudaPrintfSafe_INVENTORY={inventory}"
    configure = space.configure_project(folder / "build", "find_package", option)
    _write_inventory(inventory, *CLUSTERS[0])
    run(*configure)
    for nodes, other in CLUSTERS:
        _write_inventory(inventory, nodes, other)
        status = 1 if other == "3.0" else 0
        cluster = f"{nodes:,} nodes, {'refused' if status else 'accepted'}"
        name = f"check, {cluster}"
        with report.attempt(name):
            check = space.need_command(), "check", "--inventory", inventory
            # By hand, one would first find the distinct GPUs and drivers.
            distinct = "sort", "--unique", "-t,", "-k2,3", inventory
            ours, theirs = medians(
                ROUNDS, cpu_time(*check, status=status), cpu_time(*distinct)
            )
            report.add(Row(name, ours, "sort --unique", theirs, AMOUNT, GOAL))
        name = f"a repeated configure, {cluster}"
        with report.attempt(name):
            ours = medians(ROUNDS, cpu_time(*configure, status=status))[0]
            report.add(Row(name, ours, comparison=AMOUNT, goal=GOAL))
