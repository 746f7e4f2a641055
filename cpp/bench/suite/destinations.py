"""Where a program's stdout goes, and what has arrived there."""

import abc
import os
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from .process import Failure, Measure

Destinations = Callable[[Path], "Destination"]


class Destination(abc.ABC):
    descriptor: int

    @abc.abstractmethod
    def collect(self, write: Measure) -> tuple[float, bytes]:
        """The result of `write`, and the bytes that were written when it returned."""

    def close(self) -> None:
        os.close(self.descriptor)

    def time_writing(self, data: bytes) -> float:
        """From memory, which no printf can beat."""

        def write() -> float:
            start, rest = time.perf_counter(), memoryview(data)
            while rest:
                rest = rest[os.write(self.descriptor, rest) :]
            return 1000 * (time.perf_counter() - start)

        return self.collect(write)[0]


class File(Destination):
    def __init__(self, folder: Path) -> None:
        self.descriptor, path = tempfile.mkstemp(dir=folder)
        os.unlink(path)

    def collect(self, write: Measure) -> tuple[float, bytes]:
        try:
            result = write()
            return result, os.pread(self.descriptor, self._size(), 0)
        finally:
            # The program shares this offset.
            os.ftruncate(self.descriptor, 0)
            os.lseek(self.descriptor, 0, os.SEEK_SET)

    def _size(self) -> int:
        return os.fstat(self.descriptor).st_size


class _Drained(Destination):
    """A thread reads as fast as it can, up to a NUL that we send after the last byte."""

    def __init__(self, ends: tuple[int, int], room_mib: int) -> None:
        self._far_end, self.descriptor = ends
        self._buffer = bytearray(b" ") * (room_mib << 20)
        self._size = 0

    def collect(self, write: Measure) -> tuple[float, bytes]:
        reader = threading.Thread(target=self._drain, daemon=True)
        reader.start()
        try:
            result = write()
        finally:
            os.write(self.descriptor, b"\0")
            reader.join(timeout=10)
        if reader.is_alive():
            raise Failure("the end of the output did not arrive")
        return result, bytes(memoryview(self._buffer)[: self._size])

    def close(self) -> None:
        super().close()
        os.close(self._far_end)

    def _drain(self) -> None:
        room, at = memoryview(self._buffer), 0
        while True:
            end = at + os.readv(self._far_end, [room[at:]])
            self._size = self._buffer.find(0, at, end)
            if self._size >= 0:
                return
            at = end % len(room)  # too much output then fails the count of lines


class Pipe(_Drained):
    def __init__(self, _: Path) -> None:
        super().__init__(os.pipe(), room_mib=96)


class Terminal(_Drained):
    def __init__(self, _: Path) -> None:
        super().__init__(os.openpty(), room_mib=16)

    def collect(self, write: Measure) -> tuple[float, bytes]:
        result, data = super().collect(write)
        return result, data.replace(b"\r\n", b"\n")
