"""Drives programs/printer.cu, and counts the lines of every round."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Optional

from .destinations import Destinations, File
from .process import Failure, Word, medians
from .worker import Worker


class Work(NamedTuple):
    kind: str
    threads: int
    steps: int = 1
    launches: int = 1
    waits: bool = False
    size: int = 0

    @property
    def lines(self) -> int:
        return self.threads * self.steps * self.launches


class Printer:
    """The process starts when it is first needed, and again after a failure."""

    def __init__(
        self,
        command: Sequence[Word],
        folder: Path,
        destinations: Destinations = File,
        buffer_mib: int = 0,
    ) -> None:
        self._command = command
        self._buffer_mib = buffer_mib
        self._destination = destinations(folder)
        self._worker: Optional[Worker] = None
        self._resident_at_start = 0.0
        self._last_output = b""

    def time(self, work: Work, rounds: int, lines: Optional[int] = None) -> float:
        """The median, after one line that loads the kernel."""
        self.time_once(Work(work.kind, 1, size=work.size))
        return medians(rounds, lambda: self.time_once(work, lines))[0]

    def time_once(self, work: Work, lines: Optional[int] = None) -> float:
        request = " ".join([work.kind, *(str(int(field)) for field in work[1:])])
        self._last_output = b""
        try:
            worker = self._started()
            milliseconds, output = self._destination.collect(
                lambda: worker.time(request)
            )
        except Failure:
            self._worker = None
            raise
        arrived, expected = output.count(b"\n"), lines or work.lines
        if arrived != expected:
            raise Failure(f"{arrived:,} of {expected:,} lines arrived")
        self._last_output = output
        return milliseconds

    def time_only_writing(self, rounds: int) -> float:
        """The last round's bytes, to the same destination."""
        output, self._last_output = self._last_output, b""
        return medians(rounds, lambda: self._destination.time_writing(output))[0]

    def added_mib(self) -> float:
        """The peak of resident memory, over that with only a context."""
        if self._worker is None:
            raise Failure("the process has ended")
        return self._worker.resident_mib(peak=True) - self._resident_at_start

    def close(self) -> None:
        try:
            if self._worker is not None:
                self._worker.close()
        finally:
            self._destination.close()

    def _started(self) -> Worker:
        if self._worker is None:
            self._worker = Worker(self._command, self._destination.descriptor)
            self._resident_at_start = self._worker.resident_mib()
            if self._buffer_mib:
                self._worker.time(f"buffer {self._buffer_mib}")
        return self._worker
