"""Gnaw as a child process, which never outlives the call that started it."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import IO, cast

from gnaw import _launcher, _protocol
from gnaw._errors import Error
from gnaw._protocol import Message

GRACE_SECONDS = 3
KEPT_LINES = 20
PIPE_BYTES = 1 << 20


class Bridge:
    def __init__(self) -> None:
        # In a session of its own it gets no Ctrl-C, so this side alone decides how the two end.
        self._process = subprocess.Popen(
            _launcher.command("bridge"),
            bufsize=PIPE_BYTES,
            env=_launcher.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._answers = cast(IO[bytes], self._process.stdin)
        self._requests = cast(IO[bytes], self._process.stdout)
        if sys.platform == "linux":
            import fcntl

            # An answer that fits the pipe goes in one write, with no wait for the reader.
            with suppress(OSError):
                fcntl.fcntl(self._answers, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        self._last_lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._closing = False
        self._relay = threading.Thread(target=self._relay_errors, name="gnaw-stderr", daemon=True)
        self._relay.start()

    def _relay_errors(self) -> None:
        """Passes them through sys.stderr, since a notebook shows nothing else."""
        with cast(IO[bytes], self._process.stderr) as errors:
            for line in errors:
                self._last_lines.append(line.decode(errors="replace"))
                if not self._closing:
                    with suppress(OSError, ValueError):
                        print(self._last_lines[-1], end="", file=sys.stderr)

    def send(self, message: Message) -> None:
        # If Gnaw has ended, the next receive says why.
        with suppress(BrokenPipeError):
            _protocol.write(self._answers, message)

    def receive(self) -> Message:
        try:
            return _protocol.read(self._requests)
        except EOFError:
            self.close()
        status = self._process.returncode
        ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        raise Error(
            f"Gnaw's Java process {ending}. The same call resumes from any trials that it finished.\n"
            f"{''.join(self._last_lines)}".rstrip()
        )

    def close(self) -> None:
        """Closes the pipes, at which Gnaw ends. One that does not is killed, with anything that it started."""
        self._closing = True
        try:
            self._requests.close()
            with suppress(OSError):
                self._answers.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
        finally:
            if self._process.poll() is None:
                self._kill()
        self._relay.join(GRACE_SECONDS)

    def _kill(self) -> None:
        if os.name == "posix":
            os.killpg(self._process.pid, signal.SIGKILL)
        else:
            self._process.kill()
        self._process.wait()
