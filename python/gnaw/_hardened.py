"""Loads the model that `gnaw harden` saved, without running any file of its folder."""

import re
import sys
import zipfile
from pathlib import Path
from types import ModuleType
from typing import Any

from gnaw import _launcher

SCRIPT = "dev/gnaw/io/model/model.py"
THRESHOLD = re.compile(r"^POSITIVE, THRESHOLD = (\d+), (\S+)$", re.MULTILINE)


def load(folder: Path) -> Any:
    """The code is Gnaw's own copy of model.py. The folder's copy is read only for its threshold."""
    with zipfile.ZipFile(next(_launcher.jars().glob("gnaw-io-*.jar"))) as jar:
        source = jar.read(SCRIPT)
    found = THRESHOLD.search((folder / "model.py").read_text("utf-8"))

    # Pickle and deepcopy look a class up by its module's name, so each model has a module of its own.
    module = ModuleType(f"{__name__}_{sum(name.startswith(__name__) for name in list(sys.modules))}")
    sys.modules[module.__name__] = module
    exec(compile(source, SCRIPT, "exec"), vars(module))
    if found:
        vars(module).update(POSITIVE=int(found[1]), THRESHOLD=float(found[2]))
    return module.load(folder / "model.safetensors")
