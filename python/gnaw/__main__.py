"""The `gnaw` command."""

import os
import subprocess
import sys

from gnaw import _launcher
from gnaw._errors import InputError


def main() -> int:
    try:
        command, environment = _launcher.command(*sys.argv[1:]), _launcher.environment()
    except InputError as error:
        print(f"gnaw: {error}", file=sys.stderr)
        return 2
    if os.name == "posix":
        os.execvpe(command[0], command, environment)
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    sys.exit(main())
