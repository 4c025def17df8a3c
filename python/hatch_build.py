"""Builds Gnaw's release with Maven, and puts its launchers, jars and notices in the wheel."""

import shutil
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PARTS = ("bin", "lib", "notices", "LICENSE")


class ReleaseHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install runs the checkout's own launcher.
        if version == "editable":
            return
        maven = shutil.which("mvn")
        if maven is None:
            raise RuntimeError("building Gnaw needs Maven 3.8 and JDK 17 or later; a wheel needs only Java")
        checkout = Path(self.root).parent
        options = ["-B", "-q", "-Dquick", "-Dmaven.test.skip", "-Prelease", "-pl", "gnaw-cli", "-am"]
        subprocess.run([maven, *options, "package"], cwd=checkout, check=True)

        name = f"gnaw-{self.metadata.version}"
        self._unpacked = TemporaryDirectory()
        with zipfile.ZipFile(checkout / "gnaw-cli" / "target" / f"{name}.zip") as release:
            release.extractall(self._unpacked.name)
        for part in PARTS:
            build_data["force_include"][str(Path(self._unpacked.name, name, part))] = f"gnaw/release/{part}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._unpacked.cleanup()
