"""Finds Java and Gnaw's launcher, which alone knows the options that Java is to be given."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from gnaw._errors import InputError

PACKAGE = Path(__file__).resolve().parent
RELEASE = PACKAGE / "release"  # only in a wheel
CHECKOUT = PACKAGE.parent.parent

LEAST_JAVA = 17
GET_JAVA = (
    "Install it with `conda install -c conda-forge openjdk`, `apt install default-jre-headless` or "
    "`brew install openjdk`, or from https://adoptium.net. JAVA_HOME chooses among several."
)


def version() -> str:
    if RELEASE.is_dir():
        return metadata.version("gnaw")
    return str(re.findall("<version>(.*)</version>", (CHECKOUT / "pom.xml").read_text("utf-8"))[0])


def jars() -> Path:
    """Returns the folder of the jars that the launcher runs."""
    return RELEASE / "lib" if RELEASE.is_dir() else CHECKOUT / "target" / "launcher" / "gnaw-cli" / "lib"


def command(*arguments: str) -> list[str]:
    """Returns the command that runs Gnaw. In a checkout it builds Gnaw first, if the sources have changed."""
    if not RELEASE.is_dir():
        return [_bash(), str(CHECKOUT / "gnaw"), *arguments]
    if os.name == "nt":
        return [str(RELEASE / "bin" / "gnaw.cmd"), *arguments]
    return [_bash(), str(RELEASE / "bin" / "gnaw"), *arguments]


def _bash() -> str:
    return shutil.which("bash") or "/bin/bash"


def environment() -> dict[str, str]:
    """Returns the environment for that command, having checked that it leads to a Java that will do."""
    variables = dict(os.environ)
    home = variables.get("JAVA_HOME")
    conda_home = Path(sys.prefix, "lib", "jvm")
    if not home and not shutil.which("java") and conda_home.is_dir():
        # A notebook's kernel often runs in an environment that was never activated.
        home = variables["JAVA_HOME"] = str(conda_home)
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if java is None:
        where = f"in JAVA_HOME, which is {home}" if home else "on the PATH"
        raise InputError(f"Gnaw needs Java {LEAST_JAVA} or later, and there is none {where}. {GET_JAVA}")
    said = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace", check=False)
    release = re.search(r'version "(?:1\.)?(\d+)', said.stderr + said.stdout)
    if release is None or int(release[1]) < LEAST_JAVA:
        found = f"is Java {release[1]}" if release else f"does not run: {said.stderr.strip()!r}"
        raise InputError(f"Gnaw needs Java {LEAST_JAVA} or later, and {java} {found}. {GET_JAVA}")
    return variables
