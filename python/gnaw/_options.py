"""Keywords as the options of the command line, and back. Gnaw itself decides which there are and what they mean."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from gnaw import _arrays

OPTION = re.compile(r"(?<![^\s'(])--([a-z]+(?:-[a-z]+)*)")


def arguments(options: Mapping[str, Any], scratch: Path) -> list[str]:
    """Returns the words of a command line. Any file that they need is written to the scratch folder."""
    words = []
    for keyword, value in options.items():
        option = "--" + keyword.replace("_", "-")
        if keyword == "controlled" and _is_list(value):
            file = scratch / "controlled.csv"
            file.write_text("\n".join(["id", *texts(value), ""]), "utf-8")
            words.append(f"{option}={file}")
        elif keyword == "positive" and isinstance(value, bool):
            words.append(f"{option}={int(value)}")
        elif keyword == "fewest_flips" and value is not None:
            words.append(f"{option}={value}")
        elif value is True:
            words.append(option)
        elif value is not None and value is not False:
            words.append(f"{option}={','.join(texts(value))}")
    return words


def texts(value: Any) -> list[str]:
    """Returns each item of a list or an array as text. A mask stands for the positions that it holds."""
    if not _is_list(value):
        return [os.fspath(value) if isinstance(value, os.PathLike) else str(value)]
    if not _arrays.is_dense(value):
        items = sorted(value) if isinstance(value, set | frozenset) else list(value)
        if not all(isinstance(item, bool) for item in items):
            return [text for item in items for text in texts(item)]
        value = items
    array = _arrays.to_numpy(value).ravel()
    return [str(item) for item in (np.flatnonzero(array) if array.dtype == bool else array)]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def as_keywords(text: str) -> str:
    """Rewrites the options that a message names, such as --max-drop, as max_drop=."""
    text = OPTION.sub(lambda option: option[1].replace("-", "_") + "=", text)
    return re.sub(r"\b(force|details|inductive|model_unseen|model_ignores_edges)=(?!\w)", r"\1=True", text)
