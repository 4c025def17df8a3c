"""A progress bar on one line, for a terminal or a notebook."""

import sys
import time

WIDTH = 24
REDRAW_SECONDS = 0.25


class Progress:
    def __init__(self, shown: bool | None) -> None:
        self._shown = _is_watched() if shown is None else shown
        self._start = time.monotonic()
        self._drawn_at = -REDRAW_SECONDS
        self._length = 0
        self._stage, self._share, self._passes = "checking", 0.0, 0

    def reach(self, stage: str, share: float) -> None:
        self._stage, self._share = stage, share
        self._draw()

    def count_pass(self) -> None:
        self._passes += 1
        if time.monotonic() - self._start - self._drawn_at >= REDRAW_SECONDS:
            self._draw()

    def _draw(self) -> None:
        self._drawn_at = time.monotonic() - self._start
        bar = ("#" * int(WIDTH * self._share)).ljust(WIDTH, ".")
        self._write(f"gnaw {self._stage} [{bar}] {self._share:4.0%}, {self._passes:,} passes, {self._drawn_at:.0f} s")

    def close(self) -> None:
        self._write("", end="\r")

    def _write(self, line: str, end: str = "") -> None:
        if self._shown:
            print("\r" + line.ljust(self._length), end=end, file=sys.stderr, flush=True)
            self._length = len(line)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
