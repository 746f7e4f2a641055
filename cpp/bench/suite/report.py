"""The table on stdout, and the same rows in a TSV file."""

import contextlib
import csv
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, Optional, TextIO

from .process import Failure, Skip


class Comparison(NamedTuple):
    name: str
    of: Callable[[float, float], float]  # ours and theirs
    form: str
    higher_is_better: bool = False


FASTER = Comparison("times faster", lambda a, b: b / a, "{:.2f}x faster", True)
DISTANCE = Comparison("times as long", lambda a, b: a / b, "{:.2f}x as long")
PERCENT = Comparison("percent added", lambda a, b: 100 * (a / b - 1), "{:+.1f}%")
ADDED = Comparison("added", lambda a, b: a - b, "{:+.1f} {unit}")
AMOUNT = Comparison("amount", lambda a, _: a, "{:.1f} {unit}")


class Row(NamedTuple):
    work: str
    ours: float = math.nan
    alternative: str = ""
    theirs: float = math.nan
    comparison: Comparison = FASTER
    goal: Optional[float] = None
    unit: str = "ms"
    note: str = ""
    charted: bool = False


_COLUMNS = (
    "part work ours alternative theirs unit comparison figure goal verdict note charted"
)
_LINE = "{:<48} {:>11} {:>11} {:<26} {:>15} {:>8} {:<7} {}"


def _number(value: float) -> str:
    if math.isnan(value):
        return ""
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"


class Report:
    def __init__(self, tsv: TextIO) -> None:
        self._tsv = csv.writer(tsv, delimiter="\t", lineterminator="\n")
        self._tsv.writerow(_COLUMNS.split())
        self._part = ""
        self.verdicts: Counter[str] = Counter()

    def begin(self, part: str) -> None:
        self._part = part
        headings = "ours", "theirs", "alternative", "", "goal", "", ""
        print("\n" + _LINE.format(f"== {part}", *headings).rstrip())

    def add(self, row: Row) -> None:
        try:
            figure = row.comparison.of(row.ours, row.theirs)
        except ZeroDivisionError:
            figure = math.nan
        verdict = ""
        if row.goal is not None and not math.isnan(figure):
            higher = row.comparison.higher_is_better
            met = figure >= row.goal if higher else figure <= row.goal
            verdict = "met" if met else "MISSED"
        self._write(row, figure, verdict)

    @contextlib.contextmanager
    def attempt(self, work: str) -> Iterator[None]:
        """Turns what goes wrong inside into a row, so that the others still run."""
        try:
            yield
        except Skip as reason:
            self._write(Row(work, note=str(reason)), math.nan, "skipped")
        except (Failure, OSError) as cause:
            self._write(Row(work, note=str(cause).strip()), math.nan, "FAILED")

    def _write(self, row: Row, figure: float, verdict: str) -> None:
        self.verdicts[verdict] += 1
        ours, theirs = _number(row.ours), _number(row.theirs)
        goal = "" if row.goal is None else f"{row.goal:g}"
        bound = ">= " if row.comparison.higher_is_better else "<= "
        figure_text = row.comparison.form.format(figure, unit=row.unit)
        line = _LINE.format(
            row.work,
            ours and f"{ours} {row.unit}",
            theirs and f"{theirs} {row.unit}",
            row.alternative,
            "" if math.isnan(figure) else figure_text,
            goal and bound + goal,
            verdict,
            row.note.replace("\n", "\n    | "),
        )
        print(line.rstrip())
        self._tsv.writerow(
            [self._part, row.work.strip(), ours, row.alternative, theirs, row.unit]
            + [row.comparison.name, _number(figure), goal, verdict]
            + [row.note.partition("\n")[0], "yes" if row.charted else ""]
        )
