#!/usr/bin/env python3
"""Draws the main printf rows of ci/benchmark's TSV file as bars, in an SVG file."""

import argparse
import csv
from html import escape
from pathlib import Path

# The background is the page's, so each colour must show on both white and black.
TEXT = "#768390"
BAR = "#2f81f7"

WIDTH = 720
LABELS = 290
LONGEST_BAR = 370
TOP = 44
PITCH = 28


def read_bars(path: Path) -> list[tuple[str, float]]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    bars = [
        (row["work"], float(row["figure"]))
        for row in rows
        if row.get("charted") and row["figure"]
    ]
    return sorted(bars, key=lambda bar: -bar[1])


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(words)}</text>'


def draw(bars: list[tuple[str, float]]) -> str:
    title = "Times faster than CUDA's own printf"
    scale = LONGEST_BAR / max(bars[0][1], 1)
    bottom = TOP + PITCH * len(bars)
    height = bottom + 26
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" '
        f'font-size="14" fill="{TEXT}">',
        f"<title>{title}</title>",
        text(LABELS, 24, title, ' font-size="16" font-weight="bold"'),
    ]
    for index, (work, times) in enumerate(bars):
        y, length = TOP + PITCH * index, times * scale
        figure = f"{times:.0f}×" if times >= 10 else f"{times:.1f}×"
        shapes += [
            text(LABELS - 10, y + 15, work, ' text-anchor="end"'),
            f'<rect x="{LABELS}" y="{y}" width="{length:.1f}" height="20" fill="{BAR}"/>',
            text(
                LABELS + max(length, scale) + 6, y + 15, figure, ' font-weight="bold"'
            ),
        ]
    even = LABELS + scale
    shapes += [
        f'<path d="M{even:.1f} {TOP - 6}V{bottom}" stroke="{TEXT}" stroke-dasharray="3"/>',
        text(even - 8, bottom + 16, "1×: as fast as CUDA's own"),
        "</svg>",
    ]
    return "\n".join(shapes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tsv", type=Path)
    parser.add_argument("svg", type=Path)
    arguments = parser.parse_args()
    try:
        bars = read_bars(arguments.tsv)
        if not bars:
            parser.error(f"{arguments.tsv} has no rows of `ci/benchmark printf`")
        arguments.svg.write_text(draw(bars) + "\n", encoding="utf-8")
    except (OSError, ValueError) as cause:
        parser.error(str(cause))


if __name__ == "__main__":
    main()
