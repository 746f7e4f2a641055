"""The other end of programs/serve.hpp."""

import contextlib
import os
import re
import select
import subprocess
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

from .process import Failure, Word, kill_group, shown

_TIMEOUT_SECONDS = 40


class Worker:
    """Anything else that it says on stderr, such as a warning, is a failure."""

    def __init__(self, command: Sequence[Word], stdout: int = subprocess.DEVNULL):
        self._name = shown(command)
        self._pid = 0
        self.cpu_milliseconds = 0.0
        self._process = subprocess.Popen(
            list(map(str, command)),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    @property
    def is_running(self) -> bool:
        return self._process.returncode is None

    def wait_until_ready(self) -> None:
        """Under `run`, the program is not the process that was started."""
        self._pid = self._pid or int(self._answer("its start")[0])

    def time(self, request: str) -> float:
        self.wait_until_ready()
        if not self.is_running or not self._process.stdin:
            raise Failure(f"{self._name} has ended")
        with contextlib.suppress(BrokenPipeError):  # the answer says why
            self._process.stdin.write(request.encode() + b"\n")
        milliseconds, self.cpu_milliseconds = map(float, self._answer(request))
        return milliseconds

    def pin_main_thread(self, cores: Iterable[int]) -> None:
        self.wait_until_ready()
        os.sched_setaffinity(self._pid, cores)

    def resident_mib(self, peak: bool = False) -> float:
        self.wait_until_ready()
        status = Path(f"/proc/{self._pid}/status").read_text()
        sizes = dict(re.findall(r"^Vm(\w+):\s*(\d+)", status, re.MULTILINE))
        # gVisor keeps no peak.
        return int(sizes["HWM" if peak and "HWM" in sizes else "RSS"]) / 1024

    def ask_to_end(self) -> None:
        """So that several can end at once."""
        if self._process.stdin:
            self._process.stdin.close()
            self._process.stdin = None

    def close(self) -> None:
        if not self.is_running:
            return
        said = self._end(_TIMEOUT_SECONDS)
        if said or self._process.returncode != 0:
            status = self._process.returncode
            raise Failure(f"{self._name} ended with {status}\n{said}")

    def _end(self, patience_seconds: float) -> str:
        watchdog = threading.Timer(patience_seconds, kill_group, [self._process])
        watchdog.start()
        try:
            return self._process.communicate()[1].decode(errors="replace")[-3000:]
        finally:
            watchdog.cancel()
            kill_group(self._process)

    def _answer(self, request: str) -> list[str]:
        stderr = self._process.stderr
        assert stderr
        said = ""
        while not said.endswith("\n"):
            if not select.select([stderr], [], [], _TIMEOUT_SECONDS)[0]:
                said += f"no answer in {_TIMEOUT_SECONDS} s\n"
            elif more := stderr.read(65536):
                said += more.decode(errors="replace")
            else:
                said += "it ended\n"
        if re.fullmatch(r"answer [\d. ]+\n", said):
            return said.split()[1:]
        raise Failure(f"{self._name} failed at {request}\n{said}{self._end(1)}")
